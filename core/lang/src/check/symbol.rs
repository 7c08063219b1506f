//! Everything that a name can stand for.

use std::cell::Cell;

use crate::base::words::fold;
use crate::base::{FileId, Text, id};
use crate::program::builtins::{Action, Function, Procedure, Signature};
use crate::program::{CONSTANTS, Constant, Property, Trigger, Type};
use crate::syntax::{Node, Sort, Syntax};

id!(SymbolId);

/// A goal, by its file and where it starts.
pub type GoalPlace = (FileId, u32);

/// Two things may share a name if they are in different namespaces. So `room search` leaves the
/// goal `search` usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Values,
    Callables,
    Fields,
    Events,
    States(Option<GoalPlace>),
    /// These are found through a [`Scope`](super::Scope).
    Locals,
}

impl Namespace {
    /// `goal` is the one whose states are in question.
    pub fn of(sort: Sort, goal: Option<GoalPlace>) -> Self {
        use Sort::*;
        match sort {
            Goal | Action | Function | Procedure | Command => Self::Callables,
            Field => Self::Fields,
            Event => Self::Events,
            State => Self::States(goal),
            Local => Self::Locals,
            Variable | Constant | Room | Status | Kind | Entity | Effect | Faction => Self::Values,
        }
    }
}

pub struct Symbol {
    pub sort: Sort,
    /// As it was declared.
    pub name: Text,
    pub home: Home,
    /// The form in which names are compared.
    pub(super) key: String,
    pub(super) namespace: Namespace,
    /// For a local variable, the one that came into view before it.
    pub(super) outer: Option<SymbolId>,
    /// Its type, once that has been asked for.
    pub(super) inferred: Cell<Option<Type>>,
}

#[derive(Clone)]
pub enum Home {
    /// The name in its declaration.
    Declared(FileId, Node),
    Function(Function),
    Procedure(Procedure),
    Action(Action),
    Event(Trigger, &'static Signature),
    Constant(&'static Constant),
    Property(Property),
    /// `other`, in a line that is asked about someone.
    Other,
}

impl Symbol {
    pub(super) fn new(sort: Sort, name: &str, home: Home, goal: Option<GoalPlace>) -> Self {
        let (key, namespace) = (fold(name), Namespace::of(sort, goal));
        Self {
            sort,
            name: name.into(),
            home,
            key,
            namespace,
            outer: None,
            inferred: Cell::new(None),
        }
    }

    /// Its name in its declaration, unless it is built in.
    pub fn declared(&self) -> Option<&Node> {
        if let Home::Declared(_, name) = &self.home { Some(name) } else { None }
    }

    /// The same, unless it is the library's.
    pub fn own(&self) -> Option<&Node> {
        self.declared().filter(|_| self.distance() == 0)
    }

    pub fn is_from_library(&self) -> bool {
        matches!(self.home, Home::Declared(FileId::LIBRARY, _))
    }

    /// The line or parameter that declares it.
    pub fn declaration(&self) -> Option<Node> {
        self.declared()?.parent()
    }

    pub fn signature(&self) -> Option<&'static Signature> {
        Some(match self.home {
            Home::Function(function) => function.signature(),
            Home::Procedure(procedure) => procedure.signature(),
            Home::Action(action) => action.signature(),
            Home::Event(_, signature) => signature,
            _ => return None,
        })
    }

    /// A project's own names hide the library's, which hide the built-in ones.
    pub(super) fn distance(&self) -> u8 {
        match self.home {
            Home::Declared(FileId::LIBRARY, _) => 1,
            Home::Declared(..) => 0,
            _ => 2,
        }
    }

    /// The library never sees a project's names.
    pub(super) fn is_seen_from(&self, file: FileId) -> bool {
        file != FileId::LIBRARY || self.distance() > 0
    }

    /// Of two with one name, the lower is meant. A field is the other way round: `var money` in a
    /// scenario sets the library's `money`. A declaration with a mistake yields to a sound one.
    pub(super) fn precedence(&self) -> (u8, bool) {
        let distance = if self.sort == Sort::Field { 2 - self.distance() } else { self.distance() };
        let mut outer = self.declared().into_iter().flat_map(Node::ancestors);
        (distance, outer.any(|node| node.kind() == Syntax::Broken))
    }
}

pub(super) fn built_ins() -> Vec<Symbol> {
    let mut all = Vec::new();
    let mut add = |sort, name, home| all.push(Symbol::new(sort, name, home, None));
    for constant in CONSTANTS {
        add(Sort::Constant, constant.name, Home::Constant(constant));
    }
    for &function in Function::ALL {
        add(Sort::Function, function.signature().name, Home::Function(function));
    }
    for &procedure in Procedure::ALL {
        add(Sort::Procedure, procedure.signature().name, Home::Procedure(procedure));
    }
    for &action in Action::ALL {
        add(Sort::Action, action.signature().name, Home::Action(action));
    }
    for property in Property::all() {
        add(Sort::Field, property.name(), Home::Property(property));
    }
    for (trigger, signature) in Trigger::EVENTS {
        add(Sort::Event, signature.name, Home::Event(*trigger, signature));
    }
    all
}
