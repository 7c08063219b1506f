//! A view of the world that can only read.

use super::{Builtins, Cause, Eval, Fault, fault};
use crate::base::{Dice, EntityId, Point, Ticks, limits, time};
use crate::program::{Attribute, Kind, KindId, Program, Stat, Timing, Trigger, Value};
use crate::stats::Sheet;
use crate::world::{Describer, Entity, Frame, State};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub program: &'a Program,
    pub state: &'a State,
    pub builtins: &'static dyn Builtins,
}

/// What an expression's own names mean.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub me: Option<EntityId>,
    pub locals: &'a [Value],
    /// The index of the stack that the code is in, and its depth in that.
    pub frame: Option<(usize, usize)>,
}

impl<'a> Scope<'a> {
    pub fn of(me: EntityId) -> Self {
        Self { me: Some(me), ..Self::default() }
    }
}

#[inline(never)]
fn modified(program: &Program, state: &State, entity: &Entity, stat: Stat) -> f64 {
    Sheet::new(program, state).modified(entity, Attribute::Stat(stat), entity.stats[stat])
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn entity(self, id: EntityId) -> &'a Entity {
        &self.state.entities[id]
    }

    #[inline]
    pub fn kind(self, id: EntityId) -> &'a Kind {
        &self.program.kinds[self.entity(id).kind]
    }

    pub fn describe(self) -> Describer<'a> {
        Describer { program: self.program, state: self.state }
    }

    pub fn sheet(self) -> Sheet<'a> {
        Sheet::new(self.program, self.state)
    }

    /// With its effects applied.
    #[inline(always)]
    pub fn stat(self, entity: &Entity, stat: Stat) -> f64 {
        let base = entity.stats[stat];
        if self.program.effects.is_empty() {
            base
        } else {
            modified(self.program, self.state, entity, stat)
        }
    }

    /// An entity whose last state can still be read, even if it has been removed.
    pub fn known(self, id: EntityId) -> Eval<&'a Entity> {
        self.state.entities.get(id).map_or_else(|| fault("it is no longer in the world"), Ok)
    }

    pub fn present(self, value: &Value) -> Eval<EntityId> {
        let entity = self.known(super::entity(value)?)?;
        if entity.is_present() {
            Ok(entity.id)
        } else {
            fault(format!("{} is no longer in the world", entity.name))
        }
    }

    /// Whether an entity is of a kind or has a status.
    pub fn is_a(self, id: EntityId, class: &Value) -> bool {
        self.state.entities.get(id).is_some_and(|entity| match *class {
            Value::Kind(kind) => self.program.kinds[entity.kind].is(kind),
            Value::Status(status) => entity.has_status(status),
            _ => false,
        })
    }

    /// Whether an entity is `wanted` itself, or is of that kind or status.
    pub fn matches(self, id: EntityId, wanted: &Value) -> bool {
        *wanted == Value::Entity(id) || self.is_a(id, wanted)
    }

    /// The closest of a kind or status that `viewer` saw, if it is still alive and on the map.
    pub fn nearest(self, viewer: &Entity, class: &Value) -> Option<&'a Entity> {
        match *class {
            Value::Kind(kind) => self.nearest_of_kind(viewer, kind),
            _ => self.look_for_nearest(viewer, class),
        }
    }

    #[inline(always)]
    pub(super) fn nearest_of_kind(self, viewer: &Entity, kind: KindId) -> Option<&'a Entity> {
        if let Some(closest) = viewer.in_sight.note().filter(|note| note.to == viewer.position) {
            let closest = self.entity(closest.who?);
            let fits = closest.kind == kind || self.program.kinds[closest.kind].is(kind);
            if fits && closest.is_alive() && closest.is_on_map() {
                return Some(closest);
            }
        }
        self.look_for_nearest(viewer, &Value::Kind(kind))
    }

    #[inline(never)]
    fn look_for_nearest(self, viewer: &Entity, class: &Value) -> Option<&'a Entity> {
        let mut best = None;
        for sighting in &viewer.in_sight {
            let way = sighting.at - viewer.position;
            let found = (way.dot(way), sighting.who);
            // Looking an entity up costs more than measuring, so only a closer one is looked up.
            if best.is_none_or(|best| found < best) && self.is_a(sighting.who, class) {
                let entity = self.entity(sighting.who);
                best = Some(found).filter(|_| entity.is_alive() && entity.is_on_map()).or(best);
            }
        }
        best.map(|(_, who)| self.entity(who))
    }

    /// Where a place truly is. For a room, that is its middle.
    #[inline]
    pub fn point(self, place: &Value) -> Eval<Point> {
        match *place {
            Value::Point(point) => Ok(point),
            Value::Room(room) => Ok(self.program.rooms[room].area.centre()),
            Value::Entity(id) => Ok(self.known(id)?.position),
            ref other => fault(format!("expected a place, found {}", other.type_name())),
        }
    }

    pub fn dice(self, me: Option<EntityId>) -> &'a Dice {
        me.map_or(&self.state.dice, |me| &self.entity(me).dice)
    }

    /// A duration in ticks. A range is a draw from `me`'s dice.
    pub fn duration(self, value: &Value, me: Option<EntityId>) -> Eval<Ticks> {
        match *value {
            Value::Number(seconds) => Ok(time::ticks(seconds)),
            Value::Range(low, high) => Ok(time::ticks(self.dice(me).between(low, high))),
            ref other => fault(format!("expected a duration, found {}", other.type_name())),
        }
    }

    pub fn frame(self, scope: &Scope) -> Option<&'a Frame> {
        let (stack, depth) = scope.frame?;
        self.entity(scope.me?).mind.stacks.get(stack)?.frames.get(depth)
    }

    /// Whether any triggered effect of an entity would answer an event now.
    pub fn is_provoked_by(self, id: EntityId, trigger: Trigger) -> bool {
        let answers = |(effect, _)| matches!(self.program.effects[effect].rule.timing, Timing::On(event, _) if event == trigger);
        !self.program.effects.is_empty() && self.sheet().effects(self.entity(id)).any(answers)
    }

    /// Whether any handler or effect of an entity would take an event now.
    pub fn handles(self, id: EntityId, trigger: Trigger) -> bool {
        let of_kind = self.kind(id).handlers.iter().map(|(handler, _)| &**handler);
        let frames = self.entity(id).mind.live().flat_map(|stack| &stack.frames);
        let sections =
            frames.flat_map(|frame| self.program.goals[frame.goal].in_force(frame.state));
        of_kind
            .chain(sections.flat_map(|section| &section.handlers))
            .any(|handler| handler.trigger == trigger)
            || self.is_provoked_by(id, trigger)
    }

    /// Where in an entity's variables the one of this name is.
    pub fn var_named(self, id: EntityId, name: &str) -> Option<usize> {
        self.kind(id).vars.iter().position(|&var| &*self.program.vars[var] == name)
    }

    pub fn spend(self, steps: usize) -> Eval<()> {
        if self.state.budget.spend(steps.try_into().unwrap_or(u32::MAX)) {
            return Ok(());
        }
        Err(Fault::new(Cause::Runaway, "it ran on and on without letting time pass"))
    }

    /// Works out something that may, in turn, need itself.
    pub fn nested<T>(self, work: impl FnOnce() -> Eval<T>) -> Eval<T> {
        self.enter_call()?;
        let result = work();
        self.state.budget.leave_call();
        result
    }

    pub(super) fn enter_call(self) -> Eval<()> {
        if self.state.budget.enter_call() {
            return Ok(());
        }
        fault(format!("calls are nested more than {} deep", limits::CALL_DEPTH))
    }
}
