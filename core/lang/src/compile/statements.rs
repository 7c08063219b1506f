//! Statements, and the jumps that `if`, `while`, `for` and `else` become.

use super::compiler::Attempt;
use super::writer::{Loop, Writer};
use crate::base::DiagnosticCode::*;
use crate::base::{Diagnostic, Span};
use crate::program::*;
use crate::syntax::{LineNode, Node, NodeExt, Syntax};

impl Writer<'_> {
    pub fn block(&mut self, block: &Node) {
        self.statements(block.children());
    }

    /// A mistake in one line does not stop the others.
    pub fn statements(&mut self, lines: impl Iterator<Item = Node>) {
        for (index, line) in lines.enumerate() {
            let result = self.at(index, |writer| writer.statement(&line));
            self.c.check(result);
        }
    }

    fn at<T>(&mut self, index: usize, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(index);
        let result = compile(self);
        self.path.pop();
        result
    }

    fn statement(&mut self, line: &Node) -> Attempt<()> {
        self.refuse_misplaced(line)?;
        self.note_variables(line);
        let kind = match line.kind() {
            Syntax::Let => return self.let_(line),
            Syntax::Assign => return self.assign(line),
            Syntax::If => return self.if_(line),
            Syntax::While => return self.while_(line),
            Syntax::For => return self.for_(line),
            Syntax::Break => return self.break_(line),
            Syntax::Continue => OpKind::Break(self.code.loops.last().map_or(0, |inner| inner.head)),
            Syntax::Do => return self.do_(line).map(|_| ()),
            Syntax::Says => OpKind::Step(Step::Do(self.line_of_dialogue(line)?.into())),
            Syntax::Wait => OpKind::Step(Step::Wait(self.expr(&self.c.first(line)?)?)),
            Syntax::Sleep => OpKind::Step(Step::Sleep(self.expr(&self.c.first(line)?)?)),
            Syntax::Goto | Syntax::Repeat | Syntax::Finish | Syntax::Fail => {
                OpKind::Step(Step::Go(self.transition(line)?))
            }
            Syntax::Run
            | Syntax::Skip
            | Syntax::Restart
            | Syntax::Expect
            | Syntax::ExpectWay
            | Syntax::Allow => OpKind::Trial(self.trial(line)?),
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
            OpKind::Jump(to)
            | OpKind::Break(to)
            | OpKind::JumpUnless(_, to)
            | OpKind::NextFor { end: to, .. } => {
                *to = here;
            }
            OpKind::Step(Step::Do(step)) => step.past_else = Some(here),
            _ => {}
        }
    }

    /// Reports a mistake in the head of a statement, and lets its block be checked all the same.
    fn despite(&mut self, head: Attempt<Expr>) -> Expr {
        let stand_in = Expr { kind: ExprKind::Running, span: Span::default() };
        self.c.check(head).unwrap_or(stand_in)
    }

    fn let_(&mut self, line: &Node) -> Attempt<()> {
        let op = self.source(&self.c.last(line)?, self.c.span(line));
        let slot = self.declare(&self.c.first(line)?)?;
        self.keep(op?, Target { variable: Variable::Local(slot), indices: Vec::new() });
        Ok(())
    }

    fn assign(&mut self, line: &Node) -> Attempt<()> {
        let (left, right, span) = (self.c.first(line)?, self.c.last(line)?, self.c.span(line));
        let target = self.target(&left)?;
        let op = if line.has("=") {
            self.source(&right, span)?
        } else {
            let operator = if line.has("+=") { Operator::Add } else { Operator::Subtract };
            let sides = [self.expr(&left)?, self.expr(&right)?];
            let value = Expr { kind: ExprKind::Binary(operator, Box::new(sides)), span };
            self.emit(OpKind::Instant(Instant::Evaluate(value), None), span)
        };
        self.keep(op, target);
        Ok(())
    }

    /// Writes the op for what follows a `=`.
    fn source(&mut self, node: &Node, span: Span) -> Attempt<usize> {
        let instant = match (node.kind(), self.changing_call(node)?) {
            (Syntax::Do, _) => return self.refuse_misplaced(node).and_then(|()| self.do_(node)),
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

    fn test_and_jump(&mut self, line: &Node) -> Attempt<usize> {
        let condition = self.expr(&self.c.first(line)?);
        let condition = self.despite(condition);
        let span = condition.span;
        Ok(self.emit(OpKind::JumpUnless(condition, 0), span))
    }

    fn if_(&mut self, line: &Node) -> Attempt<()> {
        let test = self.test_and_jump(line)?;
        line.child(Syntax::Block).inspect(|then| self.at(0, |writer| writer.block(then)));
        let Some(otherwise) = line.after("else") else {
            self.land(test);
            return Ok(());
        };
        let skip = self.emit(OpKind::Jump(0), self.c.span(line));
        self.land(test);
        self.at(1, |writer| match otherwise.kind() {
            Syntax::If => writer.statements(std::iter::once(otherwise)),
            _ => writer.block(&otherwise),
        });
        self.land(skip);
        Ok(())
    }

    fn while_(&mut self, line: &Node) -> Attempt<()> {
        let test = self.test_and_jump(line)?;
        let has_break = self.loop_body(line, test, None)?;
        let ops = &self.code.ops[test..];
        let is_forever = matches!(&ops[0].kind, OpKind::JumpUnless(when, _) if when.constant() == Some(&true.into()));
        if is_forever
            && !has_break
            && !ops.iter().any(|op| matches!(op.kind, OpKind::Step(_) | OpKind::Trial(_)))
        {
            let warning = Diagnostic::warning(
                EndlessLoop,
                ops[0].span,
                "this loop never ends and lets no time pass",
            );
            self.c.report(warning.with_hint("put a `wait`, `do` or `break` in it"));
        }
        Ok(())
    }

    fn for_(&mut self, line: &Node) -> Attempt<()> {
        let (name, over) = (self.c.first(line)?, self.expr(&self.c.part(line, "in")?));
        let over = self.despite(over);
        let span = over.span;
        let (items, item) = self.at(0, |writer| {
            let items = writer.reserve(line, "", "#items", false);
            writer.reserve(line, "", "#next", false);
            writer.declare(&name).map(|item| (items, item))
        })?;
        self.emit(OpKind::BeginFor(over, items), span);
        let next = self.emit(OpKind::NextFor { items, item, end: 0 }, span);
        self.loop_body(line, next, Some((items, item))).map(|_| ())
    }

    /// Compiles a loop's block, which goes back to `head`. Says whether it has a `break`.
    fn loop_body(
        &mut self,
        line: &Node,
        head: usize,
        slots: Option<(Slot, Slot)>,
    ) -> Attempt<bool> {
        self.code.loops.push(Loop { head, breaks: Vec::new(), slots });
        self.at(0, |writer| writer.c.last(line).map(|block| writer.block(&block)))?;
        self.emit(OpKind::Jump(head), self.code.ops[head].span);
        let breaks = self.code.loops.pop().map(|done| done.breaks).unwrap_or_default();
        breaks.iter().chain([&head]).for_each(|&op| self.land(op));
        Ok(!breaks.is_empty())
    }

    fn break_(&mut self, line: &Node) -> Attempt<()> {
        let jump = self.emit(OpKind::Break(0), self.c.span(line));
        self.code.loops.last_mut().into_iter().for_each(|inner| inner.breaks.push(jump));
        Ok(())
    }

    fn do_(&mut self, line: &Node) -> Attempt<usize> {
        let call = self.goal_call(line)?;
        let priority = self.optional(line, "priority")?;
        let must_finish = line.has("within");
        if must_finish && line.has("for") {
            let error = self.c.error(
                Contradiction,
                &self.c.part(line, "within")?,
                "a step has one time limit",
            );
            return Err(error.with_hint(
                "running out of time is a success with `for`, and a failure with `within`",
            ));
        }
        let limit = self.optional(line, if must_finish { "within" } else { "for" })?;
        let span = Span { end: call.span.end, ..self.c.span(line) };
        let step = Do { call, priority, limit, must_finish, into: None, past_else: None };
        let op = self.emit(OpKind::Step(Step::Do(step.into())), span);
        if let Some(otherwise) = line.after("else") {
            self.at(0, |writer| writer.block(&otherwise));
            self.land(op);
        }
        Ok(op)
    }

    /// `a says "…"` is `do speak_line(a, "…")`, whatever else the scenario calls by that name.
    fn line_of_dialogue(&mut self, line: &Node) -> Attempt<Do> {
        let (span, goal) = (self.c.span(line), self.c.program.library_goal("speak_line"));
        let goal =
            goal.ok_or_else(|| self.c.error(UnknownName, line, "the library has no `speak_line`"))?;
        let callee = Expr { kind: ExprKind::Constant(Callee::Goal(goal).into()), span };
        let args = vec![self.expr(&self.c.first(line)?)?, self.expr(&self.c.last(line)?)?];
        Ok(Do {
            call: Call { callee, args, span },
            priority: None,
            limit: None,
            must_finish: false,
            into: None,
            past_else: None,
        })
    }

    pub fn refuse_misplaced(&self, line: &Node) -> Attempt<()> {
        let refusal = LineNode::cast(line).and_then(|it| self.c.checked.scope(line).refusal(&it));
        refusal.map_or(Ok(()), Err)
    }

    fn instant(&mut self, line: &Node) -> Attempt<Instant> {
        let first = self.c.first(line)?;
        Ok(match line.kind() {
            Syntax::Pursue => self.pursue(line)?,
            Syntax::Drop => Instant::Drop(self.expr(&first).map_err(|error| {
                error.or_hint(Some("`drop g` ends a goal; `do put_down(x)` drops an item".into()))
            })?),
            Syntax::Say => Instant::Say {
                text: self.expr(&first)?,
                to: self.optional(line, "to")?,
                with: self.optional(line, "with")?,
            },
            Syntax::Note => Instant::Note(self.expr(&first)?),
            Syntax::Noise => Instant::Noise {
                what: self.expr(&first)?,
                at: self.optional(line, "at")?,
                range: self.expr(&self.c.part(line, "range")?)?,
            },
            Syntax::Spawn => Instant::Spawn(self.placing(line)?),
            Syntax::Place => Instant::Place(self.placing(line)?),
            Syntax::Remove => Instant::Remove(self.expr(&first)?),
            Syntax::Tell => {
                let (who, block) = (self.expr(&first), self.c.last(line)?);
                let ops = self.apart(|writer| writer.block(&block)).ops;
                Instant::Tell(who?, ops)
            }
            _ => return self.call_statement(&first),
        })
    }

    fn call_statement(&mut self, node: &Node) -> Attempt<Instant> {
        if let Some(call) = self.changing_call(node)? {
            return Ok(call);
        }
        let hint = match self.expr(node)?.kind {
            ExprKind::Binary(Operator::Equal, _) => "`=` assigns, and `expect` tests".into(),
            ExprKind::Constant(Value::Goal(_)) => format!("write `do {node}()`"),
            _ => "keep it with `let`, or test it with `if`".to_owned(),
        };
        Err(self
            .c
            .error(UnusedValue, node, "this works out a value and does nothing with it")
            .with_hint(hint))
    }

    fn pursue(&mut self, line: &Node) -> Attempt<Instant> {
        if line.has("while") {
            let error = self.c.error(
                Misplaced,
                line,
                "`pursue … while` belongs in the body of a kind or actor",
            );
            return Err(error.with_hint("here, give the goal a line such as `when not … finish`"));
        }
        let (call, priority) = (self.goal_call(line)?, self.optional(line, "priority")?);
        Ok(Instant::Pursue { call, priority, instead: line.has("instead") })
    }

    fn placing(&mut self, line: &Node) -> Attempt<Placing> {
        Ok(Placing {
            what: self.expr(&self.c.first(line)?)?,
            at: self.expr(&self.c.part(line, "at")?)?,
            facing: self.optional(line, "facing")?,
        })
    }
}
