//! The world while it may be changed.
//!
//! Code that is running may drop its own stack, or kill or remove its own actor. So such changes
//! are only marked here, and `goals::settle` cleans up once no code is running.

use super::budget::Budget;
use super::{Eval, Functions, Observer, Reader, fault};
use crate::world::*;
use glassmind_lang::base::{EntityId, Ticks, limits, time};
use glassmind_lang::program::Type;
use glassmind_lang::program::builtins::Procedure;
use glassmind_lang::program::{Callee, Compiled, Trigger, Value};

pub struct Stage<'a> {
    pub program: &'a Compiled,
    pub state: &'a mut State,
    pub caches: &'a mut Caches,
    pub events: &'a mut Vec<Event>,
    pub observer: &'a mut dyn Observer,
    pub builtins: &'static dyn Builtins,
    pub budget: Budget,
    /// What has been done in this tick and is still to be judged.
    pub deeds: Vec<Deed>,
}

/// The built-in functions, and the procedures, which change the world.
pub trait Builtins: Functions {
    fn perform(
        &self,
        stage: &mut Stage,
        procedure: Procedure,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value>;
}

impl<'a> Stage<'a> {
    /// A stage lasts for one tick or input, and has the budget of one.
    pub fn new(
        program: &'a Compiled,
        state: &'a mut State,
        caches: &'a mut Caches,
        events: &'a mut Vec<Event>,
        observer: &'a mut dyn Observer,
        builtins: &'static dyn Builtins,
    ) -> Self {
        let (budget, deeds) = (Budget::new(), Vec::new());
        Self { program, state, caches, events, observer, builtins, budget, deeds }
    }

    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        let Self { program, state, caches, builtins, budget, .. } = self;
        budget.last_nearest.set(None);
        Reader { program, state, caches, builtins: *builtins, budget: Some(budget) }
    }

    /// Both at once, for code that tells the observer of what it reads.
    pub fn watch(&mut self) -> (Reader<'_>, &mut dyn Observer) {
        let Self { program, state, caches, builtins, budget, observer, .. } = self;
        budget.last_nearest.set(None);
        (Reader { program, state, caches, builtins: *builtins, budget: Some(budget) }, *observer)
    }

    #[inline]
    pub fn entity(&mut self, id: EntityId) -> &mut Entity {
        &mut self.state.entities[id]
    }

    #[inline]
    pub fn emit(&mut self, entity: impl Into<Option<EntityId>>, happening: Happening) {
        self.events.push(Event { entity: entity.into(), happening });
    }

    pub fn report(&mut self, entity: impl Into<Option<EntityId>>, fault: &Fault) {
        self.emit(entity, Happening::Error(fault.clone().into()));
    }

    /// Queues an event for the entity's handlers, which run after the next sensing.
    pub(crate) fn signal(
        &mut self,
        to: EntityId,
        trigger: Trigger,
        args: impl IntoIterator<Item = Value>,
    ) {
        let args: Args = args.into_iter().collect();
        self.provoke(to, trigger, &args);
        self.state.signals.push(Signal { to, trigger, args });
    }

    /// Queues an event for the entity's triggered effects, which answer at the end of the tick.
    pub(super) fn provoke(&mut self, owner: EntityId, trigger: Trigger, args: &[Value]) {
        if self.reader().is_provoked_by(owner, trigger) {
            let source = args.first().and_then(|first| super::entity(first).ok());
            let status = args
                .iter()
                .find_map(|arg| if let Value::Status(status) = arg { Some(*status) } else { None });
            self.state.provocations.push(Provocation { owner, trigger, source, status });
        }
    }

    /// Tells a body's goals that it is not where they left it.
    pub(crate) fn note_moved(&mut self, id: EntityId) {
        if self.caches.moved.insert(id) {
            self.signal(id, Trigger::Moved, []);
        }
    }

    /// Adds a stack, or sets the priority of the one that has the same goal and arguments.
    pub fn pursue(
        &mut self,
        actor: EntityId,
        root: Callee,
        args: Args,
        priority: f64,
        reason: Reason,
    ) -> Eval<()> {
        let (program, now) = (self.program, self.state.clock);
        let Entity { kind, name, mind, life, removed, .. } = &mut self.state.entities[actor];
        let kind = &program.kinds[*kind];
        if *life != Life::Alive || removed.is_some() {
            return Ok(());
        } else if !kind.is_creature() {
            return fault(Cause::NotACreature(name.clone()));
        }
        // What can be called off gets a stack of its own, so that the others are left as they were.
        let mut conditional = kind.starters.iter().filter(|line| line.during.is_some());
        let may_share = reason != Reason::Ordered
            && conditional.all(|line| reason != Reason::Starter(line.fingerprint));
        let is_same = |stack: &&mut Stack| {
            let is_shared = stack.reason == reason
                || (may_share && matches!(stack.reason, Reason::Starter(_) | Reason::Pursued(_)));
            !stack.dropped && is_shared && stack.root == root && stack.args == args
        };
        if let Some(stack) = mind.stacks.iter_mut().find(is_same) {
            let pursuer = if let Reason::Pursued(by) = reason { by } else { Pursuer::Unknown };
            stack.repursued_by = (stack.reason != reason).then_some(pursuer);
            stack.priority = priority;
            return Ok(());
        }
        self.reader().refuse_another_stack(actor)?;
        let mind = &mut self.state.entities[actor].mind;
        let frame =
            goal_for(kind, root, &[]).map(|goal| Frame::new(program, goal, root, &args, now));
        mind.add(|id| Stack { priority, ..Stack::new(id, root, args, frame, reason) });
        Ok(())
    }

    pub(crate) fn drop_stacks(&mut self, actor: EntityId, is_dropped: impl Fn(&Stack) -> bool) {
        for stack in
            self.state.entities[actor].mind.stacks.iter_mut().filter(|stack| is_dropped(stack))
        {
            stack.dropped = true;
            self.state.unsettled.insert(actor);
        }
    }

    /// Moves the clock on, and ends the statuses and boons whose time is up.
    #[inline]
    pub(crate) fn pass_time(&mut self, ticks: Ticks) {
        self.state.clock += ticks;
        let now = self.state.clock;
        if self.program.statuses.is_empty() && self.program.effects.is_empty() {
            return;
        }
        for entity in self.state.entities.all_mut() {
            entity.statuses.retain(|held| held.until.is_none_or(|until| until > now));
            entity.powers.boons.retain(|boon| boon.until > now);
        }
    }

    pub fn skip(&mut self, ticks: Ticks) -> Eval<()> {
        if time::seconds(self.state.clock + ticks) > limits::CLOCK_SECONDS {
            return fault(Limit::Clock);
        }
        self.pass_time(ticks);
        self.state.skipped += ticks;
        Ok(())
    }

    pub(crate) fn make_sound(&mut self, sound: Sound) -> Eval<()> {
        if self.state.sounds.len() >= limits::SOUNDS {
            return fault(Limit::Sounds);
        }
        let text = sound.text.clone();
        self.emit(
            sound.from,
            match sound.kind {
                SoundKind::Speech { to, .. } => Happening::Said { text, to },
                SoundKind::Noise { range } | SoundKind::Footsteps { range } => {
                    Happening::Noise { what: text, at: sound.at, range }
                }
            },
        );
        self.state.sounds.push(sound);
        Ok(())
    }
}

impl Reader<'_> {
    pub(crate) fn refuse_another_stack(self, actor: EntityId) -> Eval<()> {
        if self.entity(actor).mind.stacks.len() >= limits::STACKS {
            return fault(Limit::Stacks);
        }
        Ok(())
    }

    pub(crate) fn check_count(self, callee: Callee, given: usize) -> Eval<()> {
        let arity = self.program.arity(callee);
        if arity.contains(&given) {
            return Ok(());
        }
        fault(Cause::WrongCount { callee: self.program.callee_name(callee).into(), arity, given })
    }

    /// The goal or action that a `do` or `pursue` names, and its arguments.
    pub fn call(
        self,
        call: &glassmind_lang::program::Call,
        scope: &super::Scope,
    ) -> Eval<(Callee, Args)> {
        let callee = match self.eval(&call.callee, scope)? {
            Value::Goal(callee) => callee,
            other => return Err(self.wrong_type(&call.callee, Type::Goal, &other)),
        };
        if call.callee.constant().is_none() {
            self.check_count(callee, call.args.len())?;
        }
        let args = self.args(&call.args, scope)?;
        if let Callee::Action(action) = callee {
            self.check_types(&call.args, &args, action.signature())?;
        }
        Ok((callee, args))
    }
}
