//! Effects. Their vocabulary is closed, so that a program can read what each needs and gives.

use super::{Attribute, KindId, Operator, RoomId, StatusId, Trigger};
use crate::base::{Span, Text};

#[derive(Debug, Default)]
pub struct Effect {
    pub name: Text,
    pub span: Span,
    pub rule: Rule,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub when: Option<Predicate>,
    pub timing: Timing,
    pub outputs: Vec<Output>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Timing {
    /// Its modifiers apply while its predicate holds. Any other output happens once a second.
    #[default]
    Static,
    /// The status narrows the event, as in `on hurt with cold` and `on become wet`.
    On(Trigger, Option<StatusId>),
    /// Activated, for this many action points.
    For(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    Atom(Atom),
    Not(Box<Predicate>),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atom {
    pub who: Who,
    pub check: Check,
    /// False in `any goblin is not laden`.
    pub passes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    Is(StatusId),
    IsKind(KindId),
    Within(f64, Who),
    In(RoomId),
    Carries(KindId),
    FreeHand,
    Compare(Quantity, Operator, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Of(Attribute),
    /// `hp < 5%`, of the hp that it started with.
    HealthPercent,
    Inventory,
    /// `inventory > 70%`, of its `capacity`.
    InventoryPercent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Me,
    Source,
    Any(Class),
    Closest(Class),
}

/// `KIND that is STATUS`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Class {
    pub kind: KindId,
    pub status: Option<StatusId>,
}

/// A duration here is in seconds, and none means for good.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Modify(Modifier, Option<f64>),
    Attack(Who),
    Harm(Who, f64, Option<StatusId>),
    Heal(Who, f64),
    Move { who: Who, cells: f64, target: Who, is_away: bool },
    Teleport(Who, Who),
    Apply(StatusId, Who, Option<f64>),
    Clear(StatusId, Who),
    Take(Who),
    Drop(KindId),
    Either(Vec<Vec<Output>>),
    AtRandom(Vec<Vec<Output>>),
}

/// `gain damage * 5`, `lose speed + 1`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifier {
    pub attribute: Attribute,
    pub is_loss: bool,
    pub is_factor: bool,
    pub amount: f64,
}

impl Modifier {
    #[inline]
    pub fn applied_to(self, value: f64) -> f64 {
        let result = match (self.is_factor, self.is_loss) {
            (false, false) => value + self.amount,
            (false, true) => value - self.amount,
            (true, false) => value * self.amount,
            (true, true) => value / self.amount,
        };
        // Repeated gains must stay finite.
        result.clamp(-1e12, 1e12)
    }

    /// Whether it raises a positive value. None if it leaves it as it is.
    #[inline]
    pub fn raises(self) -> Option<bool> {
        Some(self.applied_to(1.0)).filter(|&result| result != 1.0).map(|result| result > 1.0)
    }
}

impl Output {
    /// Whom it acts on, and whom it needs besides.
    #[inline]
    pub fn parties(&self) -> (Who, Option<Who>) {
        match *self {
            Self::Attack(who) | Self::Harm(who, ..) | Self::Heal(who, _) | Self::Take(who) => {
                (who, None)
            }
            Self::Apply(_, who, _) | Self::Clear(_, who) => (who, None),
            Self::Move { who, target, .. } | Self::Teleport(who, target) => (who, Some(target)),
            _ => (Who::Me, None),
        }
    }

    /// Itself, or all the plain outputs in its branches.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Either(branches) | Self::AtRandom(branches) => {
                branches.iter().flatten().flat_map(Self::leaves).collect()
            }
            plain => vec![plain],
        }
    }
}

impl Predicate {
    /// Each atom, with whether its holding makes the whole more likely to.
    pub fn atoms(&self) -> Vec<(Atom, bool)> {
        match self {
            Self::Atom(atom) => vec![(*atom, true)],
            Self::Not(inner) => {
                inner.atoms().into_iter().map(|(atom, helps)| (atom, !helps)).collect()
            }
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::atoms).collect(),
        }
    }
}
