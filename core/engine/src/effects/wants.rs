//! What an entity wants, and the effects that may be behind that.

use super::pressure::{Casting, Pressure};
use glassmind_lang::program::{Atom, Check, EffectId, Output, Who};

#[derive(Clone, Debug, PartialEq)]
pub struct Want {
    pub pressure: Pressure,
    /// None for a core want.
    pub derived: Option<Derived>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Derived {
    /// The condition behind it, unless that is an event.
    pub atom: Option<Atom>,
    /// Whether that should hold, or should not.
    pub should_hold: bool,
    /// Whether it is to keep off a harmful effect, not to bring on a wanted one.
    pub is_aversion: bool,
    pub is_met: bool,
    pub because: Vec<EffectId>,
}

impl Want {
    /// If it is about where the entity itself stands: the place, whether it wants to be there, and
    /// whether it has its wish.
    pub fn place(&self) -> Option<(Check, bool, bool)> {
        let derived = self.derived.as_ref()?;
        let atom = derived.atom?;
        let place = match (atom.who, atom.check) {
            (Who::Me, place @ (Check::In(_) | Check::Within(..))) => place,
            (other, Check::Within(cells, Who::Me)) => Check::Within(cells, other),
            _ => return None,
        };
        Some((place, derived.should_hold == atom.passes, derived.is_met))
    }
}

/// An effect as it bears on one entity: its own, or that of a place which it could go to.
pub struct Prospect<'a> {
    pub effect: EffectId,
    pub casting: Casting,
    pub outputs: &'a [Output],
    /// For a place's effect, being there.
    pub place: Option<Atom>,
}
