//! A goal's compiled code, shared by every running copy of it.

use std::ops::Range;

use super::{Call, Expr, Op, Slot, Transition, Trigger, Value};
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
    pub cooldown: Option<Expr>,
    /// Whether any of its sections has a `meanwhile` line.
    pub has_meanwhile: bool,
    pub has_boosts: bool,
    /// Those of its `every` lines, in all its sections.
    pub periods: Vec<Ticks>,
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
    pub meanwhiles: Vec<Call>,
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
    pub span: Span,
    pub trigger: Trigger,
    pub params: Range<Slot>,
    pub ops: Vec<Op>,
}
