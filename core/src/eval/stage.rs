//! The world while it may be changed.
//!
//! Code that is running may drop its own stack, or kill or remove its own actor. So such changes
//! are only marked here, and `goals::settle` cleans up once no code is running.

use super::{Builtins, Eval, Fault, Observer, Reader, fault};
use crate::base::{EntityId, Id, Point, Ticks, limits, time};
use crate::map::{Cell, Terrain};
use crate::program::{Callee, Program, Trigger, Value, wrong_count};
use crate::world::*;

pub struct Stage<'a> {
    pub program: &'a Program,
    pub state: &'a mut State,
    pub events: &'a mut Vec<Event>,
    pub observer: &'a mut dyn Observer,
    pub builtins: &'static dyn Builtins,
}

impl Stage<'_> {
    pub fn reader(&self) -> Reader<'_> {
        Reader { program: self.program, state: self.state, builtins: self.builtins }
    }

    /// Both at once, for code that tells the observer of what it reads.
    pub fn watch(&mut self) -> (Reader<'_>, &mut dyn Observer) {
        (
            Reader { program: self.program, state: self.state, builtins: self.builtins },
            self.observer,
        )
    }

    pub fn entity(&mut self, id: EntityId) -> &mut Entity {
        &mut self.state.entities[id]
    }

    #[inline]
    pub fn emit(&mut self, entity: impl Into<Option<EntityId>>, happening: Happening) {
        self.events.push(Event { entity: entity.into(), happening });
    }

    pub fn report(&mut self, entity: impl Into<Option<EntityId>>, fault: &Fault) {
        let (message, span) = (fault.message.as_str().into(), fault.span.unwrap_or_default());
        self.emit(entity, Happening::Error { message, span });
    }

    /// Queues an event for the entity's handlers, which run after the next sensing.
    pub fn signal(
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
    pub fn note_moved(&mut self, id: EntityId) {
        if !self
            .state
            .signals
            .iter()
            .any(|signal| signal.to == id && signal.trigger == Trigger::Moved)
        {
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
        let (program, step) = (self.program, self.state.step);
        let Entity { kind, name, mind, life, removed, .. } = &mut self.state.entities[actor];
        let kind = &program.kinds[*kind];
        if *life != Life::Alive || removed.is_some() {
            return Ok(());
        } else if !kind.is_creature() {
            return fault(format!("{name} is a thing, and only a creature has goals"));
        }
        // What can be called off gets a stack of its own, so that the others are left as they were.
        let mut conditional = kind.starters.iter().filter(|line| line.during.is_some());
        let may_share = reason != Reason::Ordered
            && conditional.all(|line| reason != Reason::Starter(line.fingerprint));
        let is_same = |stack: &&mut Stack| {
            let is_shared =
                stack.reason == reason || (may_share && stack.reason != Reason::Ordered);
            !stack.dropped && is_shared && stack.root == root && stack.args == args
        };
        if let Some(stack) = mind.stacks.iter_mut().find(is_same) {
            stack.priority = priority;
            return Ok(());
        } else if mind.stacks.len() >= limits::STACKS {
            return fault(format!("an actor may have at most {} stacks", limits::STACKS));
        }
        let frame =
            goal_for(kind, root, &[]).map(|goal| Frame::new(program, goal, root, &args, step));
        frame.iter().for_each(|frame| mind.admit(&program.goals[frame.goal]));
        let (id, frames) = (StackId::new(mind.next_stack as usize), frame.into_iter().collect());
        mind.next_stack = mind.next_stack.wrapping_add(1);
        mind.stacks.reserve_exact(1);
        mind.stacks.push(Stack {
            id,
            root,
            args,
            priority,
            reason,
            frames,
            deed: None,
            interrupted: false,
            dropped: false,
        });
        Ok(())
    }

    pub fn drop_stacks(&mut self, actor: EntityId, is_dropped: impl Fn(&Stack) -> bool) {
        for stack in
            self.state.entities[actor].mind.stacks.iter_mut().filter(|stack| is_dropped(stack))
        {
            stack.dropped = true;
            self.state.unsettled.insert(actor);
        }
    }

    /// Moves the clock on, and ends the statuses and boons whose time is up.
    #[inline]
    pub fn pass_time(&mut self, ticks: Ticks) {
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
            return fault("the clock cannot be skipped past 25 years");
        }
        self.pass_time(ticks);
        Ok(())
    }

    pub fn remove(&mut self, id: EntityId) {
        if self.entity(id).is_present() {
            self.state.hand_over(id, None);
            self.entity(id).removed = Some(self.state.step);
            let cell = Cell::of(self.entity(id).position);
            self.state.blockers.remove(&(cell, id));
            self.state.unsettled.insert(id);
            self.emit(id, Happening::Removed);
        }
    }

    /// Sets an entity down somewhere else, out of any hands that held it.
    pub fn place(&mut self, id: EntityId, at: Point, facing: Option<f64>) -> Eval<()> {
        self.refuse_solid(self.reader().kind(id).is_creature(), at)?;
        if self.entity(id).position != at {
            self.note_moved(id);
        }
        self.state.hand_over(id, None);
        self.state.put(id, at);
        let entity = self.entity(id);
        entity.heading = facing.map_or(entity.heading, crate::base::geometry::normal);
        Ok(())
    }

    pub fn refuse_solid(&self, is_creature: bool, at: Point) -> Eval<()> {
        let terrain = self.state.grid.at(Cell::of(at));
        if self.state.grid.index(Cell::of(at)).is_none() {
            fault(format!("{at} is outside the map"))
        } else if terrain == Terrain::Wall || (is_creature && terrain.is_solid()) {
            fault(format!("{at} is in {}", terrain.name()))
        } else {
            Ok(())
        }
    }

    pub fn make_sound(&mut self, sound: Sound) -> Eval<()> {
        if self.state.sounds.len() >= limits::SOUNDS {
            return fault(format!("at most {} sounds may be made in one tick", limits::SOUNDS));
        }
        let text = sound.text.clone();
        self.emit(
            sound.from,
            match sound.kind {
                SoundKind::Speech { to, .. } => Happening::Said { text, to },
                SoundKind::Noise { range } => Happening::Noise { what: text, at: sound.at, range },
            },
        );
        self.state.sounds.push(sound);
        Ok(())
    }
}

impl Reader<'_> {
    /// The goal or action that a `do` or `pursue` names, and its arguments.
    pub fn call(self, call: &crate::program::Call, scope: &super::Scope) -> Eval<(Callee, Args)> {
        let callee = match self.eval(&call.callee, scope)? {
            Value::Goal(callee) => callee,
            other => return Err(self.wrong_type(&call.callee, "a goal", &other)),
        };
        if call.callee.constant().is_none() {
            let (name, arity) = (self.program.callee_name(callee), self.program.arity(callee));
            wrong_count(name, &arity, call.args.len()).map_or(Ok(()), fault)?;
        }
        let args = self.args(&call.args, scope)?;
        let params =
            if let Callee::Action(action) = callee { action.signature().params } else { &[] };
        match params.iter().zip(&args).position(|((_, wanted), arg)| !wanted.admits(arg)) {
            Some(bad) => Err(self.wrong_type(&call.args[bad], params[bad].1.name(), &args[bad])),
            None => Ok((callee, args)),
        }
    }
}
