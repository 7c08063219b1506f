//! Calls of functions, procedures, commands, goals and actions.

use std::ops::RangeInclusive;

use super::compiler::{Attempt, Bound, Compiler, Draws};
use super::writer::Writer;
use crate::base::DiagnosticCode::*;
use crate::base::{Diagnostic, Sorting, Span};
use crate::check::Home;
use crate::program::builtins::{Function, Procedure, Signature};
use crate::program::*;
use crate::syntax::{CallNode, Node, NodeExt, Syntax};

pub fn forbid_hidden_draws(c: &mut Compiler) {
    let Draws { mut drawing, mut calls, from_steady_lines } = std::mem::take(&mut c.draws);
    calls.order();
    let mut fresh: Vec<_> = drawing.iter().copied().collect();
    while let Some(callee) = fresh.pop() {
        let from_first = &calls[calls.partition_point(|call| call.0 < callee)..];
        let callers = from_first.iter().take_while(|call| call.0 == callee);
        fresh.extend(callers.map(|call| call.1).filter(|&caller| drawing.insert(caller)));
    }
    for (_, span, word) in from_steady_lines.into_iter().filter(|call| drawing.contains(&call.0)) {
        c.report(may_not_draw(span, word));
    }
}

pub fn note_searches(c: &mut Compiler) {
    c.program.has_searches = c.checked.named_by_project().any(|symbol| match symbol.home {
        Home::Function(function) => function == Function::LikelySpot,
        Home::Procedure(procedure) => procedure == Procedure::ClaimSpot,
        _ => symbol.is_from_library() && &*symbol.name == "track_down",
    });
}

fn may_not_draw(span: Span, word: &str) -> Diagnostic {
    Diagnostic::error(RandomDraw, span, format!("a `{word}` line may not draw a random number"))
        .with_hint("it is read at every tick; draw into a variable and read that")
}

impl Writer<'_> {
    fn call_in(&self, line: &Node) -> Attempt<CallNode> {
        CallNode::cast(line).ok_or_else(|| self.c.error(Grammar, line, "this is incomplete"))
    }

    fn callable(&self, name: &Node) -> Attempt<Bound> {
        self.c.meaning(name).ok_or_else(|| {
            // A goal may have been meant, and the next message then says how to start it.
            let goals = self.c.program.goals.iter().map(|goal| &*goal.name);
            let actions = builtins::Action::ALL.iter().map(|action| action.signature().name);
            self.c.unknown_among(name, "function", &Vec::from_iter(goals.chain(actions)))
        })
    }

    pub fn function_call(&mut self, call: &CallNode) -> Attempt<ExprKind> {
        let (name, span) = (&call.name, self.c.span(&call.node));
        let (caller, steady) = (self.define, self.c.checked.scope(&call.node).steady);
        match self.callable(name)? {
            Bound::Function(function) => {
                if function.draws() {
                    steady.map_or(Ok(()), |word| Err(may_not_draw(span, word)))?;
                    caller.inspect(|&caller| _ = self.c.draws.drawing.insert(caller));
                }
                Ok(ExprKind::Function(self.builtin(call, function, function.signature())?.into()))
            }
            Bound::Define(define, params) => {
                self.c.draws.calls.extend(caller.map(|caller| (define, caller)));
                self.c.draws.from_steady_lines.extend(steady.map(|word| (define, span, word)));
                Ok(ExprKind::Define(self.own(call, define, params)?.into()))
            }
            Bound::Goal(_) => Err(self
                .c
                .error(WrongSort, name, format!("`{name}` takes time, so it cannot be called"))
                .with_hint(format!(
                    "`do {name}(…)` waits for it; `pursue {name}(…)` adds it as a stack"
                ))),
            _ => {
                let error = self.c.error(
                    WrongSort,
                    name,
                    format!("`{name}` changes the world, and reading may not"),
                );
                Err(error.with_hint("call it on a line of its own"))
            }
        }
    }

    /// A call that changes the world, if `node` is one.
    pub fn changing_call(&mut self, node: &Node) -> Attempt<Option<Instant>> {
        if node.kind() != Syntax::Call {
            return Ok(None);
        }
        let call = self.call_in(node)?;
        Ok(match self.callable(&call.name)? {
            Bound::Procedure(procedure) => {
                Some(Instant::Procedure(self.builtin(&call, procedure, procedure.signature())?))
            }
            Bound::Command(command, params) => {
                self.need_receiver(&call)?;
                Some(Instant::Command(self.own(&call, command, params)?))
            }
            _ => None,
        })
    }

    /// The call in a `do` or a `pursue`.
    pub fn goal_call(&mut self, line: &Node) -> Attempt<Call> {
        let call = self.call_in(line)?;
        let name_span = self.c.span(&call.name);
        let end = line.child(Syntax::Args).map_or(name_span.end, |args| self.c.span(&args).end);
        let callee = match self.c.meaning(&call.name) {
            Some(Bound::Goal(callee)) => {
                self.count(&call, self.c.program.arity(callee))
                    .map_err(|error| error.with_hint(self.c.usage(callee)))?;
                Expr { kind: ExprKind::Constant(callee.into()), span: name_span }
            }
            Some(Bound::Local(..) | Bound::Value(ExprKind::Global(_))) => self.expr(&call.name)?,
            _ => return Err(self.c.not_a_goal(&call.name)),
        };
        let args = self.exprs(&call.args)?;
        Ok(Call { callee, args, span: Span { end, ..name_span } })
    }

    /// The arguments of a `goto`.
    pub fn state_args(&mut self, line: &Node, params: usize) -> Attempt<Vec<Expr>> {
        let call = self.call_in(line)?;
        self.count(&call, params..=params)?;
        self.exprs(&call.args)
    }

    fn builtin<T>(
        &mut self,
        call: &CallNode,
        target: T,
        signature: &Signature,
    ) -> Attempt<Invocation<T>> {
        let arity = signature.required..=signature.params.len();
        self.count(call, arity).map_err(|error| error.with_hint(format!("write `{signature}`")))?;
        if signature.of_entity {
            self.need_receiver(call)?;
        }
        Ok(Invocation { target, receiver: self.receiver(call)?, args: self.exprs(&call.args)? })
    }

    fn own<T>(&mut self, call: &CallNode, target: T, params: usize) -> Attempt<Invocation<T>> {
        self.count(call, params..=params)?;
        Ok(Invocation { target, receiver: self.receiver(call)?, args: self.exprs(&call.args)? })
    }

    fn receiver(&mut self, call: &CallNode) -> Attempt<Option<Expr>> {
        call.receiver.as_ref().map(|receiver| self.expr(receiver)).transpose()
    }

    fn need_receiver(&self, call: &CallNode) -> Attempt<()> {
        let scope = self.c.checked.scope(&call.node);
        if call.receiver.is_none() && !scope.has_self() {
            return Err(scope.no_self(&call.node, &format!("write `someone.{}(…)`", call.name)));
        }
        Ok(())
    }

    fn count(&self, call: &CallNode, arity: RangeInclusive<usize>) -> Attempt<()> {
        match wrong_count(&call.name.to_string(), &arity, call.args.len()) {
            Some(message) => Err(self.c.error(WrongCount, &call.name, message)),
            None => Ok(()),
        }
    }
}

impl Compiler {
    pub(super) fn not_a_goal(&self, name: &Node) -> Diagnostic {
        if self.is_callable(name) && !self.forgives(name) {
            let error = self.error(WrongSort, name, format!("`{name}` is not a goal"));
            return error.with_hint(format!("call it by itself, as `{name}(…)`"));
        }
        self.unknown(name, "goal")
    }

    pub(super) fn usage(&self, callee: Callee) -> String {
        match callee {
            Callee::Action(action) => format!("write `{}`", action.signature()),
            Callee::Goal(goal) => {
                let goal = &self.program.goals[goal];
                let params: Vec<_> = goal.params.iter().map(|param| &*param.name).collect();
                format!("write `{}({})`", goal.name, params.join(", "))
            }
        }
    }
}
