//! Statements, and the jumps that `if`, `while`, `for` and `else` become.

use super::Checked;
use super::scope::{Context, Loop, Scope};
use crate::base::{Diagnostic, Span};
use crate::program::builtins::Type;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

impl Scope<'_> {
    pub fn block(&mut self, block: &Node) {
        self.within(|scope| scope.statements(block.children()));
    }

    /// Compiles lines whose variables stay in view. A mistake in one does not stop the others.
    pub fn statements(&mut self, lines: impl Iterator<Item = Node>) {
        for (index, line) in lines.enumerate() {
            let result = self.at(index, |scope| scope.statement(&line));
            self.c.check(result);
        }
    }

    fn at<T>(&mut self, index: usize, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(index);
        let result = compile(self);
        self.path.pop();
        result
    }

    fn statement(&mut self, line: &Node) -> Checked<()> {
        let kind = match line.kind() {
            Syntax::Let => return self.let_(line),
            Syntax::Assign => return self.assign(line),
            Syntax::If => return self.if_(line),
            Syntax::While => return self.while_(line),
            Syntax::For => return self.for_(line),
            Syntax::Break => return self.break_(line),
            Syntax::Do => return self.do_(line).map(|_| ()),
            Syntax::Says => OpKind::Step(Step::Do(self.line_of_dialogue(line)?.into())),
            Syntax::Wait => OpKind::Step(Step::Wait(self.duration_of_step(line)?)),
            Syntax::Sleep => OpKind::Step(Step::Sleep(self.duration_of_step(line)?)),
            Syntax::Goto | Syntax::Repeat | Syntax::Finish | Syntax::Fail => {
                OpKind::Step(Step::Go(self.transition(line)?))
            }
            Syntax::Run | Syntax::Skip | Syntax::Restart | Syntax::Expect => {
                OpKind::Trial(self.trial(line)?)
            }
            Syntax::State
            | Syntax::When
            | Syntax::Boost
            | Syntax::On
            | Syntax::Every
            | Syntax::Seeds => {
                return Err(self.misplaced(line));
            }
            _ => OpKind::Instant(self.instant(line)?, None),
        };
        self.emit(kind, self.c.span(line));
        Ok(())
    }

    fn emit(&mut self, kind: OpKind, span: Span) -> usize {
        let op = self.code.ops.len();
        if let OpKind::Step(_) = kind {
            let in_loop = self.code.loops.last().and_then(|inner| inner.slots);
            self.code.stops.push(Stop { op, path: self.path_text().into(), in_loop });
        }
        self.code.ops.push(Op { kind, span });
        op
    }

    /// Points an earlier op's jump at the next op to be written.
    fn land(&mut self, op: usize) {
        let here = self.code.ops.len();
        match &mut self.code.ops[op].kind {
            OpKind::Jump(to) | OpKind::JumpUnless(_, to) | OpKind::NextFor { end: to, .. } => {
                *to = here;
            }
            OpKind::Step(Step::Do(step)) => step.past_else = Some(here),
            _ => {}
        }
    }

    /// Reports a mistake in the head of a statement, and lets its block be checked all the same.
    fn despite(&mut self, head: Checked<Expr>) -> Expr {
        let stand_in = Expr { kind: ExprKind::Running, span: Span::default() };
        self.c.check(head).unwrap_or(stand_in)
    }

    fn let_(&mut self, line: &Node) -> Checked<()> {
        let op = self.source(&self.c.last(line)?, self.c.span(line));
        let slot = self.declare(&self.c.first(line)?.to_string());
        self.keep(op?, Target { variable: Variable::Local(slot), indices: Vec::new() });
        Ok(())
    }

    fn assign(&mut self, line: &Node) -> Checked<()> {
        let (left, right, span) = (self.c.first(line)?, self.c.last(line)?, self.c.span(line));
        let target = self.target(&left)?;
        let op = if line.has("=") {
            self.source(&right, span)?
        } else {
            let operator = if line.has("+=") { Operator::Add } else { Operator::Subtract };
            let sides = [
                self.steady(if line.has("+=") { "+=" } else { "-=" }, &left, Self::expr)?,
                self.expr(&right)?,
            ];
            let value = Expr { kind: ExprKind::Binary(operator, Box::new(sides)), span };
            self.emit(OpKind::Instant(Instant::Evaluate(value), None), span)
        };
        self.keep(op, target);
        Ok(())
    }

    /// Writes the op for what follows a `=`.
    fn source(&mut self, node: &Node, span: Span) -> Checked<usize> {
        let instant = match (node.kind(), self.changing_call(node)?) {
            (Syntax::Do, _) => return self.do_(node),
            (Syntax::Spawn, _) => self.instant(node)?,
            (_, Some(call)) => call,
            (_, None) => Instant::Evaluate(self.expr(node)?),
        };
        Ok(self.emit(OpKind::Instant(instant, None), span))
    }

    fn keep(&mut self, op: usize, target: Target) {
        match &mut self.code.ops[op].kind {
            OpKind::Instant(_, into) => *into = Some(target),
            OpKind::Step(Step::Do(step)) => step.into = Some(target),
            _ => {}
        }
    }

    fn test_and_jump(&mut self, line: &Node) -> Checked<usize> {
        let condition = self.condition(&self.c.first(line)?);
        let condition = self.despite(condition);
        let span = condition.span;
        Ok(self.emit(OpKind::JumpUnless(condition, 0), span))
    }

    fn if_(&mut self, line: &Node) -> Checked<()> {
        let test = self.test_and_jump(line)?;
        line.child(Syntax::Block).inspect(|then| self.at(0, |scope| scope.block(then)));
        let Some(otherwise) = line.after("else") else {
            self.land(test);
            return Ok(());
        };
        let skip = self.emit(OpKind::Jump(0), self.c.span(line));
        self.land(test);
        self.at(1, |scope| match otherwise.kind() {
            Syntax::If => scope.statements(std::iter::once(otherwise)),
            _ => scope.block(&otherwise),
        });
        self.land(skip);
        Ok(())
    }

    fn while_(&mut self, line: &Node) -> Checked<()> {
        let test = self.test_and_jump(line)?;
        let has_break = self.loop_body(line, test, None)?;
        let ops = &self.code.ops[test..];
        let is_forever = matches!(&ops[0].kind, OpKind::JumpUnless(when, _) if when.constant() == Some(&true.into()));
        if is_forever
            && !has_break
            && !ops.iter().any(|op| matches!(op.kind, OpKind::Step(_) | OpKind::Trial(_)))
        {
            let warning =
                Diagnostic::warning(ops[0].span, "this loop never ends and lets no time pass");
            self.c.report(warning.with_hint("put a `wait`, `do` or `break` in it"));
        }
        Ok(())
    }

    fn for_(&mut self, line: &Node) -> Checked<()> {
        let (name, over) = (self.c.first(line)?, self.expr(&self.c.part(line, "in")?));
        let over = self.despite(over);
        let span = over.span;
        self.within(|scope| {
            let (items, item) = scope.at(0, |scope| {
                let items = scope.reserve("", "#items");
                scope.reserve("", "#next");
                (items, scope.declare(&name.to_string()))
            });
            scope.emit(OpKind::BeginFor(over, items), span);
            let next = scope.emit(OpKind::NextFor { items, item, end: 0 }, span);
            scope.loop_body(line, next, Some((items, item))).map(|_| ())
        })
    }

    /// Compiles a loop's block, which goes back to `head`. Says whether it has a `break`.
    fn loop_body(
        &mut self,
        line: &Node,
        head: usize,
        slots: Option<(Slot, Slot)>,
    ) -> Checked<bool> {
        self.code.loops.push(Loop { breaks: Vec::new(), slots });
        self.at(0, |scope| scope.c.last(line).map(|block| scope.block(&block)))?;
        self.emit(OpKind::Jump(head), self.code.ops[head].span);
        let breaks = self.code.loops.pop().map(|done| done.breaks).unwrap_or_default();
        breaks.iter().chain([&head]).for_each(|&op| self.land(op));
        Ok(!breaks.is_empty())
    }

    fn break_(&mut self, line: &Node) -> Checked<()> {
        let jump = self.emit(OpKind::Jump(0), self.c.span(line));
        match self.code.loops.last_mut() {
            Some(inner) => inner.breaks.push(jump),
            None => return Err(self.c.error(line, "there is no loop here to `break` out of")),
        }
        Ok(())
    }

    fn do_(&mut self, line: &Node) -> Checked<usize> {
        self.allow_time(line)?;
        let call = self.goal_call(line)?;
        let priority = self.optional(line, "priority", Type::Number)?;
        let limit = self.optional(line, "for", Type::Duration)?;
        let span = Span { end: call.span.end, ..self.c.span(line) };
        let step = Do { call, priority, limit, into: None, past_else: None };
        let op = self.emit(OpKind::Step(Step::Do(step.into())), span);
        if let Some(otherwise) = line.after("else") {
            self.at(0, |scope| scope.block(&otherwise));
            self.land(op);
        }
        Ok(op)
    }

    /// `a says "…"` is `do speak_line(a, "…")`, whatever else the scenario calls by that name.
    fn line_of_dialogue(&mut self, line: &Node) -> Checked<Do> {
        self.allow_time(line)?;
        let (span, goal) = (self.c.span(line), self.c.program.library_goal("speak_line"));
        let goal = goal.ok_or_else(|| self.c.error(line, "the library has no `speak_line`"))?;
        let callee = Expr { kind: ExprKind::Constant(Callee::Goal(goal).into()), span };
        let args = vec![
            self.typed(&self.c.first(line)?, Type::Entity)?,
            self.typed(&self.c.last(line)?, Type::Text)?,
        ];
        Ok(Do {
            call: Call { callee, args, span },
            priority: None,
            limit: None,
            into: None,
            past_else: None,
        })
    }

    fn duration_of_step(&mut self, line: &Node) -> Checked<Expr> {
        self.allow_time(line)?;
        self.typed(&self.c.first(line)?, Type::Duration)
    }

    fn allow_time(&self, line: &Node) -> Checked<()> {
        let (place, hint) = match self.context {
            Context::Goal => return Ok(()),
            Context::Test => {
                ("a test", "`run 2s` lets time pass; `as x { pursue … }` gives x a goal")
            }
            Context::Command => ("a command", "`pursue` a goal that does it"),
            Context::Tell => ("a `tell` or `as` block", "`pursue` a goal that does it"),
            _ => ("a handler", "`pursue` a goal that does it"),
        };
        let message = format!("`{}` takes time, so it cannot be in {place}", line.operator());
        Err(self.c.error(line, message).with_hint(hint))
    }

    fn misplaced(&self, line: &Node) -> Diagnostic {
        let place = match line.kind() {
            Syntax::Seeds => "a test",
            Syntax::State => "a goal",
            _ => "a goal or a state",
        };
        let span = self.c.span(line);
        let word = Span { end: span.start + line.operator().len() as u32, ..span };
        Diagnostic::error(word, format!("`{}` belongs directly in {place}", line.operator()))
    }

    fn instant(&mut self, line: &Node) -> Checked<Instant> {
        let first = self.c.first(line)?;
        if matches!(line.kind(), Syntax::Pursue | Syntax::Drop | Syntax::Say) && !self.has_self() {
            return Err(self.no_self(line, "say who does it"));
        }
        Ok(match line.kind() {
            Syntax::Pursue => self.pursue(line)?,
            Syntax::Drop => Instant::Drop(self.typed(&first, Type::Goal).map_err(|error| {
                error.or_hint(Some("`drop g` ends a goal; `do put_down(x)` drops an item".into()))
            })?),
            Syntax::Say => Instant::Say {
                text: self.expr(&first)?,
                to: self.optional(line, "to", Type::Entity)?,
                with: self.optional(line, "with", Type::Any)?,
            },
            Syntax::Note => Instant::Note(self.expr(&first)?),
            Syntax::Noise => Instant::Noise {
                what: self.expr(&first)?,
                at: self.optional(line, "at", Type::Place)?,
                range: self.typed(&self.c.part(line, "range")?, Type::Number)?,
            },
            Syntax::Spawn => Instant::Spawn(self.placing(line, Type::Class)?),
            Syntax::Place => Instant::Place(self.placing(line, Type::Entity)?),
            Syntax::Remove => Instant::Remove(self.typed(&first, Type::Entity)?),
            Syntax::Tell => {
                let (who, block) = (self.typed(&first, Type::Entity), self.c.last(line)?);
                let ops = self.apart(Context::Tell, |scope| scope.block(&block)).ops;
                Instant::Tell(who?, ops)
            }
            _ => return self.call_statement(&first),
        })
    }

    fn call_statement(&mut self, node: &Node) -> Checked<Instant> {
        if let Some(call) = self.changing_call(node)? {
            return Ok(call);
        }
        let hint = match self.expr(node)?.kind {
            ExprKind::Binary(Operator::Equal, _) => "`=` assigns, and `expect` tests".into(),
            ExprKind::Constant(Value::Goal(_)) => format!("write `do {node}()`"),
            _ => "keep it with `let`, or test it with `if`".to_owned(),
        };
        Err(self.c.error(node, "this works out a value and does nothing with it").with_hint(hint))
    }

    fn pursue(&mut self, line: &Node) -> Checked<Instant> {
        if line.has("while") {
            let error =
                self.c.error(line, "`pursue … while` belongs in the body of a kind or actor");
            return Err(error.with_hint("here, give the goal a line such as `when not … finish`"));
        }
        let (call, priority) =
            (self.goal_call(line)?, self.optional(line, "priority", Type::Number)?);
        Ok(Instant::Pursue { call, priority, instead: line.has("instead") })
    }

    fn placing(&mut self, line: &Node, what: Type) -> Checked<Placing> {
        Ok(Placing {
            what: self.typed(&self.c.first(line)?, what)?,
            at: self.typed(&self.c.part(line, "at")?, Type::Place)?,
            facing: self.optional(line, "facing", Type::Number)?,
        })
    }
}
