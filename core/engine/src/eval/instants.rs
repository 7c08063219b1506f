//! The statements that take no time.

use super::{Eval, Running, Scope, Stage, entity, fault};
use crate::world::{Cause, Expected, Happening, Pursuer, Reason, Sound, SoundKind};
use glassmind_lang::base::{EntityId, Point, Text};
use glassmind_lang::program::Type;
use glassmind_lang::program::{Callee, CommandId, Expr, Instant, Op, Placing, Value};

impl Stage<'_> {
    pub(super) fn instant(&mut self, instant: &Instant, running: &mut Running) -> Eval<Value> {
        let (reader, scope) = (self.reader(), running.scope());
        let eval = |expr: &Expr| reader.eval(expr, &scope);
        let optional = |expr: &Option<Expr>| expr.as_ref().map_or(Ok(Value::None), eval);
        let words = |expr: &Expr| -> Eval<Text> {
            let value = eval(expr)?;
            reader.spend(10 * value.weight())?;
            Ok(reader.describe().plain(&value).into())
        };
        let me = || scope.me.map_or_else(|| fault(Cause::NoSelf), Ok);
        match instant {
            Instant::Evaluate(expr) => return eval(expr),
            Instant::Procedure(call) => {
                let (of, args) = reader.checked_args(call, call.target.signature(), &scope)?;
                return self.builtins.perform(self, call.target, of.as_ref(), &args);
            }
            Instant::Command(call) => {
                let actor = entity(&reader.receiver(call, &scope)?.unwrap_or_default())?;
                let args = reader.args(&call.args, &scope)?;
                self.command(call.target, actor, &args)?;
            }
            Instant::Pursue { call, priority, instead } => {
                let (actor, (callee, args)) = (me()?, reader.call(call, &scope)?);
                let priority =
                    priority.as_ref().map_or(Ok(0.0), |expr| reader.number(expr, &scope))?;
                if *instead {
                    self.drop_rooted_at(actor, callee);
                }
                self.pursue(
                    actor,
                    callee,
                    args,
                    priority,
                    Reason::Pursued(Pursuer::Line(call.span)),
                )?;
            }
            Instant::Drop(goal) => match eval(goal)? {
                Value::Goal(callee) => self.drop_rooted_at(me()?, callee),
                other => return Err(reader.wrong_type(goal, Type::Goal, &other)),
            },
            Instant::Say { text, to, with } => {
                let to = Some(optional(to)?).filter(|to| *to != Value::None);
                let to = to.as_ref().map(entity).transpose()?;
                let (text, kind) =
                    (words(text)?, SoundKind::Speech { to, value: optional(with)?, purport: None });
                self.make_sound(Sound {
                    from: scope.me,
                    at: reader.entity(me()?).position,
                    text,
                    kind,
                })?;
            }
            Instant::Noise { what, at, range } => {
                let at =
                    reader.point(&at.as_ref().map_or_else(|| me().map(Value::Entity), eval)?)?;
                let kind = SoundKind::Noise { range: reader.number(range, &scope)? };
                self.make_sound(Sound { from: scope.me, at, text: words(what)?, kind })?;
            }
            Instant::Note(text) => self.emit(scope.me, Happening::Noted(words(text)?)),
            Instant::Spawn(placing) => {
                return match self.placing(placing, &scope)? {
                    (Value::Kind(kind), at, facing) => {
                        self.spawn(kind, at, facing.unwrap_or(0.0)).map(Value::from)
                    }
                    (other, ..) => Err(reader.wrong_type(&placing.what, Expected::Kind, &other)),
                };
            }
            Instant::Place(placing) => {
                let (what, at, facing) = self.placing(placing, &scope)?;
                self.place(reader.present(&what)?, at, facing)?;
            }
            Instant::Remove(what) => self.remove(entity(&eval(what)?)?),
            Instant::Tell(who, ops) => {
                self.tell(reader.known(entity(&eval(who)?)?)?.id, ops, running)?;
            }
        }
        Ok(Value::None)
    }

    fn drop_rooted_at(&mut self, actor: EntityId, callee: Callee) {
        self.drop_stacks(actor, |stack| stack.root == callee && stack.companion().is_none());
    }

    fn placing(&self, placing: &Placing, scope: &Scope) -> Eval<(Value, Point, Option<f64>)> {
        let reader = self.reader();
        let what = reader.eval(&placing.what, scope)?;
        let at = reader.point(&reader.eval(&placing.at, scope)?)?;
        Ok((
            what,
            at,
            placing.facing.as_ref().map(|facing| reader.number(facing, scope)).transpose()?,
        ))
    }

    fn tell(&mut self, who: EntityId, ops: &[Op], running: &mut Running) -> Eval<()> {
        let mut told = Running {
            me: Some(who),
            locals: std::mem::take(&mut running.locals),
            ..Running::default()
        };
        let result = self.run_nested(ops, &mut told);
        running.locals = told.locals;
        result
    }

    /// Runs a command, if its `when` allows. Says whether it did.
    pub fn command(&mut self, command: CommandId, actor: EntityId, args: &[Value]) -> Eval<bool> {
        let command = &self.program.commands[command];
        if let Some(when) = &command.when
            && !self.reader().holds(when, &Scope::of(actor))?
        {
            return Ok(false);
        }
        let mut running = Running::new(Some(actor), args, command.script.slots);
        self.run_nested(&command.script.ops, &mut running).map(|()| true)
    }

    fn run_nested(&mut self, ops: &[Op], running: &mut Running) -> Eval<()> {
        self.reader().enter_call()?;
        let result = self.run(ops, 0, running);
        self.budget.leave_call();
        result.map(|_| ())
    }
}
