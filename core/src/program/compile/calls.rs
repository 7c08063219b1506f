//! Calls of functions, procedures, commands, goals and actions.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::names::Callable;
use super::scope::{Context, Scope};
use super::{Checked, Compiler};
use crate::base::words::counted;
use crate::base::{Diagnostic, Span};
use crate::program::builtins::{Signature, Type};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

/// Who draws random numbers, so that a line which may not cannot do so through a `define`.
#[derive(Default)]
pub struct Draws {
    drawing: BTreeSet<DefineId>,
    /// Callee, then caller.
    calls: BTreeSet<(DefineId, DefineId)>,
    from_steady_lines: Vec<(DefineId, Span, &'static str)>,
}

pub fn forbid_hidden_draws(c: &mut Compiler) {
    let Draws { mut drawing, calls, from_steady_lines } = std::mem::take(&mut c.draws);
    let mut fresh: Vec<_> = drawing.iter().copied().collect();
    while let Some(callee) = fresh.pop() {
        let callers = calls.range((callee, DefineId(0))..=(callee, DefineId(u32::MAX)));
        fresh.extend(callers.map(|call| call.1).filter(|&caller| drawing.insert(caller)));
    }
    for (_, span, word) in from_steady_lines.into_iter().filter(|call| drawing.contains(&call.0)) {
        c.report(may_not_draw(span, word));
    }
}

fn may_not_draw(span: Span, word: &str) -> Diagnostic {
    Diagnostic::error(span, format!("a `{word}` line may not draw a random number"))
        .with_hint("it is read at every tick; draw into a variable and read that")
}

/// The parts of `receiver.name(args)`.
struct Written {
    node: Node,
    receiver: Option<Node>,
    name: Node,
    args: Vec<Node>,
}

impl Scope<'_> {
    fn written(&self, node: &Node) -> Checked<Written> {
        let callee = self.c.first(node)?;
        let (receiver, name) = match callee.kind() {
            Syntax::Field => (callee.first_child(), self.c.last(&callee)?),
            _ => (None, callee),
        };
        let args = node.child(Syntax::Args).iter().flat_map(Node::children).collect();
        Ok(Written { node: node.clone(), receiver, name, args })
    }

    fn callable(&self, name: &Node) -> Checked<Callable> {
        self.c.callable(name).ok_or_else(|| {
            self.c.unknown(name, "function", self.c.names.callables.names(self.c.origin, |_| true))
        })
    }

    pub fn function_call(&mut self, node: &Node) -> Checked<ExprKind> {
        let call = self.written(node)?;
        let (name, span) = (&call.name, self.c.span(node));
        let caller = if let Context::Define(caller) = self.context { Some(caller) } else { None };
        match self.callable(name)? {
            Callable::Function(function) => {
                if function.draws() {
                    self.steady.map_or(Ok(()), |word| Err(may_not_draw(span, word)))?;
                    self.c.draws.drawing.extend(caller);
                }
                Ok(ExprKind::Function(self.builtin(&call, function, function.signature())?.into()))
            }
            Callable::Define(define, params) => {
                self.c.draws.calls.extend(caller.map(|caller| (define, caller)));
                self.c.draws.from_steady_lines.extend(self.steady.map(|word| (define, span, word)));
                Ok(ExprKind::Define(self.own(&call, define, params)?.into()))
            }
            Callable::Goal(_) => Err(self
                .c
                .error(name, format!("`{name}` takes time, so it cannot be called"))
                .with_hint(format!(
                    "`do {name}(…)` waits for it; `pursue {name}(…)` adds it as a stack"
                ))),
            Callable::Procedure(_) | Callable::Command(..) => {
                let error =
                    self.c.error(name, format!("`{name}` changes the world, and reading may not"));
                Err(error.with_hint("call it on a line of its own"))
            }
        }
    }

    /// A call that changes the world, if `node` is one.
    pub fn changing_call(&mut self, node: &Node) -> Checked<Option<Instant>> {
        if node.kind() != Syntax::Call {
            return Ok(None);
        }
        let call = self.written(node)?;
        Ok(match self.callable(&call.name)? {
            Callable::Procedure(procedure) => {
                Some(Instant::Procedure(self.builtin(&call, procedure, procedure.signature())?))
            }
            Callable::Command(command, params) => {
                self.need_receiver(&call)?;
                Some(Instant::Command(self.own(&call, command, params)?))
            }
            _ => None,
        })
    }

    /// The call in a `do` or a `pursue`.
    pub fn goal_call(&mut self, line: &Node) -> Checked<Call> {
        let call = self.written(line)?;
        let name_span = self.c.span(&call.name);
        let end = line.child(Syntax::Args).map_or(name_span.end, |args| self.c.span(&args).end);
        let is_variable = self.local(&call.name).is_some()
            || matches!(self.c.value(&call.name), Some(ExprKind::Global(_)));
        let (callee, args) = match self.c.callable(&call.name) {
            Some(Callable::Goal(callee)) if self.local(&call.name).is_none() => {
                self.count(&call, self.c.program.arity(callee))
                    .map_err(|e| e.with_hint(self.c.usage(callee)))?;
                let params = if let Callee::Action(action) = callee {
                    action.signature().params
                } else {
                    &[]
                };
                (
                    Expr { kind: ExprKind::Constant(callee.into()), span: name_span },
                    self.args(&call, params)?,
                )
            }
            _ if is_variable => (self.expr(&call.name)?, self.args(&call, &[])?),
            _ => return Err(self.c.not_a_goal(&call.name)),
        };
        Ok(Call { callee, args, span: Span { end, ..name_span } })
    }

    /// The arguments of a `goto`.
    pub fn state_args(&mut self, line: &Node, params: usize) -> Checked<Vec<Expr>> {
        let call = self.written(line)?;
        self.count(&call, params..=params)?;
        self.args(&call, &[])
    }

    fn builtin<T>(
        &mut self,
        call: &Written,
        target: T,
        signature: &Signature,
    ) -> Checked<Invocation<T>> {
        let arity = signature.required..=signature.params.len();
        self.count(call, arity).map_err(|error| error.with_hint(format!("write `{signature}`")))?;
        if signature.of_entity {
            self.need_receiver(call)?;
        }
        Ok(Invocation {
            target,
            receiver: self.receiver(call)?,
            args: self.args(call, signature.params)?,
        })
    }

    fn own<T>(&mut self, call: &Written, target: T, params: usize) -> Checked<Invocation<T>> {
        self.count(call, params..=params)?;
        Ok(Invocation { target, receiver: self.receiver(call)?, args: self.args(call, &[])? })
    }

    fn receiver(&mut self, call: &Written) -> Checked<Option<Expr>> {
        call.receiver.as_ref().map(|receiver| self.typed(receiver, Type::Holder)).transpose()
    }

    fn need_receiver(&self, call: &Written) -> Checked<()> {
        if call.receiver.is_none() && !self.has_self() {
            return Err(self.no_self(&call.node, &format!("write `someone.{}(…)`", call.name)));
        }
        Ok(())
    }

    fn args(&mut self, call: &Written, params: &[(&str, Type)]) -> Checked<Vec<Expr>> {
        let types = params.iter().map(|param| param.1).chain(std::iter::repeat(Type::Any));
        call.args.iter().zip(types).map(|(arg, wanted)| self.typed(arg, wanted)).collect()
    }

    fn count(&self, call: &Written, arity: RangeInclusive<usize>) -> Checked<()> {
        match wrong_count(&call.name.to_string(), &arity, call.args.len()) {
            Some(message) => Err(self.c.error(&call.name, message)),
            None => Ok(()),
        }
    }
}

/// What is wrong with giving `name` this many arguments, if anything.
pub fn wrong_count(name: &str, arity: &RangeInclusive<usize>, given: usize) -> Option<String> {
    (!arity.contains(&given)).then(|| {
        let least = if arity.start() == arity.end() {
            String::new()
        } else {
            format!("{} to ", arity.start())
        };
        format!("`{name}` takes {least}{}, not {given}", counted(*arity.end(), "argument"))
    })
}

impl Compiler {
    pub(super) fn not_a_goal(&self, name: &Node) -> Diagnostic {
        if self.callable(name).is_some() {
            let error = self.error(name, format!("`{name}` is not a goal"));
            return error.with_hint(format!("call it by itself, as `{name}(…)`"));
        }
        let goals = self.names.callables.names(self.origin, |it| matches!(it, Callable::Goal(_)));
        self.unknown(name, "goal", goals)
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
