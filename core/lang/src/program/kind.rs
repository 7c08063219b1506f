//! What entities are made from.

use std::sync::Arc;

use super::{
    Call, Callee, Culture, EffectId, Expr, FactionId, GoalId, Handler, KindId, NamedId, Stat,
    StatusId, Value, VarId,
};
use crate::base::{Point, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Root {
    #[default]
    Creature,
    Item,
    Furniture,
}

/// A kind with all that it inherits. The body of an entity or crowd is a nameless kind of its own.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// For a body, the name of the kind that it extends.
    pub name: Text,
    /// What a save calls it.
    pub key: Text,
    pub root: Root,
    /// The named kinds that it is, from its root down.
    pub lineage: Vec<KindId>,
    /// In the order in which an entity keeps them.
    pub vars: Vec<VarId>,
    pub settings: Vec<(Attribute, Arc<Initial>)>,
    pub has_sight: bool,
    pub has_hearing: bool,
    pub feelers: Vec<Point>,
    pub statuses: Vec<StatusId>,
    pub carries: Vec<Carried>,
    pub starters: Vec<Arc<Starter>>,
    /// `uses own for original`
    pub substitutes: Vec<(Callee, GoalId)>,
    /// Each with the number of variables that it needs.
    pub handlers: Vec<(Arc<Handler>, usize)>,
    pub blocks_sight: Option<Arc<Expr>>,
    /// Its only variable is `other`, the walker.
    pub blocks_walking: Option<Arc<Expr>>,
    /// How many cells longer it makes its own for a sound.
    pub muffles: Option<Arc<Expr>>,
    /// Whether it descends from the library's `door`.
    pub is_door: bool,
    pub looks: Looks,
    pub effects: Vec<EffectId>,
    /// Body parts, which only say where some of its effects are from.
    pub parts: Vec<(Text, Vec<EffectId>)>,
    /// The kinds that it is hostile to (true) or friendly to. Later ones override earlier.
    pub stances: Vec<(KindId, bool)>,
    pub factions: Vec<FactionId>,
    pub culture: Culture,
    pub is_persistent: bool,
    /// The entity that keeps the memory which it shares. That one points at itself.
    pub shares_memory: Option<NamedId>,
}

impl Kind {
    #[inline]
    pub fn is(&self, kind: KindId) -> bool {
        self.lineage.contains(&kind)
    }

    #[inline]
    pub fn is_creature(&self) -> bool {
        self.root == Root::Creature
    }

    /// Whether it can ever block or muffle.
    pub fn is_in_the_way(&self) -> bool {
        self.blocks_sight.is_some() || self.blocks_walking.is_some() || self.muffles.is_some()
    }

    /// Whether it blocks every walker at all times.
    pub fn is_solid(&self) -> bool {
        let rule = self.blocks_walking.as_ref().filter(|_| !self.is_door);
        matches!(rule.and_then(|rule| rule.constant()), Some(Value::Bool(true)))
    }

    #[inline]
    pub fn var_index(&self, var: VarId) -> Option<usize> {
        self.vars.iter().position(|&own| own == var)
    }
}

/// Something that a body's line sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attribute {
    Stat(Stat),
    Var(VarId),
}

/// A starting value.
#[derive(Debug)]
pub struct Initial {
    pub value: Expr,
    /// Tells whether an edit has changed it.
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carried {
    /// A new item of this kind.
    Any(KindId),
    Named(NamedId),
}

/// A `pursue` line in a body.
#[derive(Debug)]
pub struct Starter {
    pub call: Call,
    pub priority: Option<Expr>,
    pub once: bool,
    /// `while C`
    pub during: Option<Expr>,
    /// Names the line in saves and across edits.
    pub fingerprint: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub icon: Option<Text>,
    pub colour: Option<Arc<Expr>>,
    pub shows: Vec<Arc<ShowLine>>,
}

impl Looks {
    /// Its colour, if that is always the same.
    pub fn plain_colour(&self) -> Option<&str> {
        if let Value::Text(text) = self.colour.as_ref()?.constant()? { Some(text) } else { None }
    }
}

/// A `show` line.
#[derive(Debug)]
pub struct ShowLine {
    /// The field's name, or else the value as it is written. A later line replaces its namesake.
    pub name: Text,
    pub value: Expr,
    /// What fills its bar. Without it, a number is printed as any other value is.
    pub full: Option<Expr>,
}
