//! What a word would mean in a role and a scope, and so which words would do there.

use std::collections::BTreeSet;

use super::checked::Checked;
use super::scope::{Context, Scope};
use super::symbol::{Home, Namespace, Symbol, SymbolId};
use crate::base::Sorting;
use crate::program::{Property, Type};
use crate::syntax::{Node, NodeExt, Role, Sort};

impl Checked {
    /// What a name in its folded form means, even if that is of the wrong sort for the role.
    pub fn find(&self, key: &str, role: Role, scope: &Scope) -> Option<SymbolId> {
        let local = || self.locals(scope).find(|&id| self[id].key == key);
        let named = |namespace| self.namesakes(namespace, key, scope).next();
        let goal = || named(Namespace::Callables).filter(|&id| self[id].sort.takes_time());
        // A goal is a value too, unless one that is no further out has its name.
        let value = || {
            let values = [named(Namespace::Values), goal()].into_iter().flatten();
            values.min_by_key(|&id| self[id].distance())
        };
        match role {
            Role::Declares(Sort::Local) => local(),
            Role::Declares(sort) | Role::OneOf(&[sort, ..]) => {
                named(Namespace::of(sort, scope.goal))
            }
            Role::Destination => named(Namespace::States(scope.goal)),
            Role::Member => named(Namespace::Fields),
            Role::Started | Role::Value(Type::Goal) => local().or_else(goal).or_else(value),
            Role::Value(_) | Role::Assigned | Role::Change => local().or_else(value),
            _ => None,
        }
    }

    /// What a name would mean in another role.
    pub fn meaning_as(&self, name: &Node, role: Role) -> Option<SymbolId> {
        self.find(&name.key(), role, &self.scope(name))
    }

    /// The variable of kinds that a field's name stands for. An entity that has one reads it in
    /// place of a built-in field of the same name.
    pub fn variable_of_kinds(&self, name: &Node) -> Option<SymbolId> {
        let (key, scope) = (name.key(), self.scope(name));
        self.namesakes(Namespace::Fields, &key, &scope).find(|&id| self[id].declared().is_some())
    }

    fn namesakes(
        &self,
        namespace: Namespace,
        key: &str,
        scope: &Scope,
    ) -> impl Iterator<Item = SymbolId> {
        let place = move |id: SymbolId| (self[id].namespace, &*self[id].key).cmp(&(namespace, key));
        let first = self.index.partition_point(|&id| place(id).is_lt());
        let all = self.index[first..].iter().copied().take_while(move |&id| place(id).is_eq());
        all.filter(|&id| self[id].is_seen_from(scope.file))
    }

    /// The innermost first, so that one hides any later one of its name.
    pub fn locals(&self, scope: &Scope) -> impl Iterator<Item = SymbolId> {
        std::iter::successors(scope.locals, |&id| self[id].outer)
    }

    /// Whether a local variable hides another.
    pub fn hides(&self, local: SymbolId) -> bool {
        let mut outer = std::iter::successors(self[local].outer, |&id| self[id].outer);
        outer.any(|id| self[id].key == self[local].key)
    }

    /// All that a name in a role could rightly be: the local variables from the innermost, then the
    /// project's, the library's and the built-in names, each in the order of their declarations.
    pub fn candidates(&self, role: Role, scope: &Scope) -> Vec<SymbolId> {
        let mut shared = self.index.clone();
        shared.order_by_key(|&id| (self[id].distance(), id));
        let outside = Scope { locals: None, ..*scope };
        shared.retain(|&id| self.find(&self[id].key, role, &outside) == Some(id));
        let locals = self.locals(scope).filter(|_| role.takes_variables());
        let mut taken = BTreeSet::new();
        let unhidden = locals.chain(shared).filter(|&id| taken.insert(self[id].key.clone()));
        unhidden.filter(|&id| suits(&self[id], role, scope)).collect()
    }

    /// The functions, procedures or commands that may be called in a scope, without a receiver.
    pub fn callables(&self, sorts: &'static [Sort], scope: &Scope) -> Vec<SymbolId> {
        let mut all = self.candidates(Role::OneOf(sorts), scope);
        all.retain(|&id| is_callable_in(&self[id], scope));
        all
    }
}

fn suits(symbol: &Symbol, role: Role, scope: &Scope) -> bool {
    match (role, &symbol.home) {
        (_, Home::Event(event, _))
            if scope.context == Context::Effect && !event.reaches_effects() =>
        {
            false
        }
        (_, Home::Event(event, _)) if event.needs_goal() && !scope.is_in_goal() => false,
        (Role::OneOf(_), Home::Property(property)) if !matches!(property, Property::Stat(_)) => {
            false
        }
        (Role::OneOf(sorts), _) => sorts.contains(&symbol.sort),
        (Role::Started, _) => symbol.sort.takes_time() || symbol.sort.is_variable(),
        (Role::Assigned, _) => symbol.sort.is_variable(),
        (Role::Declares(_), _) => false,
        _ => true,
    }
}

fn is_callable_in(symbol: &Symbol, scope: &Scope) -> bool {
    let needs_self =
        symbol.sort == Sort::Command || symbol.signature().is_some_and(|it| it.of_entity);
    let is_refused = match symbol.home {
        Home::Function(function) => {
            (function.draws() && scope.steady.is_some())
                || (function.needs_goal()
                    && !scope.is_in_goal()
                    && scope.context != Context::Define)
        }
        _ => false,
    };
    !is_refused && (scope.has_self() || !needs_self)
}
