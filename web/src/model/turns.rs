//! The recent changes of state, for lighting the arrow that an actor last took.

use std::collections::VecDeque;

use glassmind::eval::Reader;
use glassmind::world::Happening;
use glassmind::{EntityId, Event};
use glassmind_lang::base::Text;
use serde::{Deserialize, Serialize};

const MOST_TURNS: usize = 5000;

#[derive(Default)]
pub struct Turns(VecDeque<Turn>);

/// It goes by names and text, which outlast an edit as positions do not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    tick: u64,
    actor: Option<EntityId>,
    goal: Text,
    /// Empty for the plan.
    pub from: Text,
    pub to: Text,
    /// The line that was taken, where that is known.
    pub line: Option<Text>,
}

impl Turns {
    pub fn record(&mut self, reader: Reader, event: &Event) {
        let Happening::Entered { goal, from, state, by, .. } = *event.happening() else { return };
        let goal = &reader.program.goals[goal];
        self.0.push_back(Turn {
            tick: reader.state.step,
            actor: event.entity(),
            goal: goal.name.clone(),
            from: goal.sections[from].name.clone(),
            to: goal.sections[state].name.clone(),
            line: by.map(|span| reader.program.text(span).into()),
        });
        self.0.drain(..self.0.len().saturating_sub(MOST_TURNS));
    }

    pub fn cut_after(&mut self, tick: u64) {
        self.0.truncate(self.0.partition_point(|turn| turn.tick <= tick));
    }

    pub fn last(&self, actor: EntityId, goal: &str, until: u64) -> Option<&Turn> {
        self.0.iter().rfind(|it| it.tick <= until && it.actor == Some(actor) && *it.goal == *goal)
    }
}
