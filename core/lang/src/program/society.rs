//! Factions, and the attitudes and lore that a kind or a faction gives its members.

use std::sync::Arc;

use super::{Expr, FactionId, GoalId, KindId, NamedId};
use crate::base::{Span, Text};

#[derive(Debug, Default)]
pub struct Faction {
    pub name: Text,
    /// As players read it.
    pub title: Text,
    /// None for the count of its members.
    pub size: Option<f64>,
    pub enemies: Vec<FactionId>,
    /// Left out of a player's reputation report.
    pub is_hidden: bool,
    /// A shared pastime, not a body that keeps accounts.
    pub is_hobby: bool,
    /// For a secret one, who knows of it besides its members.
    pub known_to: Option<Vec<Insider>>,
    pub culture: Culture,
}

#[derive(Clone, Copy, Debug)]
pub enum Insider {
    Named(NamedId),
    Kind(KindId),
    Faction(FactionId),
}

/// In each expression here, the only variable is `other`: who is judged, or who asks.
#[derive(Clone, Debug, Default)]
pub struct Culture {
    pub impressions: Vec<Arc<Impression>>,
    /// Points of opinion lost in a second.
    pub fading: Option<f64>,
    /// Later ones override earlier.
    pub judgements: Vec<(Conduct, Judgement)>,
    pub lore: Vec<Arc<Lore>>,
    pub passions: Vec<Passion>,
    /// The conversation scripts that it plays.
    pub scripts: Vec<GoalId>,
}

#[derive(Debug)]
pub struct Impression {
    pub amount: Expr,
    pub when: Option<Expr>,
    pub span: Span,
}

/// What can be asked about: a `knows` line, a `factoid` or a `story`.
#[derive(Debug)]
pub struct Lore {
    pub topic: Text,
    /// A story has several.
    pub lines: Vec<Expr>,
    pub when: Option<Expr>,
}

/// A topic that changes how it feels about whoever brings it up.
#[derive(Clone, Debug)]
pub struct Passion {
    pub topic: Text,
    pub amount: f64,
    pub reply: Option<Text>,
}

/// What onlookers judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conduct {
    Gift,
    Theft,
    Harm,
    Killing,
}

/// What a deed does to the opinion of the one that it is done to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub like: f64,
    pub trust: f64,
}

impl Conduct {
    pub const ALL: [Self; 4] = [Self::Gift, Self::Theft, Self::Harm, Self::Killing];

    pub fn name(self) -> &'static str {
        ["gift", "theft", "harm", "killing"][self as usize]
    }

    /// Where no `judges` line says otherwise.
    pub fn usual_judgement(self) -> Judgement {
        let (like, trust) = [(1.0, 0.5), (-2.0, -3.0), (-2.0, -1.0), (-6.0, -4.0)][self as usize];
        Judgement { like, trust }
    }
}
