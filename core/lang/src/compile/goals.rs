//! Goals: their plans, states, transitions, boosts and handlers.

use super::compiler::{Attempt, Bound, Compiler};
use super::names::text;
use super::writer::Writer;
use crate::base::DiagnosticCode::*;
use crate::base::words::counted;
use crate::base::{Id, time};
use crate::program::*;
use crate::syntax::{Node, NodeExt, ParamNode, Syntax, lines_of, states_of};

fn each_goal(c: &mut Compiler, pass: fn(&mut Compiler, GoalId, &Node) -> Attempt<()>) {
    let mut ids = (0..).map(GoalId::new);
    c.each(&[Syntax::Goal], |c, node| ids.next().map_or(Ok(()), |id| pass(c, id, node)));
}

/// Gives each goal its parameters and the names of its states, which other code may refer to.
pub fn declare(c: &mut Compiler) {
    each_goal(c, |c, id, node| {
        c.program.goals[id].sections.push(Section::default());
        for state in states_of(node) {
            let name = c.first(&state)?;
            if c.bind(&name, Bound::State(c.program.goals[id].sections.len())).is_err() {
                c.report(c.error(
                    DeclaredTwice,
                    &name,
                    format!("this goal already has a state `{name}`"),
                ));
            }
            let params = ParamNode::all_of(&state).count();
            c.program.goals[id].sections.push(Section {
                name: text(&name),
                params,
                ..Section::default()
            });
        }
        for param in ParamNode::all_of(node) {
            let default = default(c, id, &param);
            let (name, default) = (text(&c.first(&param.node)?), c.check(default).flatten());
            c.program.goals[id].params.push(Param { name, default });
        }
        c.program.goals[id].is_external = node.has("external");
        if let Some(state) = states_of(node).next().filter(|_| node.has("external")) {
            let error = c.error(Misplaced, &c.first(&state)?, "an external goal has no states");
            return Err(error.with_hint("move them into a goal of their own, and `do` that here"));
        }
        c.program.goals[id].is_conversation = node.has("conversation");
        if node.has("conversation") && !(2..=4).contains(&c.program.goals[id].params.len()) {
            let error =
                c.error(WrongCount, &c.first(node)?, "a conversation has two to four parts");
            return Err(error.with_hint("name them, as in `conversation chat(a, b)`"));
        }
        Ok(())
    });
}

fn default(c: &mut Compiler, goal: GoalId, param: &ParamNode) -> Attempt<Option<Value>> {
    let follows_default = c.program.goals[goal].params.last().is_some_and(|p| p.default.is_some());
    match &param.default {
        Some(node) => c.constant(node, "a plain value", |value| Some(Some(value.clone()))),
        None if follows_default => {
            Err(c.error(Misplaced, &param.node, "parameters with defaults come last"))
        }
        None => Ok(None),
    }
}

pub fn compile(c: &mut Compiler) {
    each_goal(c, |c, id, node| {
        let mut writer = Writer::new(c);
        writer.goal = Some((id, PLAN));
        writer.params(node);
        let casting = writer.optional(node, "when");
        writer.c.program.goals[id].casting = writer.c.check(casting).flatten();
        writer.section(id, PLAN, lines_of(node).take_while(|line| line.kind() != Syntax::State));
        let prologue = writer.preset_plan_variables(id, node);
        for (state, line) in (1..).zip(states_of(node)) {
            writer.goal = Some((id, state));
            let first = writer.params(&line).start;
            writer.section(id, state, lines_of(&line));
            writer.declarations(id, state, &line);
            writer.c.program.goals[id].sections[state].slots = first..writer.locals.len();
        }
        writer.goal = Some((id, PLAN));
        writer.declarations(id, PLAN, node);
        let locals = writer.locals;
        (c.program.goals[id].locals, c.program.goals[id].prologue) = (locals, prologue);
        refuse_stray_statements(c, node)
    });
}

fn refuse_stray_statements(c: &Compiler, goal: &Node) -> Attempt<()> {
    let mut after_plan = lines_of(goal).skip_while(|line| line.kind() != Syntax::State);
    match after_plan.find(|line| line.kind() != Syntax::State && !line.kind().is_standing()) {
        Some(stray) => Err(c
            .error(Misplaced, &stray, "this line is in no state, so it would never run")
            .with_hint("move it into a state, or above the first one")),
        None => Ok(()),
    }
}

impl Writer<'_> {
    fn section(&mut self, goal: GoalId, index: usize, lines: impl Iterator<Item = Node>) {
        let statements = lines.filter(|line| !line.kind().is_standing());
        let code = self.apart(|writer| writer.statements(statements));
        let section = &mut self.c.program.goals[goal].sections[index];
        (section.ops, section.stops) = (code.ops, code.stops);
    }

    /// Gives the length of the prologue: the plain `let`s that the plan starts with.
    fn preset_plan_variables(&mut self, goal: GoalId, node: &Node) -> usize {
        let plan = &self.c.program.goals[goal].sections[PLAN].ops;
        let lets: Vec<_> = lines_of(node)
            .filter(|line| line.kind() == Syntax::Let)
            .map(|line| self.c.span(&line))
            .collect();
        let plain_let = |op: &'_ Op| match &op.kind {
            OpKind::Instant(
                Instant::Evaluate(value),
                Some(Target { variable: Variable::Local(slot), .. }),
            ) if lets.binary_search(&op.span).is_ok() => Some((*slot, value.constant().cloned())),
            _ => None,
        };
        for (slot, constant) in plan.iter().filter_map(plain_let) {
            self.locals[slot].preset = constant.unwrap_or(Value::Unset);
        }
        plan.iter().map_while(plain_let).count()
    }

    fn declarations(&mut self, goal: GoalId, index: usize, node: &Node) {
        for line in lines_of(node).filter(|line| line.kind().is_standing()) {
            let result = self.declaration(goal, index, &line);
            self.c.check(result);
        }
    }

    fn declaration(&mut self, goal: GoalId, index: usize, line: &Node) -> Attempt<()> {
        match line.kind() {
            Syntax::When => {
                self.note_variables(line);
                let (condition, last) = (self.expr(&self.c.first(line)?)?, self.c.last(line)?);
                let when = When {
                    condition,
                    transition: self.transition(&last)?,
                    span: self.c.span(line),
                };
                self.c.program.goals[goal].sections[index].whens.push(when);
            }
            Syntax::Boost => {
                let boost = Boost {
                    amount: self.expr(&self.c.first(line)?)?,
                    when: self.optional(line, "when")?,
                };
                self.c.program.goals[goal].sections[index].boosts.push(boost);
            }
            Syntax::Meanwhile => {
                let call = self.goal_call(line)?;
                self.c.program.goals[goal].sections[index].meanwhiles.push(call);
                self.c.program.goals[goal].has_meanwhile = true;
            }
            Syntax::Cooldown => {
                self.refuse_misplaced(line)?;
                let lasting = self.expr(&self.c.first(line)?)?;
                if self.c.program.goals[goal].cooldown.replace(lasting).is_some() {
                    return Err(self.c.error(
                        DeclaredTwice,
                        line,
                        "this goal already has a cooldown",
                    ));
                }
            }
            _ => {
                let handler = self.handler(line)?;
                self.c.program.goals[goal].sections[index].handlers.push(handler);
            }
        }
        Ok(())
    }

    pub fn handler(&mut self, line: &Node) -> Attempt<Handler> {
        let (trigger, block) = (self.trigger(line)?, self.c.last(line)?);
        let params = self.params(line);
        let code = self.apart(|writer| writer.block(&block));
        Ok(Handler { span: self.c.span(line), trigger, params, ops: code.ops })
    }

    fn trigger(&mut self, line: &Node) -> Attempt<Trigger> {
        let head = self.c.first(line)?;
        if line.kind() == Syntax::Every {
            return Ok(Trigger::Every(time::ticks(self.c.positive(&head)?).max(1)));
        }
        let event =
            self.c.event(&head).zip(self.c.checked.symbol(&head).and_then(|it| it.signature()));
        let (trigger, signature) = event.ok_or_else(|| {
            let names = Vec::from_iter(Trigger::EVENTS.iter().map(|event| event.1.name));
            let all = format!("the events are: {}", names.join(", "));
            self.c.unknown_among(&head, "event", &names).or_hint(Some(all))
        })?;
        if ParamNode::all_of(line).count() > signature.params.len() {
            let message =
                format!("`{}` gives {}", signature.name, counted(signature.params.len(), "value"));
            return Err(self
                .c
                .error(WrongCount, &head, message)
                .with_hint(format!("write `on {signature}`")));
        }
        Ok(trigger)
    }

    pub fn transition(&mut self, line: &Node) -> Attempt<Transition> {
        let (goal, _) =
            self.goal.ok_or_else(|| self.c.error(Misplaced, line, "this belongs in a goal"))?;
        let after = self.optional(line, "after")?;
        let mut value = || line.first_child().map(|value| self.expr(&value)).transpose();
        Ok(match line.kind() {
            Syntax::Finish => Transition::Finish(value()?),
            Syntax::Fail => Transition::Fail(value()?),
            Syntax::Repeat => Transition::Repeat { after },
            _ => {
                let state = self.c.state(goal, &self.c.first(line)?)?;
                let args =
                    self.state_args(line, self.c.program.goals[goal].sections[state].params)?;
                Transition::Goto { state, args, after }
            }
        })
    }
}
