//! A goal as a diagram. Its states stand in a column, in the order of the text. An arrow to the
//! next state goes straight down, and the others go round the side in lanes.

use std::ops::RangeInclusive;

use super::nodes::{enclosing, is_named, name_of, word_before};
use super::phrase;
use super::phrase::{Piece, Row};
use super::scenario::OpenScenario;
use super::splice::Edit;
use crate::comments::comment_above;
use glassmind_lang::base::Sorting;
use glassmind_lang::base::words::shorten;
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax, lines_of, states_of};

#[derive(Debug, PartialEq)]
pub struct Chart {
    pub name: String,
    pub comment: String,
    /// A library goal is only to be read, until it is copied.
    pub is_own: bool,
    /// The plan, then the states, numbered as a running goal numbers them.
    pub boxes: Vec<StateBox>,
    pub arrows: Vec<Arrow>,
    /// Each `pursue` line that starts it, and whose that is.
    pub pursuers: Vec<(String, Row)>,
}

#[derive(Debug, PartialEq)]
pub struct StateBox {
    /// The state, or the goal for its plan.
    pub node: Node,
    pub name: String,
    pub heading: Vec<Piece>,
    pub rows: Vec<Row>,
    /// Whether the goal finishes after its last step, there being no line to say otherwise.
    pub runs_out: bool,
}

#[derive(Debug, PartialEq)]
pub struct Arrow {
    pub from: usize,
    /// The row that it leaves from. None for the way from the plan into the first state.
    pub row: Option<usize>,
    pub to: usize,
    pub label: String,
    /// Whether it is taken after a delay or by a handler, when a run does not say by which line.
    pub is_indirect: bool,
    /// Counted outward from the boxes. None if it goes straight down.
    pub lane: Option<usize>,
}

impl OpenScenario {
    /// The names of the scenario's goals and of the library's, with whether each is the scenario's.
    pub fn goals(&self) -> Vec<(String, bool)> {
        self.all(Role::GOAL).map(|goal| (goal.name.to_string(), goal.own().is_some())).collect()
    }

    pub fn chart(&self, name: &str) -> Option<Chart> {
        let goal = self.goal(name)?;
        let all = Vec::from_iter(states_of(&goal));
        let state_box = |node: &Node| {
            let lines: Vec<_> = lines_of(node).filter(|it| it.kind() != Syntax::State).collect();
            StateBox {
                node: node.clone(),
                name: name_of(node),
                heading: phrase::heading(&self.checked, node),
                runs_out: !lines.iter().any(|it| it.kind().is_transition())
                    && (*node != goal || all.is_empty()),
                rows: phrase::rows(&self.checked, lines),
            }
        };
        let boxes: Vec<_> = std::iter::once(&goal).chain(&all).map(state_box).collect();
        let pursuer = |line: Node| {
            let owner =
                self.declarations().into_iter().find(|it| line.ancestors().any(|up| up == it.node));
            let owner = owner.map(|it| it.name).or_else(|| {
                line.ancestors().filter(|it| it.parent().is_some()).last().map(|it| name_of(&it))
            });
            Some((owner?, phrase::rows(&self.checked, [line]).pop()?))
        };
        Some(Chart {
            name: name_of(&goal),
            comment: comment_above(&goal),
            is_own: self.is_own(&goal),
            arrows: in_lanes(arrows(&boxes)),
            boxes,
            pursuers: self.pursuits(name).into_iter().filter_map(pursuer).collect(),
        })
    }

    /// Under the same name, so that the copy takes the original's place in this scenario.
    pub fn copy_goal(&self, name: &str) -> Edit {
        let Some(goal) = self.goal(name) else { return Edit::default() };
        self.declare(Syntax::Goal, &format!("// {}\n{goal}", comment_above(&goal))).opening(name)
    }
}

fn arrows(boxes: &[StateBox]) -> Vec<Arrow> {
    let is_entered = boxes.len() > 1
        && !boxes[0]
            .rows
            .iter()
            .any(|row| row.depth == 0 && row.block.is_none() && row.node.kind().is_transition());
    let entry = is_entered.then(|| Arrow {
        from: 0,
        row: None,
        to: 1,
        label: "start".into(),
        is_indirect: false,
        lane: None,
    });
    let mut arrows: Vec<_> = entry.into_iter().collect();
    for (from, state) in boxes.iter().enumerate() {
        for (index, row) in state.rows.iter().enumerate() {
            let line = row.node.child(Syntax::Goto).filter(|_| row.node.kind() == Syntax::When);
            let goto = line.unwrap_or(row.node.clone());
            let target = boxes.iter().skip(1).position(|to| is_named(&goto, &to.name));
            if let Some(to) = target.filter(|_| goto.kind() == Syntax::Goto) {
                let is_indirect =
                    goto.has("after") || enclosing(&goto, &[Syntax::On, Syntax::Every]).is_some();
                arrows.push(Arrow {
                    from,
                    row: Some(index),
                    to: to + 1,
                    label: label(&goto),
                    is_indirect,
                    lane: None,
                });
            }
        }
    }
    arrows
}

/// Why a `goto` is reached.
fn label(goto: &Node) -> String {
    let branch = goto.ancestors().skip(1).find(|it| it.kind() != Syntax::Block);
    let first = branch
        .iter()
        .filter_map(Node::first_child)
        .map(|it| it.to_string())
        .next()
        .unwrap_or_default();
    let is_else = goto.parent().is_some_and(|block| word_before(&block) == "else");
    let why = match branch.map(|it| it.kind()) {
        Some(Syntax::When) => first,
        Some(Syntax::Do) => format!("{first} fails"),
        Some(Syntax::If) if is_else => "otherwise".into(),
        Some(Syntax::If | Syntax::While) => format!("if {first}"),
        Some(Syntax::On) => format!("on {first}"),
        Some(Syntax::Every) => format!("every {first}"),
        _ => "done".into(),
    };
    let delay = goto.after("after").map(|delay| format!(", after {delay}")).unwrap_or_default();
    shorten(&(why + &delay).split_whitespace().collect::<Vec<_>>().join(" "), 80)
}

/// All arrows to one state share a lane, and the shortest runs go innermost.
fn in_lanes(mut arrows: Vec<Arrow>) -> Vec<Arrow> {
    type Run = RangeInclusive<(usize, usize)>;
    let goes_round =
        |arrow: &Arrow| arrow.row.is_some() && (arrow.to != arrow.from + 1 || arrow.from == 0);
    let mut runs: Vec<(usize, Run)> = Vec::new();
    for arrow in arrows.iter().filter(|arrow| goes_round(arrow)) {
        let (tail, head) = ((arrow.from, arrow.row.map_or(0, |row| row + 1)), (arrow.to, 0));
        match runs.iter_mut().find(|run| run.0 == arrow.to) {
            Some((_, run)) => *run = tail.min(*run.start())..=tail.max(*run.end()),
            None => runs.push((arrow.to, tail.min(head)..=tail.max(head))),
        }
    }
    runs.order_by_key(|(_, run)| run.end().0 - run.start().0);
    let mut lanes: Vec<Vec<Run>> = vec![Vec::new(); runs.len()];
    for (to, run) in runs {
        let is_free = |lane: &Vec<Run>| {
            lane.iter().all(|it| it.end() < run.start() || run.end() < it.start())
        };
        let lane = lanes.iter().position(is_free).unwrap_or(0);
        lanes[lane].push(run);
        arrows
            .iter_mut()
            .filter(|it| it.to == to && goes_round(it))
            .for_each(|it| it.lane = Some(lane));
    }
    arrows
}
