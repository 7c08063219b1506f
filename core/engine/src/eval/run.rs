//! Runs ops until one needs more than an instant.

use super::{Eval, Scope, Stage};
use crate::world::Expected;
use glassmind_lang::base::EntityId;
use glassmind_lang::program::{Op, OpKind, Slot, Value};

/// The variables of the code that is running. A frame lends its own for the while.
#[derive(Default)]
pub struct Running {
    pub me: Option<EntityId>,
    pub locals: Vec<Value>,
    pub frame: Option<(usize, usize)>,
    /// Whether to stop as soon as the frame's stack is dropped or its actor dies.
    pub ends_with_stack: bool,
}

impl Running {
    pub fn new(me: Option<EntityId>, args: &[Value], slots: usize) -> Self {
        let mut locals = args.to_vec();
        locals.resize(slots, Value::Unset);
        Self { me, locals, ..Self::default() }
    }

    #[inline]
    pub fn scope(&self) -> Scope<'_> {
        Scope { me: self.me, locals: &self.locals, frame: self.frame }
    }

    /// Moves a `for` loop on, and says whether it had another item.
    #[inline]
    fn next_item(&mut self, items: Slot, item: Slot) -> bool {
        let Value::Number(index) = self.locals[items + 1] else { return false };
        let next = self.locals[items].item(index);
        self.locals[items + 1] = (index + 1.0).into();
        next.map(|next| self.locals[item] = next).is_some()
    }
}

impl Stage<'_> {
    /// Runs from op `from`. Gives the index of the step or trial that stopped it, or `None` if
    /// there is no more to run.
    pub fn run(&mut self, ops: &[Op], from: usize, running: &mut Running) -> Eval<Option<usize>> {
        let is_watched = running.me.is_some_and(|me| self.observer.watches_statements(me));
        let mut index = from;
        while let Some(op) = ops.get(index) {
            if is_watched && !matches!(op.kind, OpKind::Jump(_) | OpKind::BeginFor(..)) {
                let (reader, observer) = self.watch();
                observer.statement(reader, &running.scope(), op.span);
            }
            match self.run_op(op, index, running).map_err(|fault| fault.at(op.span))? {
                Some(_) if self.has_ended(running) => break,
                Some(next) => index = next,
                None => return Ok(Some(index)),
            }
        }
        Ok(None)
    }

    /// Gives the next op, or `None` for one that the caller must run.
    pub fn run_op(&mut self, op: &Op, index: usize, running: &mut Running) -> Eval<Option<usize>> {
        let reader = self.reader();
        reader.spend(1)?;
        let jump = match &op.kind {
            OpKind::Jump(to) | OpKind::Break(to) => Some(*to),
            OpKind::JumpUnless(test, to) => (!reader.holds(test, &running.scope())?).then_some(*to),
            OpKind::BeginFor(over, items) => {
                running.locals[*items] = match reader.eval(over, &running.scope())? {
                    value @ (Value::List(_) | Value::Range(..)) => value,
                    other => return Err(reader.wrong_type(over, Expected::ListOrRange, &other)),
                };
                running.locals[items + 1] = 0.0.into();
                None
            }
            OpKind::NextFor { items, item, end } => {
                (!running.next_item(*items, *item)).then_some(*end)
            }
            OpKind::Instant(instant, into) => {
                let result = self.instant(instant, running)?;
                into.as_ref().map_or(Ok(()), |target| self.assign(target, result, running))?;
                None
            }
            OpKind::Step(_) | OpKind::Trial(_) => return Ok(None),
        };
        Ok(Some(jump.unwrap_or(index + 1)))
    }

    #[inline]
    fn has_ended(&self, running: &Running) -> bool {
        running.ends_with_stack
            && running.me.zip(running.frame).is_some_and(|(me, (stack, _))| {
                let actor = &self.state.entities[me];
                !actor.is_alive() || actor.mind.stacks[stack].dropped
            })
    }
}
