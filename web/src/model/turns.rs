//! The recent changes of state and ends of goals, for the arrows of a chart.

use std::collections::VecDeque;

use glassmind::eval::Reader;
use glassmind::world::{Failure, Happening};
use glassmind::{EntityId, Event};
use glassmind_lang::base::{Span, Text};
use glassmind_lang::program::{Callee, Goal, OpKind, Step};
use serde::{Deserialize, Serialize};

const MOST_TURNS: usize = 20_000;

#[derive(Default)]
pub struct Turns(VecDeque<Turn>);

struct Turn {
    tick: u64,
    actor: Option<EntityId>,
    goal: Text,
    way: Way,
}

/// It goes by names and text, which outlast an edit as positions do not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    /// Empty for the plan.
    pub from: Text,
    /// A state, `(finish)` or `(fail)`.
    pub to: Text,
    /// The line that was taken, or else empty.
    pub line: Text,
    /// How often the goal has the same words before that line.
    pub rank: usize,
}

impl Turns {
    pub fn record(&mut self, reader: Reader, event: &Event) {
        let (tick, actor, goals) = (reader.state.step, event.entity(), &reader.program.goals);
        let (goal, from, to, line) = match event.happening() {
            &Happening::Entered { goal, from, state, by, .. } => {
                (&goals[goal], from, goals[goal].sections[state].name.clone(), by)
            }
            Happening::Ended {
                callee: Callee::Goal(goal), outcome: Some(outcome), span, ..
            } => {
                let (goal, to) = match outcome {
                    Ok(_) => (&goals[*goal], "(finish)"),
                    Err(Failure::GaveUp | Failure::Stated(_)) => (&goals[*goal], "(fail)"),
                    Err(_) => return,
                };
                let (from, is_ending) = paused_in(goal, *span);
                // A sub-goal's failure that is only passed on takes no arrow.
                let mut recent = self.0.iter().rev().take_while(|it| it.tick + 1 >= tick);
                let is_passed_on = outcome.is_err()
                    && recent.find(|it| it.actor == actor).is_some_and(|it| *it.way.to == *to);
                (goal, from, to.into(), span.filter(|_| is_ending || is_passed_on))
            }
            _ => return,
        };
        let text = line.map_or("", |span| reader.program.text(span));
        let before = line.map(|span| Span { start: goal.span.start, end: span.start, ..span });
        let rank = before.map_or(0, |span| reader.program.text(span).matches(text).count());
        let way = Way { from: goal.sections[from].name.clone(), to, line: text.into(), rank };
        self.0.push_back(Turn { tick, actor, goal: goal.name.clone(), way });
        self.0.drain(..self.0.len().saturating_sub(MOST_TURNS));
    }

    pub fn cut_after(&mut self, tick: u64) {
        self.0.truncate(self.0.partition_point(|turn| turn.tick <= tick));
    }

    /// Each way that an actor has gone in a goal, with its ticks, and which was the last up to a tick.
    pub fn tally(
        &self,
        actor: EntityId,
        goal: &str,
        until: u64,
    ) -> (Vec<(Way, Vec<u64>)>, Option<usize>) {
        let (mut ways, mut last) = (Vec::<(Way, Vec<u64>)>::new(), None);
        for turn in self.0.iter().filter(|it| it.actor == Some(actor) && *it.goal == *goal) {
            let index = ways.iter().position(|it| it.0 == turn.way).unwrap_or(ways.len());
            if index == ways.len() {
                ways.push((turn.way.clone(), Vec::new()));
            }
            ways[index].1.push(turn.tick);
            last = if turn.tick <= until { Some(index) } else { last };
        }
        (ways, last)
    }
}

/// The state that has a statement, and whether that statement is a transition.
fn paused_in(goal: &Goal, statement: Option<Span>) -> (usize, bool) {
    let found = goal.sections.iter().enumerate().find_map(|(index, section)| {
        let op = section.ops.iter().rfind(|op| Some(op.span) == statement)?;
        Some((index, matches!(op.kind, OpKind::Step(Step::Go(_)))))
    });
    // Only a state with no steps has no statement to be paused at.
    found.unwrap_or((goal.sections.iter().rposition(|it| it.ops.is_empty()).unwrap_or(0), false))
}
