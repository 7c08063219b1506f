//! The types of values and symbols, worked out when they are asked for. [`Type::Any`] is unknown.

use super::checked::Checked;
use super::symbol::{Home, SymbolId};
use crate::base::Text;
use crate::program::{Operator, Type};
use crate::syntax::{CallNode, ExprNode, Node, NodeExt, ParamNode, Role, Sort, Syntax};

/// A type is followed through this many declarations, each of which rests on the next.
const DEPTH: usize = 12;

/// Of two uses of one parameter, the earlier here says more about it.
const TELLING: [Type; 6] =
    [Type::Entity, Type::List, Type::Duration, Type::Heading, Type::Place, Type::Subject];

pub struct Parameter {
    pub name: Text,
    pub takes: Type,
    pub is_optional: bool,
}

impl Checked {
    pub fn type_of(&self, node: &Node) -> Type {
        let of = |part: Option<Node>| part.map_or(Type::Any, |part| self.type_of(&part));
        let Some(expr) = ExprNode::cast(node) else {
            return if node.kind() == Syntax::Spawn { Type::Entity } else { Type::Any };
        };
        match expr {
            ExprNode::Name => self.meaning(node).map_or(Type::Any, |id| self.type_of_symbol(id)),
            ExprNode::Number if node.to_string().ends_with(char::is_alphabetic) => Type::Duration,
            ExprNode::Number => Type::Number,
            ExprNode::Text => Type::Text,
            ExprNode::Query(_) if node.kind() == Syntax::Best => of(node.first_child()),
            ExprNode::List | ExprNode::Query(_) => Type::List,
            ExprNode::Not(_) => Type::Condition,
            ExprNode::Group(inner) | ExprNode::Negate(inner) | ExprNode::Field(_, inner) => {
                of(inner)
            }
            ExprNode::Call(call) => self.type_of(&call.name),
            ExprNode::Choice([_, then, otherwise]) => match of(then) {
                Type::Any => of(otherwise),
                known => known,
            },
            ExprNode::Binary(operator, left, _) => match operator {
                Operator::Point => Type::Point,
                Operator::Index => Type::Any,
                _ if operator.gives_condition() => Type::Condition,
                _ => of(left),
            },
        }
    }

    /// For what is called, the type of its result.
    pub fn type_of_symbol(&self, id: SymbolId) -> Type {
        let (symbol, depth) = (&self[id], self.inferring.get());
        if symbol.inferred.get().is_none() && depth < DEPTH {
            // One that rests on itself finds this.
            symbol.inferred.set(Some(Type::Any));
            self.inferring.set(depth + 1);
            symbol.inferred.set(Some(self.infer(id)));
            self.inferring.set(depth);
        }
        symbol.inferred.get().unwrap_or(Type::Any)
    }

    fn infer(&self, id: SymbolId) -> Type {
        let symbol = &self[id];
        match (symbol.sort, &symbol.home) {
            (Sort::Goal | Sort::Action | Sort::State, _) => Type::Goal,
            (Sort::Room, _) => Type::Room,
            (Sort::Status, _) => Type::Status,
            (Sort::Kind, _) => Type::Kind,
            (Sort::Effect, _) => Type::Effect,
            (Sort::Faction, _) => Type::Faction,
            (Sort::Entity, _) | (_, Home::Other) => Type::Entity,
            (Sort::Command, _) => Type::Nothing,
            (_, Home::Constant(constant)) => constant.gives,
            (_, Home::Property(property)) => property.gives(),
            _ => match (symbol.signature(), symbol.declaration()) {
                (Some(signature), _) => signature.gives,
                (_, Some(param)) if param.kind() == Syntax::Param => {
                    self.infer_param(id, &ParamNode::new(param))
                }
                (_, Some(line)) if line.has("in") => match line.after("in") {
                    Some(items) if items.has("..") => Type::Number,
                    _ => self.by_uses(id, &line, None),
                },
                (_, line) => {
                    line.and_then(|line| line.after("=")).map_or(Type::Any, |it| self.type_of(&it))
                }
            },
        }
    }

    fn infer_param(&self, id: SymbolId, param: &ParamNode) -> Type {
        let Some(routine) = param.node.ancestors().nth(2) else { return Type::Any };
        match routine.kind() {
            Syntax::Command if param.kind.is_some() => Type::Entity,
            Syntax::Command => Type::Point,
            Syntax::On => {
                let event = routine.first_child().and_then(|name| self.symbol(&name)?.signature());
                let index = param.node.siblings(rowan::Direction::Prev).count() - 1;
                event.and_then(|event| event.params.get(index)).map_or(Type::Any, |param| param.1)
            }
            _ => self.by_uses(id, &routine, param.default.as_ref().map(|it| self.widely(it))),
        }
    }

    /// What a variable is taken for within some code.
    fn by_uses(&self, id: SymbolId, code: &Node, default: Option<Type>) -> Type {
        let names = code.descendants().filter(|node| node.kind() == Syntax::Name);
        let uses = names.filter(|name| self.meaning(name) == Some(id));
        let types = uses.map(|name| self.required(&name)).chain(default);
        let rank = |used: &Type| TELLING.iter().position(|it| it == used).unwrap_or(TELLING.len());
        types.filter(|&used| used != Type::Any).min_by_key(rank).unwrap_or(Type::Any)
    }

    /// The type that the line or call around a value asks for, whatever the value now is.
    pub(super) fn required(&self, value: &Node) -> Type {
        let (Role::Value(takes), Some(outer)) = (self.role(value), value.parent()) else {
            return if self.role(value) == Role::Started { Type::Goal } else { Type::Any };
        };
        match (takes.usual(), outer.kind()) {
            (Type::Any, Syntax::Group | Syntax::Choice) => self.required(&outer),
            (Type::Any, Syntax::Args) => {
                let index = value.siblings(rowan::Direction::Prev).count() - 1;
                let all = outer.parent().map(|call| self.parameters_of_call(&call));
                all.and_then(|all| Some(all.get(index)?.takes)).unwrap_or(Type::Any)
            }
            (Type::Holder, _) => Type::Entity,
            (takes, _) => takes,
        }
    }

    /// What may stand in for a value.
    pub(super) fn widely(&self, value: &Node) -> Type {
        match self.type_of(value) {
            Type::Point | Type::Room => Type::Place,
            other => other,
        }
    }

    /// Those of a built-in, goal, state, function or command.
    pub fn parameters(&self, id: SymbolId) -> Vec<Parameter> {
        if let Some(signature) = self[id].signature() {
            let parameter = |(index, &(name, takes)): (usize, &(&str, Type))| Parameter {
                name: name.into(),
                takes: takes.usual(),
                is_optional: index >= signature.required,
            };
            return signature.params.iter().enumerate().map(parameter).collect();
        }
        let params = self[id].declaration().into_iter().flat_map(|line| ParamNode::all_of(&line));
        let parameter = |param: ParamNode| {
            let name = param.name?;
            let (takes, is_optional) = (self.type_of(&name), param.default.is_some());
            Some(Parameter { name: name.to_string().into(), takes, is_optional })
        };
        params.filter_map(parameter).collect()
    }

    /// Those of whatever a call, `do`, `pursue` or `goto` calls.
    pub fn parameters_of_call(&self, call: &Node) -> Vec<Parameter> {
        let callee = CallNode::cast(call).and_then(|call| self.meaning(&call.name));
        callee.map(|id| self.parameters(id)).unwrap_or_default()
    }
}
