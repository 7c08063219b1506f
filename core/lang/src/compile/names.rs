//! From the checker's meaning of a name to what that is in the compiled program, or else to the
//! mistake that it is.

use super::compiler::{Attempt, Bound, Compiler};
use crate::base::DiagnosticCode::{DeclaredTwice, UnknownName, WrongSort};
use crate::base::words::did_you_mean;
use crate::base::{Diagnostic, Text};
use crate::check::Home;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Role};

/// A name as it was typed.
pub fn text(name: &Node) -> Text {
    name.to_string().into()
}

impl Compiler {
    /// Says what the name in a declaration has become, unless it is taken.
    pub(super) fn bind(&mut self, name: &Node, bound: Bound) -> Attempt<()> {
        let Some(id) = self.checked.meaning(name) else { return Ok(()) };
        if let Some(first) = self.checked[id].declared().filter(|&first| first != name) {
            let place = self.program.files.place(self.checked.scope(first).span(first));
            let message = format!("`{name}` is already declared on {place}");
            return Err(self
                .error(DeclaredTwice, name, message)
                .with_hint("give one of them another name"));
        }
        self.bound[id] = Some(bound);
        Ok(())
    }

    pub(super) fn bind_value(&mut self, name: &Node, value: ExprKind) -> Attempt<()> {
        self.bind(name, Bound::Value(value))
    }

    pub(super) fn meaning(&self, name: &Node) -> Option<Bound> {
        let id = self.checked.meaning(name)?;
        Some(match self.checked[id].home {
            Home::Function(function) => Bound::Function(function),
            Home::Procedure(procedure) => Bound::Procedure(procedure),
            Home::Action(action) => Bound::Goal(Callee::Action(action)),
            Home::Constant(constant) => Bound::Value(constant.meaning.clone()),
            Home::Other => Bound::Value(ExprKind::Local(0)),
            _ => return self.bound[id].clone(),
        })
    }

    /// The variable of kinds that a field's name stands for.
    pub(super) fn var(&self, name: &Node) -> Option<VarId> {
        let bound = &self.bound[self.checked.variable_of_kinds(name)?];
        if let Some(Bound::Var(var)) = bound { Some(*var) } else { None }
    }

    pub(super) fn property(&self, name: &Node) -> Option<Property> {
        if let Home::Property(it) = self.checked.symbol(name)?.home { Some(it) } else { None }
    }

    pub(super) fn stat(&self, name: &Node) -> Option<Attribute> {
        if let Property::Stat(it) = self.property(name)? { Some(Attribute::Stat(it)) } else { None }
    }

    pub(super) fn event(&self, name: &Node) -> Option<Trigger> {
        if let Home::Event(it, _) = self.checked.symbol(name)?.home { Some(it) } else { None }
    }

    /// Whether something of this name can be called or started, wherever the name now stands.
    pub(super) fn is_callable(&self, name: &Node) -> bool {
        self.checked.meaning_as(name, Role::CALLED).is_some()
    }

    pub(super) fn field(&self, name: &Node) -> Attempt<Field> {
        let (var, property) = (self.var(name), self.property(name));
        if var.is_none() && property.is_none() {
            return Err(self.unknown(name, "property").or_hint(Some(
                match self.is_callable(name) {
                    true => format!("write `{name}(…)` to call it"),
                    false => format!("declare it in a kind with `var {name} = …`"),
                },
            )));
        }
        Ok(Field { name: text(name), var, property })
    }

    pub(super) fn state(&self, goal: GoalId, name: &Node) -> Attempt<usize> {
        if let Some(Bound::State(state)) = self.meaning(name) {
            return Ok(state);
        }
        let goal = &self.program.goals[goal];
        let states: Vec<_> = goal.sections.iter().skip(1).map(|state| &*state.name).collect();
        Err(self.unknown(name, "state").or_hint(Some(match states.len() {
            0 => format!("`{}` has no states", goal.name),
            _ => format!("the states of `{}` are: {}", goal.name, states.join(", ")),
        })))
    }

    /// A name that must be one sort of declared value, such as a kind.
    pub(super) fn resolve<T>(
        &self,
        name: &Node,
        sort: &str,
        select: impl Fn(&ExprKind) -> Option<T>,
    ) -> Attempt<T> {
        let Some(Bound::Value(value)) = self.meaning(name) else {
            return Err(self.unknown(name, sort));
        };
        select(&value)
            .ok_or_else(|| self.error(WrongSort, name, format!("`{name}` is not a {sort}")))
    }

    pub(super) fn kind(&self, name: &Node) -> Attempt<KindId> {
        let kind = self.resolve(name, "kind", |meaning| match meaning {
            ExprKind::Constant(Value::Kind(kind)) => Some(*kind),
            _ => None,
        });
        let hint = format!("declare it with `kind {name} : creature`, `item` or `furniture`");
        kind.map_err(|error| error.or_hint(Some(hint)))
    }

    pub(super) fn room(&self, name: &Node) -> Attempt<RoomId> {
        self.resolve(name, "room", |meaning| match meaning {
            ExprKind::Constant(Value::Room(room)) => Some(*room),
            _ => None,
        })
    }

    pub(super) fn status(&self, name: &Node) -> Attempt<StatusId> {
        let status = self.resolve(name, "status", |meaning| match meaning {
            ExprKind::Constant(Value::Status(status)) => Some(*status),
            _ => None,
        });
        status.map_err(|error| error.or_hint(Some(format!("declare it with `status {name}`"))))
    }

    /// Whether a name may be in text that could not be read.
    pub(super) fn forgives(&self, name: &Node) -> bool {
        self.checked.trees.lacks_file || self.forgiven.contains(&name.key())
    }

    pub(super) fn unknown(&self, name: &Node, sort: &str) -> Diagnostic {
        self.unknown_among(name, sort, &[])
    }

    /// `words` are what else it may be a misspelling of, besides the names that would do there.
    pub(super) fn unknown_among(&self, name: &Node, sort: &str, words: &[&str]) -> Diagnostic {
        if self.forgives(name) || self.has_said_enough() {
            return self.already_reported();
        }
        let checked = &self.checked;
        let names = checked.candidates(checked.role(name), &checked.scope(name));
        let names = names.iter().map(|&id| &*checked[id].name).chain(words.iter().copied());
        let hint = did_you_mean(&name.to_string(), names);
        self.error(UnknownName, name, format!("unknown {sort} `{name}`")).or_hint(hint)
    }
}
