//! What fits at a place in the text. The language has no declared types, so this goes by the
//! grammar, the built-ins' signatures and the uses that a goal makes of its parameters.

use super::{Sheet, enclosing, name_of, word_before};
use crate::program::builtins::{Action, Function, Procedure, Signature, Type};
use crate::syntax::{Node, NodeExt, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    // Values. Of two uses of one parameter, the earlier here says more.
    Entity,
    List,
    Duration,
    Heading,
    Place,
    /// An entity, or any of a kind.
    Subject,
    Number,
    Condition,
    Text,
    Point,
    Room,
    Kind,
    Status,
    /// A kind or a status.
    Class,
    Faction,
    /// What something can be `in`.
    Group,
    Effect,
    Goal,
    Content,
    Any,

    // Other parts of a line.
    Task,
    Transition,
    Event,
    Variable,
    Procedure,
    Stat,
    Who,
    Predicate,
    Timing,
    Output,
}

/// Goals that call goals are followed this far to see what a parameter is for.
const DEPTH: usize = 4;

pub struct Parameter {
    pub name: String,
    pub want: Want,
    pub is_optional: bool,
}

impl Want {
    pub fn admits(self, given: Self) -> bool {
        use Want::*;
        self == given
            || matches!(
                (self, given),
                (Any, _)
                    | (Place, Entity | Room | Point)
                    | (Subject, Entity | Kind)
                    | (Class, Kind | Status)
                    | (Group, Room | Faction | List)
                    | (Number, Duration)
            )
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Entity | Self::Subject | Self::Who => "Who or what",
            Self::List => "List",
            Self::Duration => "Time",
            Self::Heading => "Heading",
            Self::Place | Self::Point => "Place",
            Self::Number => "Number",
            Self::Condition | Self::Predicate => "Condition",
            Self::Text => "Text",
            Self::Room => "Room",
            Self::Kind => "Kind",
            Self::Status => "Status",
            Self::Class => "Kind or status",
            Self::Faction => "Faction",
            Self::Group => "Room or faction",
            Self::Effect => "Effect",
            Self::Goal | Self::Task => "Goal or action",
            Self::Content | Self::Any => "Value",
            Self::Transition => "What comes next",
            Self::Event => "Event",
            Self::Variable | Self::Stat => "Stat or variable",
            Self::Timing => "When it happens",
            Self::Procedure | Self::Output => "What it does",
        }
    }

    /// What a function gives.
    pub fn of_function(function: Function) -> Self {
        use Function::*;
        match function {
            Sees | WithinEarshot | WithinReach | ClearLine | Carries | Doing | Pursuing | Knows
            | IsEnemy | IsAlly | KnowsOf | HasTold | Active | Won | Lost | IsKind | About
            | Chance => Self::Condition,
            Nearest | SourceOf | Quarry => Self::Entity,
            Seen | Near | Feelers | PathTo | Inventory | All | Goals | Enemies | Allies
            | Factions | Members | Topics | NewsFor | Castings | Effects | Usable => Self::List,
            LastSeen | Whereabouts | Offset | Centre | RandomSpot | Cover | NextStop => Self::Point,
            SinceSeen | StateTime | Time => Self::Duration,
            HeadingTo | MeanHeading => Self::Heading,
            Feeler | Content => Self::Content,
            RoomOf => Self::Room,
            Knowledge => Self::Text,
            Recall | Pick => Self::Any,
            _ => Self::Number,
        }
    }

    fn of_parameter(signature: &Signature, name: &str, given: Type) -> Self {
        match (given, name) {
            (Type::Number, "heading") => Self::Heading,
            (Type::Number, _) | (Type::Any, "a" | "b") => Self::Number,
            (Type::Any, "x") if matches!(signature.name, "sees" | "carries") => Self::Subject,
            (Type::Entity | Type::Holder, _) | (Type::Any, "x") => Self::Entity,
            (Type::List, _) | (Type::Any, "list" | "places") => Self::List,
            (Type::Duration, _) => Self::Duration,
            (Type::Text, _) => Self::Text,
            (Type::Place, _) => Self::Place,
            (Type::Class, _) => Self::Class,
            (Type::Status, _) => Self::Status,
            (Type::Faction, _) => Self::Faction,
            (Type::Effect, _) => Self::Effect,
            (Type::Goal, _) => Self::Goal,
            _ => Self::Any,
        }
    }
}

pub fn builtin_parameters(signature: &Signature) -> Vec<Parameter> {
    let parameter = |(index, &(name, given)): (usize, &(&str, Type))| Parameter {
        name: name.into(),
        want: Want::of_parameter(signature, name, given),
        is_optional: index >= signature.required,
    };
    signature.params.iter().enumerate().map(parameter).collect()
}

/// The name that a call, `do`, `pursue` or `goto` calls.
pub fn callee(call: &Node) -> Option<Node> {
    let first = call.first_child()?;
    if first.kind() == Syntax::Field { first.last_child() } else { Some(first) }
}

/// The operator of a `Binary`, with `not in` as `in`.
pub fn operator(binary: &Node) -> String {
    if binary.has("in") { "in".into() } else { binary.operator() }
}

pub fn is_logical(node: &Node) -> bool {
    matches!(node.kind(), Syntax::Binary | Syntax::Unary)
        && matches!(&*operator(node), "and" | "or" | "not")
}

impl Sheet {
    pub(super) fn want(&self, node: &Node) -> Want {
        self.want_within(node, DEPTH)
    }

    fn want_within(&self, node: &Node, depth: usize) -> Want {
        use Syntax::*;
        let Some(parent) = node.parent() else { return Want::Any };
        if enclosing(node, &[Effect]).is_some() {
            return want_in_effect(node, &parent);
        } else if matches!(node.kind(), Goto | Repeat | Finish | Fail) {
            return Want::Transition;
        }
        let is_first = node.prev_sibling().is_none();
        match (parent.kind(), &*word_before(node)) {
            (Args, _) => {
                let mut all = parent.parent().map(|call| self.parameters_within(&call, depth));
                let index = node.siblings(rowan::Direction::Prev).count() - 1;
                all.take().and_then(|all| Some(all.get(index)?.want)).unwrap_or(Want::Any)
            }
            (Binary, _) => self.want_of_operand(node, &parent),
            (_, "when" | "while" | "if" | "not") => Want::Condition,
            (Group | Choice, _) => self.want_within(&parent, depth),
            (Do | Pursue, "do" | "pursue") => Want::Task,
            (On, _) => Want::Event,
            (CallStatement, _) => Want::Procedure,
            (Assign, _) if is_first => Want::Variable,
            (Assign, _) => node.prev_sibling().map_or(Want::Any, |to| self.widely(&to)),
            (Setting, _) if is_first => Want::Stat,
            (Do, "for") | (_, "after" | "wait" | "sleep" | "every" | "per") => Want::Duration,
            (_, "facing") => Want::Heading,
            (Entity, "at") | (Room | Feelers, _) => Want::Point,
            (_, "at") => Want::Place,
            (Crowd, "in") => Want::Room,
            (Crowd, "") | (Entity | Kind, ":") | (Spawn | Stance | Carries, _) => Want::Kind,
            (For, "in") => Want::List,
            (Index, _) if is_first => Want::List,
            (Say, "to") | (Field | Remove | Tell | Place | Shares | Says, _) if !is_text(node) => {
                Want::Entity
            }
            (Say, "say") | (Note | Fail, _) | (Noise, "noise") => Want::Text,
            (Drop | Uses | Plays, _) => Want::Goal,
            (Statuses, _) => Want::Status,
            (Member | Enemies, _) => Want::Faction,
            (Has | Part, _) => Want::Effect,
            (List, _) if self.type_of(node) != Want::Any => self.widely(node),
            (Let | Var | Param | Finish | List | Setting | Look, _) => self.widely(node),
            _ if is_text(node) => Want::Text,
            (Say | Lore | Judges | Passion | Secret | Show, _) if node.kind() == Name => Want::Any,
            _ => Want::Number,
        }
    }

    fn want_of_operand(&self, node: &Node, binary: &Node) -> Want {
        let left = node.prev_sibling();
        match (&*operator(binary), &left) {
            ("and" | "or", _) => Want::Condition,
            ("is" | "in", None) => Want::Entity,
            ("is", _) => Want::Class,
            ("in", _) => Want::Group,
            ("==" | "!=", Some(left)) => self.widely(left),
            ("==" | "!=", None) => self.widely(node),
            (_, _) => match self.type_of(left.as_ref().unwrap_or(node)) {
                Want::Point => Want::Place,
                same @ (Want::Duration | Want::List | Want::Text) => same,
                _ => Want::Number,
            },
        }
    }

    /// What may stand in for a value.
    fn widely(&self, node: &Node) -> Want {
        match self.type_of(node) {
            Want::Point | Want::Room => Want::Place,
            other => other,
        }
    }

    pub(super) fn type_of(&self, node: &Node) -> Want {
        let of_first = || node.first_child().map_or(Want::Any, |first| self.type_of(&first));
        match node.kind() {
            Syntax::Number if node.to_string().ends_with(char::is_alphabetic) => Want::Duration,
            Syntax::Number => Want::Number,
            Syntax::Text => Want::Text,
            Syntax::List => Want::List,
            Syntax::Point => Want::Point,
            Syntax::Spawn => Want::Entity,
            Syntax::Binary | Syntax::Unary => match &*operator(node) {
                "+" | "-" | "*" | "/" | "%" | ".." => of_first(),
                _ => Want::Condition,
            },
            Syntax::Group => of_first(),
            Syntax::Call => {
                let function = callee(node).and_then(|name| Function::named(&name.key()));
                function.map_or(Want::Any, Want::of_function)
            }
            Syntax::Field => node.last_child().map_or(Want::Any, |it| self.field_type(&it.key())),
            Syntax::Name => self.type_of_name(node),
            _ => Want::Any,
        }
    }

    /// Of whatever a call, `do`, `pursue` or `goto` calls.
    pub(super) fn parameters(&self, call: &Node) -> Vec<Parameter> {
        self.parameters_within(call, DEPTH)
    }

    fn parameters_within(&self, call: &Node, depth: usize) -> Vec<Parameter> {
        let name = callee(call).map(|name| name.key()).unwrap_or_default();
        let declared = match call.kind() {
            Syntax::Goto => enclosing(call, &[Syntax::Goal]).and_then(|goal| {
                super::states::of(&goal)
                    .into_iter()
                    .find(|state| super::scope::is_named(state, &name))
            }),
            Syntax::Call => self.find(Syntax::Define, &name),
            _ => self.find(Syntax::Goal, &name),
        };
        let builtin = match call.kind() {
            Syntax::Call => (Function::named(&name).map(Function::signature))
                .or(Procedure::named(&name).map(Procedure::signature)),
            _ => Action::named(&name).map(Action::signature),
        };
        match declared {
            Some(routine) => self.declared_parameters_within(&routine, depth),
            None => builtin.map(builtin_parameters).unwrap_or_default(),
        }
    }

    pub(super) fn declared_parameters(&self, routine: &Node) -> Vec<Parameter> {
        self.declared_parameters_within(routine, DEPTH)
    }

    fn declared_parameters_within(&self, routine: &Node, depth: usize) -> Vec<Parameter> {
        let params = routine.child(Syntax::Params).into_iter().flat_map(|all| all.children());
        let parameter = |param: Node| {
            let (name, default) = (name_of(&param), param.after("="));
            let uses =
                routine.descendants().filter(|it| it.kind() == Syntax::Name && it.text() == *name);
            // What is only compared or assigned could be anything, and asking would go in circles.
            let is_telling = |it: &Node| {
                use Syntax::*;
                it.parent().is_some_and(|outer| match outer.kind() {
                    Args | Choice => depth > 0,
                    Field => it.prev_sibling().is_none(),
                    kind => {
                        matches!(kind, For | Index | Wait | Sleep | Boost | Say | Tell | Remove)
                    }
                })
            };
            let wants = uses.filter(is_telling).filter_map(|it| {
                let used = it
                    .ancestors()
                    .find(|it| it.parent().is_none_or(|up| up.kind() != Syntax::Choice))?;
                is_telling(&used).then(|| self.want_within(&used, depth.saturating_sub(1)))
            });
            let given =
                default.iter().filter(|it| it.kind() != Syntax::Name).map(|it| self.widely(it));
            let want = wants.chain(given).min().unwrap_or(Want::Any);
            Parameter { name, want, is_optional: default.is_some() }
        };
        params.map(parameter).collect()
    }
}

fn is_text(node: &Node) -> bool {
    node.kind() == Syntax::Text
}

fn want_in_effect(node: &Node, parent: &Node) -> Want {
    use Syntax::*;
    match (node.kind(), parent.kind(), &*word_before(node)) {
        (Who, ..) => Want::Who,
        (Output, ..) => Want::Output,
        (Timing, ..) => Want::Timing,
        (Number | Unary, Atom | Output | Timing, "for") if parent.kind() == Output => {
            Want::Duration
        }
        (Number | Unary, Atom | Output | Timing, _) => Want::Number,
        (Name, _, "in") => Want::Room,
        (Name, _, "carries" | "drop") => Want::Kind,
        (Name, Atom, "is" | "not") => Want::Class,
        (Name, Atom, _) | (Name, _, "gain" | "lose") => Want::Stat,
        (Name, ..) => Want::Status,
        _ => Want::Predicate,
    }
}
