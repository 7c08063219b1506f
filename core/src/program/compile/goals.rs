//! Goals: their plans, states, transitions, boosts and handlers.

use super::names::text;
use super::scope::{Context, Scope, param_nodes};
use super::{Checked, Compiler, lines};
use crate::base::words::counted;
use crate::base::{Id, time};
use crate::program::builtins::Type;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

fn each_goal(c: &mut Compiler, pass: fn(&mut Compiler, GoalId, &Node) -> Checked<()>) {
    let mut ids = (0..).map(GoalId::new);
    c.each(&[Syntax::Goal], |c, node| ids.next().map_or(Ok(()), |id| pass(c, id, node)));
}

fn states(goal: &Node) -> impl Iterator<Item = Node> + use<> {
    lines(goal).filter(|line| line.kind() == Syntax::State)
}

fn is_declaration(line: &Node) -> bool {
    matches!(line.kind(), Syntax::When | Syntax::Boost | Syntax::On | Syntax::Every)
}

/// Gives each goal its parameters and the names of its states, which other code may refer to.
pub fn declare(c: &mut Compiler) {
    each_goal(c, |c, id, node| {
        c.program.goals[id].sections.push(Section::default());
        for state in states(node) {
            let name = c.first(&state)?;
            if c.program.goals[id].state_named(&name.to_string()).is_some() {
                c.report(c.error(&name, format!("this goal already has a state `{name}`")));
            }
            let params = param_nodes(&state).count();
            c.program.goals[id].sections.push(Section {
                name: text(&name),
                params,
                ..Section::default()
            });
        }
        for param in param_nodes(node) {
            let default = default(c, id, &param);
            let (name, default) = (text(&c.first(&param)?), c.check(default).flatten());
            c.program.goals[id].params.push(Param { name, default });
        }
        c.program.goals[id].is_external = node.has("external");
        if let Some(state) = states(node).next().filter(|_| node.has("external")) {
            let error = c.error(&c.first(&state)?, "an external goal has no states");
            return Err(error.with_hint("move them into a goal of their own, and `do` that here"));
        }
        c.program.goals[id].is_conversation = node.has("conversation");
        if node.has("conversation") && !(2..=4).contains(&c.program.goals[id].params.len()) {
            let error = c.error(&c.first(node)?, "a conversation has two to four parts");
            return Err(error.with_hint("name them, as in `conversation chat(a, b)`"));
        }
        Ok(())
    });
}

fn default(c: &mut Compiler, goal: GoalId, param: &Node) -> Checked<Option<Value>> {
    let follows_default = c.program.goals[goal].params.last().is_some_and(|p| p.default.is_some());
    match param.after("=") {
        Some(node) => c.constant(&node, "a plain value", |value| Some(Some(value.clone()))),
        None if follows_default => Err(c.error(param, "parameters with defaults come last")),
        None => Ok(None),
    }
}

pub fn compile(c: &mut Compiler) {
    each_goal(c, |c, id, node| {
        let mut scope = Scope::new(c, Context::Goal);
        scope.goal = Some((id, PLAN));
        scope.params(node);
        let casting = node.after("when").map(|when| scope.steady("when", &when, Scope::condition));
        scope.c.program.goals[id].casting = scope.c.check(casting.transpose()).flatten();
        scope.section(id, PLAN, lines(node).take_while(|line| line.kind() != Syntax::State));
        let prologue = scope.preset_plan_variables(id, node);
        for (state, line) in (1..).zip(states(node)) {
            scope.within(|scope| {
                scope.goal = Some((id, state));
                let first = scope.params(&line).start;
                scope.section(id, state, lines(&line));
                scope.declarations(id, state, &line);
                scope.c.program.goals[id].sections[state].slots = first..scope.locals.len();
            });
        }
        scope.goal = Some((id, PLAN));
        scope.declarations(id, PLAN, node);
        let locals = scope.locals;
        (c.program.goals[id].locals, c.program.goals[id].prologue) = (locals, prologue);
        refuse_stray_statements(c, node)
    });
}

fn refuse_stray_statements(c: &Compiler, goal: &Node) -> Checked<()> {
    let mut after_plan = lines(goal).skip_while(|line| line.kind() != Syntax::State);
    match after_plan.find(|line| line.kind() != Syntax::State && !is_declaration(line)) {
        Some(stray) => Err(c
            .error(&stray, "this line is in no state, so it would never run")
            .with_hint("move it into a state, or above the first one")),
        None => Ok(()),
    }
}

impl Scope<'_> {
    fn section(&mut self, goal: GoalId, index: usize, lines: impl Iterator<Item = Node>) {
        let statements = lines.filter(|line| !is_declaration(line));
        let code = self.apart(Context::Goal, |scope| scope.statements(statements));
        let section = &mut self.c.program.goals[goal].sections[index];
        (section.ops, section.stops) = (code.ops, code.stops);
    }

    /// Gives the length of the prologue: the plain `let`s that the plan starts with.
    fn preset_plan_variables(&mut self, goal: GoalId, node: &Node) -> usize {
        let plan = &self.c.program.goals[goal].sections[PLAN].ops;
        let lets: Vec<_> = lines(node)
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
        for line in lines(node).filter(is_declaration) {
            let result = self.declaration(goal, index, &line);
            self.c.check(result);
        }
    }

    fn declaration(&mut self, goal: GoalId, index: usize, line: &Node) -> Checked<()> {
        match line.kind() {
            Syntax::When => {
                let condition = self.steady("when", &self.c.first(line)?, Self::condition)?;
                let context =
                    std::mem::replace(&mut self.context, Context::Handler { may_leave: true });
                let transition = self.c.last(line).and_then(|last| self.transition(&last));
                self.context = context;
                let when = When { condition, transition: transition?, span: self.c.span(line) };
                self.c.program.goals[goal].sections[index].whens.push(when);
            }
            Syntax::Boost => {
                let boost = self.steady("boost", line, Self::boost)?;
                self.c.program.goals[goal].sections[index].boosts.push(boost);
            }
            _ => {
                let handler = self.handler(line)?;
                self.c.program.goals[goal].sections[index].handlers.push(handler);
            }
        }
        Ok(())
    }

    fn boost(&mut self, line: &Node) -> Checked<Boost> {
        let amount = self.typed(&self.c.first(line)?, Type::Number)?;
        Ok(Boost {
            amount,
            when: line.after("when").map(|when| self.condition(&when)).transpose()?,
        })
    }

    pub fn handler(&mut self, line: &Node) -> Checked<Handler> {
        let (trigger, block) = (self.trigger(line)?, self.c.last(line)?);
        let may_leave = self.goal.is_some() && !matches!(trigger, Trigger::Exit | Trigger::Die);
        let mut params = 0..0;
        let code = self.apart(Context::Handler { may_leave }, |scope| {
            scope.within(|scope| {
                params = scope.params(line);
                scope.block(&block);
            });
        });
        Ok(Handler { trigger, params, ops: code.ops })
    }

    fn trigger(&mut self, line: &Node) -> Checked<Trigger> {
        let head = self.c.first(line)?;
        if line.kind() == Syntax::Every {
            return Ok(Trigger::Every(time::ticks(self.c.positive(&head)?).max(1)));
        }
        let names = || Trigger::EVENTS.iter().map(|event| event.1);
        let event = Trigger::EVENTS.iter().find(|event| event.1 == head.key());
        let &(trigger, name, params, _) = event.ok_or_else(|| {
            let all = format!("the events are: {}", names().collect::<Vec<_>>().join(", "));
            self.c.unknown(&head, "event", names()).or_hint(Some(all))
        })?;
        if param_nodes(line).count() > params.len() {
            let error =
                self.c.error(&head, format!("`{name}` gives {}", counted(params.len(), "value")));
            return Err(error.with_hint(format!("write `on {name}({})`", params.join(", "))));
        }
        Ok(trigger)
    }

    pub fn transition(&mut self, line: &Node) -> Checked<Transition> {
        let may_leave =
            matches!(self.context, Context::Goal | Context::Handler { may_leave: true });
        let Some((goal, section)) = self.goal.filter(|_| may_leave) else {
            let place = match self.context {
                Context::Handler { .. } if self.goal.is_some() => {
                    "cannot be used while the goal is ending"
                }
                _ => "belongs in a goal",
            };
            return Err(self.c.error(line, format!("`{}` {place}", line.operator())));
        };
        let after = self.optional(line, "after", Type::Duration)?;
        let mut value = || line.first_child().map(|value| self.expr(&value)).transpose();
        Ok(match line.kind() {
            Syntax::Finish => Transition::Finish(value()?),
            Syntax::Fail => Transition::Fail(value()?),
            Syntax::Repeat => {
                let has_states = self.c.program.goals[goal].sections.len() > 1;
                if has_states && section == PLAN && self.context == Context::Goal {
                    let error =
                        self.c.error(line, "the plan runs only once, so it cannot `repeat`");
                    return Err(error.with_hint("move the line into a state"));
                }
                Transition::Repeat { after }
            }
            _ => {
                let state = self.c.state(goal, &self.c.first(line)?)?;
                let args =
                    self.state_args(line, self.c.program.goals[goal].sections[state].params)?;
                Transition::Goto { state, args, after }
            }
        })
    }
}
