//! The likeliest value of each type at one place in the text, for a new line to start from.

use super::nodes::enclosing;
use super::scenario::OpenScenario;
use super::suggestion::Group;
use glassmind_lang::base::Sorting;
use glassmind_lang::check::{Context, Home, Parameter, Scope, SymbolId};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{ExprKind, Type};
use glassmind_lang::syntax::{Node, NodeExt, Role, Sort, Syntax, block_of};

pub struct Suggester<'a> {
    pub(super) scenario: &'a OpenScenario,
    pub(super) at: Node,
    pub scope: Scope,
    /// The names of values that are in view, the likeliest first.
    pub(super) names: Vec<SymbolId>,
}

impl<'a> Suggester<'a> {
    /// For a node's place.
    pub fn at(scenario: &'a OpenScenario, at: &Node) -> Self {
        Self::new(scenario, at.clone(), scenario.checked.scope(at))
    }

    /// For the end of a block, or of what has one or could have.
    pub fn inside(scenario: &'a OpenScenario, owner: &Node) -> Self {
        match block_of(owner) {
            Some(block) => Self::at(scenario, &block),
            None => Self::new(
                scenario,
                owner.clone(),
                scenario.checked.scope(owner).in_body(owner.kind()),
            ),
        }
    }

    fn new(scenario: &'a OpenScenario, at: Node, scope: Scope) -> Self {
        let checked = &scenario.checked;
        let mut names = checked.candidates(Role::Value(Type::Any), &scope);
        let is_default = enclosing(&at, &[Syntax::Param]).is_some();
        let mut suggester = Self { scenario, at, scope, names: Vec::new() };
        names.retain(|&id| match (checked[id].sort, &checked[id].home) {
            (Sort::Action, _) => false,
            (Sort::Entity, _) => !is_default,
            (Sort::Variable, _) => suggester.is_live(),
            (_, Home::Constant(constant)) => match constant.meaning {
                ExprKind::Constant(_) => true,
                ExprKind::Me => scope.has_self(),
                _ => scope.is_in_goal(),
            },
            _ => true,
        });
        let is_player = |id: SymbolId| checked[id].declaration().is_some_and(|it| it.has("player"));
        names.order_by_key(|&id| (suggester.group_of(id), !is_player(id)));
        suggester.names = names;
        suggester
    }

    /// Whether code runs here, so that it may read the world. Elsewhere a value is written out.
    pub fn is_live(&self) -> bool {
        !matches!(self.scope.context, Context::Declaration | Context::Effect)
    }

    pub(super) fn group_of(&self, id: SymbolId) -> Group {
        let checked = &self.scenario.checked;
        match (checked[id].sort, checked.type_of_symbol(id)) {
            (Sort::Local, _) => Group::Locals,
            (Sort::Variable, Type::List) => Group::Routes,
            (Sort::Variable, _) => Group::Variables,
            (Sort::Field, _) => Group::Stats,
            (_, Type::Entity) => Group::Entities,
            (_, Type::Status) => Group::Statuses,
            (_, Type::Room) => Group::Rooms,
            (_, Type::Kind) => Group::Kinds,
            (_, Type::Faction) => Group::Factions,
            (_, Type::Effect) => Group::Effects,
            (_, Type::Goal) => Group::Goals,
            _ => Group::Plain,
        }
    }

    /// The first name that is wanted, other than that of the entity whose body this is.
    fn first(&self, is_wanted: &dyn Fn(SymbolId) -> bool) -> Option<String> {
        let (checked, owner) = (&self.scenario.checked, enclosing(&self.at, &[Syntax::Entity]));
        let is_other = |id: SymbolId| {
            checked[id].sort != Sort::Constant
                && (owner.is_none() || checked[id].declaration() != owner)
        };
        self.names
            .iter()
            .find(|&&id| is_other(id) && is_wanted(id))
            .map(|&id| checked[id].name.to_string())
    }

    fn first_goal(&self, is_conversation: bool) -> Option<String> {
        let checked = &self.scenario.checked;
        self.first(&|id| match checked[id].declaration().filter(|it| it.kind() == Syntax::Goal) {
            Some(goal) if goal.has("conversation") => is_conversation,
            Some(_) => !is_conversation && checked.parameters(id).iter().all(|it| it.is_optional),
            None => false,
        })
    }

    pub fn example(&self, takes: Type) -> Option<String> {
        let named = |takes| self.first(&|id| self.scenario.checked.type_of_symbol(id) == takes);
        let point = || {
            let grid = self.scenario.grid();
            let open = grid.closest_walkable(Cell::of(grid.area().centre()));
            open.unwrap_or(Cell::new(0, 0)).centre().to_string()
        };
        let has_self = self.scope.has_self();
        Some(match takes {
            Type::Entity | Type::Subject | Type::Holder => {
                named(Type::Entity).or(has_self.then(|| "nearest(creature)".into()))?
            }
            Type::Condition if has_self => {
                format!("sees({})", named(Type::Entity).unwrap_or("item".into()))
            }
            Type::Condition => named(Type::Entity).map_or("won()".into(), |it| it + ".alive"),
            Type::Place | Type::Point => point(),
            Type::List => named(takes).unwrap_or_else(|| format!("[{}]", point())),
            Type::Class => named(Type::Kind)?,
            Type::Goal => self.first_goal(false)?,
            Type::Duration => "1s".into(),
            Type::Heading => "east".into(),
            Type::Number => "1".into(),
            Type::Text => "\"…\"".into(),
            Type::Content => "empty".into(),
            Type::Any => "none".into(),
            _ => named(takes)?,
        })
    }

    pub fn argument(&self, callee: &str, parameter: &Parameter) -> Option<String> {
        match (callee, &*parameter.name) {
            ("search", "point") => Some(format!("last_seen({})", self.example(Type::Entity)?)),
            ("take" | "put_down" | "give", "x") | (_, "thing") => Some("nearest(item)".into()),
            ("curve", "points") => Some("[(0, 0), (10, 1)]".into()),
            (_, "numbers") => Some("[1, 2]".into()),
            ("open_cells", "place") if let Some(room) = self.example(Type::Room) => Some(room),
            ("open_cells", "place") => Some(format!("{}, 3", self.example(Type::Place)?)),
            (_, "degrees") => Some("90".into()),
            (_, "cells") => Some("3".into()),
            (_, "index" | "low") => Some("0".into()),
            (_, "p") => Some("0.5".into()),
            _ => self.example(parameter.takes),
        }
    }

    /// A call of a built-in, goal, state or function, with the arguments that it must have.
    pub fn call(&self, callee: SymbolId) -> Option<String> {
        let checked = &self.scenario.checked;
        let (name, parameters) = (&checked[callee].name, checked.parameters(callee));
        let required = parameters.iter().filter(|it| !it.is_optional);
        let arguments: Option<Vec<_>> = required.map(|it| self.argument(name, it)).collect();
        Some(format!("{name}({})", arguments?.join(", ")))
    }

    pub fn call_of(&self, declaration: &Node) -> Option<String> {
        self.call(self.scenario.checked.meaning(&declaration.first_child()?)?)
    }

    pub fn goto(&self, state: &Node) -> String {
        format!("goto {}", self.call_of(state).unwrap_or_default().trim_end_matches("()"))
    }

    /// Puts an example in place of each `$Blank`. None if the scenario has nothing for one.
    pub fn fill(&self, template: &str) -> Option<String> {
        let mut pieces = template.split('$');
        let start = pieces.next()?.to_owned();
        pieces.try_fold(start, |text, piece| {
            let (blank, rest) =
                piece.split_at(piece.find(|c: char| !c.is_alphabetic()).unwrap_or(piece.len()));
            Some(text + &self.blank(blank)? + rest)
        })
    }

    fn blank(&self, blank: &str) -> Option<String> {
        self.example(match blank {
            "Me" if self.scope.has_self() => return Some("self".into()),
            "Named" => return self.first(&|id| self.scenario.checked[id].sort == Sort::Entity),
            "Name" => return Some(self.scenario.fresh_name("counter")),
            "Task" => return Some("wander()".into()),
            "Conversation" => return self.first_goal(true),
            "Entity" | "Me" => Type::Entity,
            "Condition" => Type::Condition,
            "Place" => Type::Place,
            "List" => Type::List,
            "Room" => Type::Room,
            "Kind" => Type::Kind,
            "Status" => Type::Status,
            "Faction" => Type::Faction,
            "Effect" => Type::Effect,
            "Goal" => Type::Goal,
            _ => return None,
        })
    }
}
