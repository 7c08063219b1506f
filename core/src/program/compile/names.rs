//! The first pass gives every declared name its id, so that declarations may come in any order.
//!
//! A scenario's names hide the library's, which hide the built-ins. The library never sees the
//! scenario's. What is called and what is a value are named apart, so `room search` leaves the
//! goal `search` usable.

use std::collections::BTreeMap;

use super::{Checked, Compiler};
use crate::base::words::{did_you_mean, fold};
use crate::base::{Diagnostic, Id, Origin, Span, Text};
use crate::map::{Area, Cell, Content};
use crate::program::builtins::{Action, Function, Procedure};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

#[derive(Clone, Copy)]
pub enum Callable {
    Goal(Callee),
    Function(Function),
    Procedure(Procedure),
    /// With its number of parameters.
    Define(DefineId, usize),
    Command(CommandId, usize),
}

pub struct Entry<T> {
    name: Text,
    /// None for a built-in.
    span: Option<Span>,
    meaning: T,
}

/// Names by who declared them, in the order in which they hide each other.
pub struct Namespace<T>([BTreeMap<String, Entry<T>>; 3]);

const BUILT_IN: usize = 2;

pub struct Names {
    pub values: Namespace<ExprKind>,
    pub callables: Namespace<Callable>,
    /// The variables of kinds, and the first text to declare each.
    pub vars: BTreeMap<String, (VarId, Origin)>,
}

impl<T: Clone> Namespace<T> {
    fn with_builtins<'a>(builtins: impl Iterator<Item = (&'a str, T)>) -> Self {
        let entry = |(name, meaning): (&str, T)| {
            (name.to_owned(), Entry { name: name.into(), span: None, meaning })
        };
        Self([BTreeMap::new(), BTreeMap::new(), builtins.map(entry).collect()])
    }

    /// A name's meaning, and how far out it was found.
    pub fn find(&self, key: &str, from: Origin) -> Option<(usize, T)> {
        (from as usize..=BUILT_IN).find_map(|at| Some((at, self.0[at].get(key)?.meaning.clone())))
    }

    pub fn names(&self, from: Origin, fits: impl Fn(&T) -> bool) -> impl Iterator<Item = &str> {
        let entries = self.0[from as usize..].iter().flat_map(BTreeMap::values);
        entries.filter(move |entry| fits(&entry.meaning)).map(|entry| &*entry.name)
    }

    /// On a clash, keeps the earlier declaration and gives its place.
    fn add(&mut self, name: Text, span: Span, meaning: T) -> Option<Span> {
        let entry = self.0[span.origin as usize].entry(fold(&name));
        entry.or_insert(Entry { name, span: Some(span), meaning }).span.filter(|&at| at != span)
    }
}

impl Default for Names {
    fn default() -> Self {
        let constants = [("true", true.into()), ("false", false.into()), ("none", Value::None)]
            .into_iter()
            .chain(
                ["east", "north", "west", "south"]
                    .into_iter()
                    .zip([0.0, 90.0, 180.0, 270.0].map(Value::Number)),
            )
            .chain(Content::ALL.map(|content| (content.name(), content.into())))
            .map(|(name, value)| (name, ExprKind::Constant(value)));
        let of_the_moment = [
            ("self", ExprKind::Me),
            ("running", ExprKind::Running),
            ("sub_goal", ExprKind::SubGoal),
        ];
        let functions = Function::ALL.iter().map(|&f| (f.signature().name, Callable::Function(f)));
        let procedures =
            Procedure::ALL.iter().map(|&p| (p.signature().name, Callable::Procedure(p)));
        let actions =
            Action::ALL.iter().map(|&a| (a.signature().name, Callable::Goal(Callee::Action(a))));
        Self {
            values: Namespace::with_builtins(constants.chain(of_the_moment)),
            callables: Namespace::with_builtins(functions.chain(procedures).chain(actions)),
            vars: BTreeMap::new(),
        }
    }
}

pub fn declare(c: &mut Compiler) {
    c.each(&[Syntax::Room], |c, node| {
        let (name, nowhere) = (c.first(node)?, Cell::new(0, 0));
        let room =
            Room { name: text(&name), area: Area::between(nowhere, nowhere), effects: Vec::new() };
        let id = c.program.rooms.push(room);
        c.add_value(&name, ExprKind::Constant(Value::Room(id)))
    });
    c.each(&[Syntax::Status], |c, node| {
        node.children_of(Syntax::Name).try_for_each(|name| {
            let id = c.program.statuses.push(Status { name: text(&name), ..Status::default() });
            c.add_value(&name, ExprKind::Constant(Value::Status(id)))
        })
    });
    c.each(&[Syntax::Kind, Syntax::Entity, Syntax::Crowd], super::kinds::declare);
    c.each(&[Syntax::Effect], super::effects::declare);
    c.each(&[Syntax::Faction], super::society::declare);
    c.each(&[Syntax::Goal], |c, node| {
        let name = c.first(node)?;
        let (span, fingerprint) = (c.span(node), node.fingerprint());
        let id =
            c.program.goals.push(Goal { name: text(&name), span, fingerprint, ..Goal::default() });
        c.add_callable(&name, Callable::Goal(Callee::Goal(id)))
    });
    number(c, Syntax::Var, |c, name, index, _| c.add_value(name, ExprKind::Global(Id::new(index))));
    number(c, Syntax::Define, |c, name, index, params| {
        c.add_callable(name, Callable::Define(Id::new(index), params))
    });
    number(c, Syntax::Command, |c, name, index, params| {
        c.add_callable(name, Callable::Command(Id::new(index), params))
    });
}

/// Names declarations that a later pass will compile in this same order.
fn number(
    c: &mut Compiler,
    kind: Syntax,
    add: fn(&mut Compiler, &Node, usize, usize) -> Checked<()>,
) {
    let mut indices = 0..;
    c.each(&[kind], |c, node| {
        let params = node.child(Syntax::Params).map_or(0, |params| params.children().count());
        add(c, &c.first(node)?, indices.next().unwrap_or(0), params)
    });
}

/// A name as it was typed.
pub fn text(name: &Node) -> Text {
    name.to_string().into()
}

impl Compiler {
    pub(super) fn add_value(&mut self, name: &Node, meaning: ExprKind) -> Checked<()> {
        let span = self.span(name);
        let clash = self.names.values.add(text(name), span, meaning);
        self.refuse_clash(name, clash)
    }

    fn add_callable(&mut self, name: &Node, meaning: Callable) -> Checked<()> {
        let span = self.span(name);
        let clash = self.names.callables.add(text(name), span, meaning);
        self.refuse_clash(name, clash)
    }

    pub(super) fn refuse_clash(&self, name: &Node, other: Option<Span>) -> Checked<()> {
        let Some(other) = other else { return Ok(()) };
        let (first, second) = (other.min(self.span(name)), other.max(self.span(name)));
        let message = format!("`{name}` is already declared on line {}", self.program.line(first));
        Err(Diagnostic::error(second, message).with_hint("give one of them another name"))
    }

    /// What a name means where a value is expected. A goal is a value too.
    pub(super) fn value(&self, name: &Node) -> Option<ExprKind> {
        let value = self.names.values.find(&name.key(), self.origin);
        match self.names.callables.find(&name.key(), self.origin) {
            Some((at, Callable::Goal(callee))) if value.as_ref().is_none_or(|v| at < v.0) => {
                Some(ExprKind::Constant(callee.into()))
            }
            _ => value.map(|(_, meaning)| meaning),
        }
    }

    pub(super) fn callable(&self, name: &Node) -> Option<Callable> {
        self.names.callables.find(&name.key(), self.origin).map(|(_, meaning)| meaning)
    }

    /// Resolves a name that must be one sort of declared value, such as a kind.
    pub(super) fn resolve<T>(
        &self,
        name: &Node,
        sort: &str,
        select: impl Fn(&ExprKind) -> Option<T>,
    ) -> Checked<T> {
        let found = self.names.values.find(&name.key(), self.origin).map(|(_, meaning)| meaning);
        found.as_ref().and_then(&select).ok_or_else(|| {
            let candidates = self.names.values.names(self.origin, |other| select(other).is_some());
            match found {
                Some(_) => self.error(name, format!("`{name}` is not a {sort}")),
                None => self.unknown(name, sort, candidates),
            }
        })
    }

    pub(super) fn kind(&self, name: &Node) -> Checked<KindId> {
        let kind = self.resolve(name, "kind", |meaning| match meaning {
            ExprKind::Constant(Value::Kind(kind)) => Some(*kind),
            _ => None,
        });
        let hint = format!("declare it with `kind {name} : creature`, `item` or `furniture`");
        kind.map_err(|error| error.or_hint(Some(hint)))
    }

    pub(super) fn room(&self, name: &Node) -> Checked<RoomId> {
        self.resolve(name, "room", |meaning| match meaning {
            ExprKind::Constant(Value::Room(room)) => Some(*room),
            _ => None,
        })
    }

    pub(super) fn status(&self, name: &Node) -> Checked<StatusId> {
        let status = self.resolve(name, "status", |meaning| match meaning {
            ExprKind::Constant(Value::Status(status)) => Some(*status),
            _ => None,
        });
        status.map_err(|error| error.or_hint(Some(format!("declare it with `status {name}`"))))
    }

    pub(super) fn unknown<'a>(
        &self,
        name: &Node,
        sort: &str,
        candidates: impl Iterator<Item = &'a str>,
    ) -> Diagnostic {
        if self.forgiven.contains(&name.key()) || self.has_said_enough() {
            return self.already_reported();
        }
        let hint = did_you_mean(&name.to_string(), candidates);
        self.error(name, format!("unknown {sort} `{name}`")).or_hint(hint)
    }
}
