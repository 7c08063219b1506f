//! Everything that a name can stand for.

use crate::base::Origin;
use crate::program::builtins::{Action, Function, Procedure, Signature};
use crate::program::{Property, Trigger};
use crate::syntax::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A parameter, or the variable of a `let` or a `for`.
    Local,
    /// A `var` at the top level.
    Variable,
    Constant,
    Room,
    Status,
    Kind,
    Entity,
    Effect,
    Faction,
    Goal,
    Action,
    Function,
    Procedure,
    Command,
    /// What follows the dot in `bob.hp`.
    Field,
    State,
    Event,
}

/// Two things may share a name if they are in different namespaces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Values,
    Callables,
    Fields,
    States,
    Events,
}

impl Sort {
    pub fn namespace(self) -> Namespace {
        match self {
            Self::Goal | Self::Action | Self::Function | Self::Procedure | Self::Command => {
                Namespace::Callables
            }
            Self::Field => Namespace::Fields,
            Self::State => Namespace::States,
            Self::Event => Namespace::Events,
            _ => Namespace::Values,
        }
    }

    pub fn takes_time(self) -> bool {
        matches!(self, Self::Goal | Self::Action)
    }

    /// Whether its bare name is an expression.
    pub fn is_value(self) -> bool {
        self.namespace() == Namespace::Values || self.takes_time()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Local | Self::Variable => "variable",
            Self::Constant => "constant",
            Self::Room => "room",
            Self::Status => "status",
            Self::Kind => "kind",
            Self::Entity => "entity",
            Self::Effect => "effect",
            Self::Faction => "faction",
            Self::Goal => "goal",
            Self::Action => "action",
            Self::Function => "function",
            Self::Procedure => "procedure",
            Self::Command => "command",
            Self::Field => "field",
            Self::State => "state",
            Self::Event => "event",
        }
    }
}

#[derive(Clone)]
pub struct Symbol {
    pub sort: Sort,
    pub name: String,
    pub home: Home,
}

#[derive(Clone)]
pub enum Home {
    /// The name in its declaration.
    Declared(Origin, Node),
    Call(&'static Signature),
    /// Any other built-in, with the parameters that an event gives.
    Word {
        params: &'static [&'static str],
        doc: &'static str,
    },
}

impl Symbol {
    pub fn declared(sort: Sort, origin: Origin, name: Node) -> Self {
        Self { sort, name: name.to_string(), home: Home::Declared(origin, name) }
    }

    pub fn word(sort: Sort, name: &str, doc: &'static str) -> Self {
        Self { sort, name: name.into(), home: Home::Word { params: &[], doc } }
    }

    /// Its name in its declaration, if that is in the scenario.
    pub fn own(&self) -> Option<&Node> {
        match &self.home {
            Home::Declared(Origin::Scenario, name) => Some(name),
            _ => None,
        }
    }

    /// Of two with one name, the lower hides the higher. A field is the other way round: `var money`
    /// in a scenario sets the library's `money`.
    pub fn precedence(&self) -> (usize, Namespace) {
        let distance = match self.home {
            Home::Declared(origin, _) => origin as usize,
            _ => 2,
        };
        (if self.sort == Sort::Field { 2 - distance } else { distance }, self.sort.namespace())
    }
}

pub const CONSTANTS: [(&str, &str); 13] = [
    ("self", "The entity that this code runs for."),
    ("true", "A condition that holds."),
    ("false", "A condition that does not hold."),
    ("none", "No value: nobody, nowhere or nothing."),
    ("east", "The heading 0."),
    ("north", "The heading 90."),
    ("west", "The heading 180."),
    ("south", "The heading 270."),
    ("empty", "The content of a floor cell."),
    ("passable", "The content of water or a bush."),
    ("solid", "The content of a wall, a low block or a cell that something blocks."),
    ("running", "True in the stack that spent the last tick."),
    ("sub_goal", "True in a goal that was started by `do`."),
];

pub fn built_ins() -> Vec<Symbol> {
    let mut all = Vec::new();
    let mut call = |sort, signature: &'static Signature| {
        all.push(Symbol { sort, name: signature.name.into(), home: Home::Call(signature) });
    };
    Function::ALL.iter().for_each(|it| call(Sort::Function, it.signature()));
    Procedure::ALL.iter().for_each(|it| call(Sort::Procedure, it.signature()));
    Action::ALL.iter().for_each(|it| call(Sort::Action, it.signature()));
    for (name, doc) in CONSTANTS {
        all.push(Symbol::word(Sort::Constant, name, doc));
    }
    for (name, property) in Property::all() {
        all.push(Symbol::word(Sort::Field, name, property_doc(property)));
    }
    for &(_, name, params, doc) in Trigger::EVENTS {
        all.push(Symbol { sort: Sort::Event, name: name.into(), home: Home::Word { params, doc } });
    }
    all
}

fn property_doc(property: Property) -> &'static str {
    match property {
        Property::X => "Its column, counted from the left.",
        Property::Y => "Its row, counted from the top.",
        Property::Position => "Where it is, as a point.",
        Property::Heading => "The way that its body faces, in degrees.",
        Property::Gaze => "The way that its cone points, in degrees.",
        Property::Alive => "False once it has died.",
        Property::Name => "Its name, as text.",
        Property::Kind => "Its kind.",
        Property::Carrier => "Who carries it, or `none`.",
        Property::IsPlayer => "Whether it was declared with `player`.",
        Property::Stat(stat) => stat.doc(),
    }
}
