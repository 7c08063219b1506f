//! A goal's compiled code, shared by every running copy of it.

use std::ops::Range;

use super::{Expr, Op, Slot, Transition, Value};
use crate::base::{Span, Text, Ticks};

/// The section that holds a goal's plan and the declarations in force in all its states.
pub const PLAN: usize = 0;

#[derive(Debug, Default)]
pub struct Goal {
    pub name: Text,
    pub span: Span,
    /// Changes when the goal's text does, layout and comments aside.
    pub fingerprint: u64,
    /// They take the first slots.
    pub params: Vec<Param>,
    pub locals: Vec<Local>,
    /// The plan, then the states.
    pub sections: Vec<Section>,
    /// How many ops at the top of the plan only set variables. They still run when a transition
    /// leaves the plan before it has begun.
    pub prologue: usize,
    /// Whether it is a script, whose parameters are its parts.
    pub is_conversation: bool,
    /// Whether a game may carry it out, in place of its statements.
    pub is_external: bool,
    /// What must hold of a cast for it to play the script.
    pub casting: Option<Expr>,
}

impl Goal {
    /// The sections whose declarations are in force in a state, outermost first.
    #[inline]
    pub fn in_force(&self, state: usize) -> impl DoubleEndedIterator<Item = &Section> {
        (0..1 + usize::from(state != PLAN)).map(move |level| &self.sections[level * state])
    }

    /// The slots that the plain `let`s at the top of the plan set.
    pub fn plan_variables(&self) -> impl Iterator<Item = Slot> {
        self.params.len()..self.params.len() + self.prologue
    }

    pub fn state_named(&self, name: &str) -> Option<usize> {
        let name = crate::base::words::fold(name);
        self.sections.iter().position(|state| crate::base::words::fold(&state.name) == name)
    }
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Text,
    pub default: Option<Value>,
}

#[derive(Debug)]
pub struct Local {
    /// Empty for the working state of a loop.
    pub name: Text,
    /// What a save calls it. None in a handler, whose variables do not outlast it.
    pub key: Option<Text>,
    /// What it holds before its `let` runs. A plan variable that starts as a constant has that
    /// at once, because declarations may read it before the plan runs.
    pub preset: Value,
}

/// The plan, or a state.
#[derive(Debug, Default)]
pub struct Section {
    /// Empty for the plan.
    pub name: Text,
    /// Its variables, starting with its parameters.
    pub slots: Range<Slot>,
    pub params: usize,
    pub ops: Vec<Op>,
    pub stops: Vec<Stop>,
    pub whens: Vec<When>,
    pub boosts: Vec<Boost>,
    pub handlers: Vec<Handler>,
}

/// A statement at which a frame may pause.
#[derive(Debug)]
pub struct Stop {
    pub op: usize,
    /// Its place among the statements, such as `2.0.1`, which any compiler would agree on.
    pub path: Text,
    /// The slots of the items and the item of the `for` loop that it stands in.
    pub in_loop: Option<(Slot, Slot)>,
}

#[derive(Debug)]
pub struct When {
    pub condition: Expr,
    pub transition: Transition,
    pub span: Span,
}

impl When {
    /// Whether it is a line of the plan, at level 0, that goes to the state that the goal is in.
    #[inline]
    pub fn is_moot(&self, level: usize, state: usize) -> bool {
        level == 0 && matches!(self.transition, Transition::Goto { state: to, .. } if to == state)
    }
}

#[derive(Debug)]
pub struct Boost {
    pub amount: Expr,
    pub when: Option<Expr>,
}

#[derive(Debug)]
pub struct Handler {
    pub trigger: Trigger,
    pub params: Range<Slot>,
    pub ops: Vec<Op>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    See,
    Lose,
    Hear,
    SpokenTo,
    Noise,
    Hurt,
    Die,
    SeeDie,
    Given,
    Moved,
    Hit,
    Kill,
    Healed,
    Take,
    Become,
    Witness,
    Asked,
    Learn,
    Message,
    Exit,
    Interrupt,
    Resume,
    Every(Ticks),
}

impl Trigger {
    /// Each event's name, parameters and meaning.
    pub const EVENTS: &[(Self, &str, &[&str], &str)] = &[
        (Self::See, "see", &["x"], "x has come into sight."),
        (Self::Lose, "lose", &["x"], "x has gone out of sight."),
        (Self::Hear, "hear", &["from", "text", "value"], "Speech was heard, whoever it was for."),
        (Self::SpokenTo, "spoken_to", &["by", "text", "value"], "Speech for this one was heard."),
        (Self::Noise, "noise", &["where", "what"], "A noise was heard."),
        (Self::Hurt, "hurt", &["by", "amount", "with"], "A blow or an effect did harm."),
        (Self::Die, "die", &["by"], "Its hp reached 0. Runs before its goals end."),
        (Self::SeeDie, "see_die", &["x"], "x died in sight."),
        (Self::Given, "given", &["by", "item"], "It was handed an item."),
        (Self::Moved, "moved", &[], "It was placed or dragged somewhere else."),
        (
            Self::Witness,
            "witness",
            &["deed", "by", "to"],
            "It sensed a \"gift\", \"theft\", \"harm\" or \"killing\".",
        ),
        (Self::Asked, "asked", &["by", "topic"], "It was asked about a topic, and has answered."),
        (Self::Learn, "learn", &["topic", "source"], "It was told something new, or found it out."),
        (
            Self::Message,
            "message",
            &["from", "text", "value"],
            "One of its factions was sent a message.",
        ),
        (Self::Hit, "hit", &["x"], "Its own blow landed on x."),
        (Self::Kill, "kill", &["x"], "It killed x."),
        (Self::Healed, "healed", &["by", "amount"], "An effect healed it."),
        (Self::Take, "take", &["item"], "It picked up an item."),
        (Self::Become, "become", &["status"], "It gained a status."),
        (Self::Exit, "exit", &[], "The goal ends, or the state is left."),
        (Self::Interrupt, "interrupt", &[], "Another stack took over."),
        (Self::Resume, "resume", &[], "Its stack has control again."),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::EVENTS.iter().find(|event| event.1 == name).map(|event| event.0)
    }

    pub fn name(self) -> &'static str {
        Self::EVENTS.iter().find(|event| event.0 == self).map_or("every", |event| event.1)
    }

    pub fn needs_goal(self) -> bool {
        matches!(self, Self::Exit | Self::Interrupt | Self::Resume)
    }

    /// Whether a triggered effect can answer it.
    pub fn reaches_effects(self) -> bool {
        !self.needs_goal()
            && !matches!(
                self,
                Self::Moved | Self::Witness | Self::Asked | Self::Learn | Self::Message
            )
    }

    pub fn needs_sight(self) -> bool {
        matches!(self, Self::See | Self::Lose | Self::SeeDie | Self::Witness)
    }

    pub fn needs_hearing(self) -> bool {
        matches!(self, Self::Hear | Self::SpokenTo | Self::Noise | Self::Asked)
    }
}
