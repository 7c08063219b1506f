//! What is in view, and what is allowed, at one place in a body of code.

use std::ops::Range;

use super::{Checked, Compiler};
use crate::base::words::fold;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

/// What sort of code is being compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    /// A value at the top level, where there is no `self`.
    Declaration,
    /// A value in the body of a kind or entity.
    Body,
    Define(DefineId),
    Goal,
    /// Takes no time. One in a goal may change the goal's state, unless the goal is ending.
    Handler {
        may_leave: bool,
    },
    Command,
    /// The block of a `tell` or an `as`.
    Tell,
    Test,
}

pub struct Loop {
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

pub struct Scope<'c> {
    pub(super) c: &'c mut Compiler,
    pub context: Context,
    /// The goal and the section that the code is in.
    pub goal: Option<(GoalId, usize)>,
    /// The keyword of the line being compiled, if that is read so often that it may not draw.
    pub steady: Option<&'static str>,
    pub locals: Vec<Local>,
    pub code: Code,
    /// The statement's place in each block around it.
    pub path: Vec<usize>,
    visible: Vec<(String, Slot)>,
}

impl<'c> Scope<'c> {
    pub(super) fn new(c: &'c mut Compiler, context: Context) -> Self {
        let (locals, path, visible) = Default::default();
        Self { c, context, goal: None, steady: None, locals, code: Code::default(), path, visible }
    }

    pub fn has_self(&self) -> bool {
        !matches!(self.context, Context::Declaration | Context::Test)
    }

    pub fn local(&self, name: &Node) -> Option<Slot> {
        let key = name.key();
        self.visible.iter().rev().find(|local| local.0 == key).map(|local| local.1)
    }

    pub fn local_names(&self) -> impl Iterator<Item = &str> {
        self.visible.iter().map(|local| &*self.locals[local.1].name)
    }

    /// Makes a variable that stays in view until the enclosing [`Self::within`] ends.
    pub fn declare(&mut self, name: &str) -> Slot {
        let slot = self.reserve(name, &fold(name));
        self.visible.push((fold(name), slot));
        slot
    }

    /// Makes a variable that no code can name. `role` tells it from others of its statement.
    pub fn reserve(&mut self, name: &str, role: &str) -> Slot {
        let key = self.goal.filter(|_| self.context == Context::Goal).map(|(goal, state)| {
            let state = fold(&self.c.program.goals[goal].sections[state].name);
            // An outermost variable is known by name alone, and so survives an edit of its goal.
            let is_plain =
                self.path.len() <= 1 && !self.visible.iter().any(|local| local.0 == role);
            let path = if is_plain { String::new() } else { self.path_text() };
            format!("{state}/{path}/{role}").into()
        });
        self.locals.push(Local { name: name.into(), key, preset: Value::Unset });
        self.locals.len() - 1
    }

    pub fn path_text(&self) -> String {
        self.path.iter().map(usize::to_string).collect::<Vec<_>>().join(".")
    }

    /// Declares the parameters of a goal, state, handler, function or command.
    pub fn params(&mut self, node: &Node) -> Range<Slot> {
        let first = self.locals.len();
        for param in param_nodes(node) {
            let result = self.param(&param, node.kind(), first);
            self.c.check(result);
        }
        first..self.locals.len()
    }

    fn param(&mut self, param: &Node, owner: Syntax, first: Slot) -> Checked<()> {
        let name = self.c.first(param)?;
        let is_repeated = self.local(&name).is_some_and(|slot| slot >= first);
        self.declare(&name.to_string());
        let problem = if is_repeated {
            "this parameter is named twice"
        } else if param.has(":") && owner != Syntax::Command {
            "only a command's parameter names a kind"
        } else if param.has("=") && owner != Syntax::Goal {
            "only a goal's parameter has a default"
        } else {
            return Ok(());
        };
        Err(self.c.error(param, problem))
    }

    /// Compiles something whose variables go out of view after it.
    pub fn within<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let visible = self.visible.len();
        let result = compile(self);
        self.visible.truncate(visible);
        result
    }

    /// Compiles a list of ops of its own, which shares the variables in view.
    pub fn apart(&mut self, context: Context, compile: impl FnOnce(&mut Self)) -> Code {
        let code = std::mem::take(&mut self.code);
        let context = std::mem::replace(&mut self.context, context);
        compile(self);
        self.context = context;
        std::mem::replace(&mut self.code, code)
    }

    /// Compiles part of a line that may not draw random numbers.
    pub fn steady<T>(
        &mut self,
        word: &'static str,
        node: &Node,
        compile: fn(&mut Self, &Node) -> T,
    ) -> T {
        let outer = self.steady.replace(word);
        let result = compile(self, node);
        self.steady = outer;
        result
    }
}

pub fn param_nodes(node: &Node) -> impl Iterator<Item = Node> + use<> {
    node.child(Syntax::Params).into_iter().flat_map(|params| params.children())
}
