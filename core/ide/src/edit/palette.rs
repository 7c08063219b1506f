//! The goals and actions that a chart is built from.

use super::chart::{BoxSort, Chart, StateBox};
use super::declarations::FIRST_STATE;
use super::nodes::name_of;
use super::placing::mark;
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::states::free_name;
use super::suggester::Suggester;
use super::suggestion::{Group, Suggestion};
use crate::comments::Spot;
use glassmind_lang::base::Sorting;
use glassmind_lang::base::words::capital;
use glassmind_lang::syntax::lines::STATEMENTS;
use glassmind_lang::syntax::{Node, Syntax};

#[derive(Clone, Debug, PartialEq)]
pub struct PaletteStep {
    pub group: &'static str,
    pub label: String,
    pub help: String,
    pub code: String,
}

impl OpenScenario {
    pub fn palette(&self, goal: &Node) -> Vec<PaletteStep> {
        let is_wanted =
            |kind| [Syntax::Do, Syntax::Wait, Syntax::Sleep, Syntax::Say].contains(&kind);
        let mut lines = Suggester::inside(self, goal).lines(STATEMENTS, &|row| is_wanted(row.kind));
        lines.order_by_key(|line| (line.group == Group::MoreGoals, line.group));
        let step = |Suggestion { group, text, help }| PaletteStep {
            group: group.title(),
            label: capital(&self.wording().new_line(&text)),
            help,
            code: text,
        };
        lines.into_iter().map(step).collect()
    }

    /// Adds a step to a box, or else as a new state that is named after it.
    pub fn add_step(
        &self,
        chart: &Chart,
        code: &str,
        onto: Option<&StateBox>,
        spot: Option<Spot>,
    ) -> Edit {
        let taken: Vec<_> = chart.states().map(|state| state.id.clone()).collect();
        let name = free_name(&self.name_for(code), &taken);
        let is_unused = |state: &&StateBox| {
            taken.len() == 1 && state.id.starts_with(FIRST_STATE) && chart.arrows.len() == 1
        };
        if let Some(first) = chart.states().find(is_unused).filter(|it| it.rows.is_empty()) {
            let renamed = first.node.first_child().map(|old| self.replace(&old, &name));
            return renamed.unwrap_or_default().and(self.add_line(&first.node, code));
        }
        let only = chart.boxes.first().filter(|it| it.sort == BoxSort::Steps && spot.is_none());
        match onto.or(only) {
            Some(onto) => self.add_line(&onto.node, code),
            None => {
                let mark = spot.map(|spot| mark(spot) + "\n").unwrap_or_default();
                let state = format!("{mark}state {name} {{\n{}{code}\n}}", self.tab());
                self.add_states(chart.goal(), &state)
            }
        }
    }

    /// `chasing` for `do chase(x)`. The scenario's own goals may not be named by verbs.
    fn name_for(&self, code: &str) -> String {
        let callee = code.trim_start_matches("do ").split(['(', ' ']).next().unwrap_or_default();
        if let Some(own) = self.goal(callee).filter(|goal| self.is_own(goal)) {
            return name_of(&own);
        }
        let (verb, rest) = callee.split_at(callee.find('_').unwrap_or(callee.len()));
        match (callee, verb) {
            ("follow_path", _) => "patrolling".into(),
            ("go_to", _) => "going".into(),
            ("guard_post", _) => "guarding".into(),
            ("forward", _) => "advancing".into(),
            ("nearest_enemy", _) => "choosing".into(),
            (_, "put") => format!("putting{rest}"),
            (_, "flee") => "fleeing".into(),
            _ => format!("{}ing{rest}", verb.trim_end_matches('e')),
        }
    }
}
