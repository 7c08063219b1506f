//! A view of the world that can only read.

use super::budget::Budget;
use super::{Account, Eval, fault, wrong_value};
use crate::stats::StatSheet;
use crate::world::{Caches, Cause, Describer, Entity, Expected, Frame, Limit, State};
use glassmind_lang::base::{Dice, EntityId, Point, Ticks, geometry, time};
use glassmind_lang::program::Type;
use glassmind_lang::program::builtins::Function;
use glassmind_lang::program::{Attribute, Compiled, Kind, Stat, Timing, Trigger, Value};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub program: &'a Compiled,
    pub state: &'a State,
    pub caches: &'a Caches,
    pub builtins: &'static dyn Functions,
    /// None outside a tick or input. Each expression then gets a budget of its own, so that those
    /// who look at one world share nothing that changes.
    pub budget: Option<&'a Budget>,
}

/// The built-in functions. They reach into every rule of the simulation, and so are supplied from
/// above. Arguments have been checked against the signature.
pub trait Functions: Sync {
    fn read(
        &self,
        reader: &Reader,
        scope: &Scope,
        function: Function,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value>;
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

impl<'a> Reader<'a> {
    #[inline]
    pub fn entity(self, id: EntityId) -> &'a Entity {
        &self.state.entities[id]
    }

    #[inline]
    pub fn kind(self, id: EntityId) -> &'a Kind {
        &self.program.kinds[self.entity(id).kind]
    }

    /// Whatever this one works out costs the tick nothing.
    pub fn aside(self) -> Self {
        Self { budget: None, ..self }
    }

    pub fn describe(self) -> Describer<'a> {
        Describer { program: self.program, state: self.state }
    }

    #[inline]
    pub fn sheet(self) -> StatSheet<'a> {
        StatSheet::new(self.program, &self.state.entities, &self.caches.census)
    }

    /// With its effects applied.
    #[inline(always)]
    pub fn stat(self, entity: &Entity, stat: Stat) -> f64 {
        if self.program.is_modified[stat as usize] {
            self.modified(entity, stat)
        } else {
            entity.stats[stat]
        }
    }

    #[inline(never)]
    fn modified(&self, entity: &Entity, stat: Stat) -> f64 {
        self.sheet().modified(entity, Attribute::Stat(stat), entity.stats[stat])
    }

    /// What a stat that is given by the second comes to in one tick.
    #[inline(always)]
    pub fn per_tick(self, entity: &Entity, stat: Stat) -> f64 {
        self.stat(entity, stat).clamp(0.0, 1e6) / time::TICKS_PER_SECOND as f64
    }

    /// An entity whose last state can still be read, even if it has been removed.
    #[inline]
    pub(crate) fn known(self, id: EntityId) -> Eval<&'a Entity> {
        self.state.entities.get(id).map_or_else(|| fault(Cause::Gone(None)), Ok)
    }

    pub fn present(self, value: &Value) -> Eval<EntityId> {
        let entity = self.known(super::entity(value)?)?;
        if entity.is_present() {
            Ok(entity.id)
        } else {
            fault(Cause::Gone(Some(entity.name.clone())))
        }
    }

    /// Whether an entity is of a kind or has a status.
    #[inline]
    pub(crate) fn is_a(self, id: EntityId, class: &Value) -> bool {
        self.state.entities.get(id).is_some_and(|entity| match *class {
            Value::Kind(kind) => self.program.kinds[entity.kind].is(kind),
            Value::Status(status) => entity.has_status(status),
            _ => false,
        })
    }

    /// Whether an entity is `wanted` itself, or is of that kind or status.
    #[inline]
    pub fn matches(self, id: EntityId, wanted: &Value) -> bool {
        if let Value::Entity(one) = *wanted { one == id } else { self.is_a(id, wanted) }
    }

    /// Where a place truly is. For a room, that is its middle.
    #[inline]
    pub fn point(self, place: &Value) -> Eval<Point> {
        match *place {
            Value::Point(point) => Ok(point),
            Value::Room(room) => Ok(self.program.rooms[room].area.centre()),
            Value::Entity(id) => Ok(self.known(id)?.position),
            ref other => wrong_value(Expected::Place, other),
        }
    }

    /// The direction of a body's heading. In a flock, all its neighbours ask.
    pub(crate) fn facing(self, body: &Entity) -> Point {
        match self.budget {
            Some(budget) => {
                budget.workings.facing(self.state.entities.place(body.id), body.heading)
            }
            None => geometry::direction(body.heading),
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
            ref other => wrong_value(Type::Duration, other),
        }
    }

    pub fn frame(self, scope: &Scope) -> Option<&'a Frame> {
        let (stack, depth) = scope.frame?;
        self.entity(scope.me?).mind.stacks.get(stack)?.frames.get(depth)
    }

    /// Whether any triggered effect of an entity would answer an event now.
    pub(crate) fn is_provoked_by(self, id: EntityId, trigger: Trigger) -> bool {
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
    pub(crate) fn var_named(self, id: EntityId, name: &str) -> Option<usize> {
        self.kind(id).vars.iter().position(|&var| &*self.program.vars[var] == name)
    }

    /// Books what follows to an account, if the tick is being profiled.
    #[inline]
    pub fn charge(self, account: Account) {
        self.budget.map(|budget| budget.charge(account));
    }

    #[inline]
    pub fn begin_turn(self) {
        self.budget.map(Budget::begin_turn);
    }

    #[inline]
    pub fn spend(self, steps: usize) -> Eval<()> {
        if self.budget.is_none_or(|budget| budget.spend(steps.try_into().unwrap_or(u32::MAX))) {
            return Ok(());
        }
        fault(Cause::Runaway)
    }

    /// Works out something that may, in turn, need itself.
    #[inline]
    pub fn nested<T>(self, work: impl FnOnce() -> Eval<T>) -> Eval<T> {
        self.enter_call()?;
        let result = work();
        self.budget.inspect(|budget| budget.leave_call());
        result
    }

    #[inline]
    pub(super) fn enter_call(self) -> Eval<()> {
        if self.budget.is_none_or(Budget::enter_call) {
            return Ok(());
        }
        fault(Limit::CallDepth)
    }
}
