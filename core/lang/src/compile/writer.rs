//! A body of code that is being written: its ops, and the slots of its variables.

use std::ops::Range;

use super::compiler::{Attempt, Bound, Compiler};
use crate::base::DiagnosticCode::{DeclaredTwice, Misplaced};
use crate::base::words::fold;
use crate::check::{Context, SymbolId};
use crate::program::*;
use crate::syntax::{Node, NodeExt, ParamNode, Syntax};

pub struct Loop {
    /// The op that each round starts at.
    pub head: usize,
    /// The `break`s, which must be pointed past the loop.
    pub breaks: Vec<usize>,
    /// For a `for`, the slots of its items and its item.
    pub slots: Option<(Slot, Slot)>,
}

/// The list of ops being written.
#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub stops: Vec<Stop>,
    pub loops: Vec<Loop>,
}

pub struct Writer<'c> {
    pub(super) c: &'c mut Compiler,
    /// The goal and the section that the code is in.
    pub goal: Option<(GoalId, usize)>,
    /// The function that it is the body of.
    pub define: Option<DefineId>,
    pub locals: Vec<Local>,
    pub code: Code,
    /// The statement's place in each block around it.
    pub path: Vec<usize>,
    /// How many queries have their variables in view.
    pub queries: usize,
}

impl<'c> Writer<'c> {
    pub(super) fn new(c: &'c mut Compiler) -> Self {
        let (locals, code, path) = Default::default();
        Self { c, goal: None, define: None, locals, code, path, queries: 0 }
    }

    /// Gives a slot to the variable that a name declares.
    pub fn declare(&mut self, name: &Node) -> Attempt<Slot> {
        let checked = &self.c.checked;
        let hides = checked.meaning(name).is_some_and(|id| checked.hides(id));
        let outer = self.index_of(checked.locals(&checked.scope(name)).nth(1));
        let slot = self.reserve(name, &name.to_string(), &name.key(), hides);
        let variables = &mut self.c.program.in_view.variables;
        let index = variables.len();
        variables.push((self.locals[slot].name.clone(), slot, outer));
        self.c.bind(name, Bound::Local(slot, index)).map(|()| slot)
    }

    /// Makes a variable for the code at a node. `role` tells it from others of its statement.
    pub fn reserve(&mut self, at: &Node, name: &str, role: &str, hides_another: bool) -> Slot {
        let is_kept = self.c.checked.scope(at).context == Context::Goal;
        let key = self.goal.filter(|_| is_kept).map(|(goal, state)| {
            let state = fold(&self.c.program.goals[goal].sections[state].name);
            // An outermost variable is known by name alone, and so survives an edit of its goal.
            let is_plain = self.path.len() <= 1 && !hides_another;
            let path = if is_plain { String::new() } else { self.path_text() };
            format!("{state}/{path}/{role}").into()
        });
        self.locals.push(Local { name: name.into(), key, preset: Value::Unset });
        self.locals.len() - 1
    }

    fn index_of(&self, variable: Option<SymbolId>) -> Option<usize> {
        if let Some(Bound::Local(_, index)) = self.c.bound[variable?] { Some(index) } else { None }
    }

    /// Keeps which variables a line can name.
    pub fn note_variables(&mut self, line: &Node) {
        let scope = self.c.checked.scope(line);
        let innermost = self.index_of(self.c.checked.locals(&scope).next());
        self.c.program.in_view.lines.push((scope.span(line), innermost));
    }

    pub fn path_text(&self) -> String {
        self.path.iter().map(usize::to_string).collect::<Vec<_>>().join(".")
    }

    /// Declares the parameters of a goal, state, handler, function or command.
    pub fn params(&mut self, node: &Node) -> Range<Slot> {
        let first = self.locals.len();
        for param in ParamNode::all_of(node) {
            let result = self.param(&param, node.kind());
            self.c.check(result);
        }
        first..self.locals.len()
    }

    fn param(&mut self, param: &ParamNode, owner: Syntax) -> Attempt<()> {
        let (code, problem) = if self.declare(&self.c.first(&param.node)?).is_err() {
            (DeclaredTwice, "this parameter is named twice")
        } else if param.kind.is_some() && owner != Syntax::Command {
            (Misplaced, "only a command's parameter names a kind")
        } else if param.default.is_some() && owner != Syntax::Goal {
            (Misplaced, "only a goal's parameter has a default")
        } else {
            return Ok(());
        };
        Err(self.c.error(code, &param.node, problem))
    }

    /// Writes a list of ops of its own, which shares the variables.
    pub fn apart(&mut self, write: impl FnOnce(&mut Self)) -> Code {
        let code = std::mem::take(&mut self.code);
        write(self);
        std::mem::replace(&mut self.code, code)
    }
}
