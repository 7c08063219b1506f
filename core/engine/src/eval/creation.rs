//! Makes entities from their kinds.

use super::{Eval, Scope, Stage, fault};
use crate::world::{Entity, Happening, HeldStatus, Limit, Reason, Role};
use glassmind_lang::base::{Dice, EntityId, Point, Text, geometry, limits, time};
use glassmind_lang::program::{Attribute, Carried, GlobalId, KindId, Starter, Stat, Value};

/// A starting value that is still to be worked out.
#[derive(Clone, Copy)]
enum StartingValue {
    Global(GlobalId),
    /// An index into the settings of the entity's kind.
    Setting(EntityId, usize),
}

impl Stage<'_> {
    pub fn spawn(&mut self, kind: KindId, at: Point, facing: f64) -> Eval<EntityId> {
        self.reader().spend(20)?;
        self.reader().refuse_solid(self.program.kinds[kind].is_creature(), at)?;
        let first = self.state.entities.all().len();
        let id = self.add_body(kind, None, at, facing)?;
        self.bring_to_life(first, []);
        self.emit(id, Happening::Spawned);
        Ok(id)
    }

    /// Adds an entity that [`Self::bring_to_life`] must still finish.
    pub(crate) fn add_body(
        &mut self,
        kind: KindId,
        named: Option<(Text, Role)>,
        at: Point,
        facing: f64,
    ) -> Eval<EntityId> {
        let (entities, blueprint) = (&mut self.state.entities, &self.program.kinds[kind]);
        if named.is_none() && entities.all().len() >= limits::ENTITIES {
            return fault(Limit::Entities);
        }
        let (name, role) =
            named.unwrap_or_else(|| (entities.next_name(&blueprint.name), Role::Extra));
        let (id, now) = (entities.next_id(), self.state.clock);
        let ends =
            |status| self.program.statuses[status].lasts.map(|lasts| now + time::ticks(lasts));
        entities.add(Entity {
            born: self.state.clock,
            position: at,
            heading: geometry::normal(facing),
            vars: vec![Value::Unset; blueprint.vars.len()],
            statuses: blueprint
                .statuses
                .iter()
                .map(|&status| HeldStatus { status, until: ends(status) })
                .collect(),
            dice: Dice::new(self.state.seed, &name),
            ..Entity::new(id, name, kind, role)
        });
        self.state.entities[id].powers.effects.clone_from(&blueprint.effects);
        for &faction in &blueprint.factions {
            let factions = &mut self.state.entities[id].factions;
            factions.extend((!factions.contains(&faction)).then_some(faction));
        }
        self.caches.admit(&self.state.entities[id], blueprint);
        Ok(id)
    }

    /// Gives the entities from index `first` on their items, starting values and starting goals.
    /// It is apart from adding them because any of these may name any entity.
    pub(crate) fn bring_to_life(
        &mut self,
        first: usize,
        globals: impl IntoIterator<Item = GlobalId>,
    ) {
        let program = self.program;
        let newcomers = |stage: &Self| -> Vec<_> {
            stage.state.entities.all()[first..]
                .iter()
                .map(|new| (new.id, &program.kinds[new.kind]))
                .collect()
        };
        for (id, kind) in newcomers(self) {
            kind.carries.iter().for_each(|&carried| self.equip(id, carried));
        }
        let settings = newcomers(self).into_iter().flat_map(|(id, kind)| {
            (0..kind.settings.len()).map(move |index| StartingValue::Setting(id, index))
        });
        self.initialise(globals.into_iter().map(StartingValue::Global).chain(settings).collect());
        for (id, kind) in newcomers(self) {
            let always = kind.starters.iter().filter(|starter| starter.during.is_none());
            always.for_each(|starter| self.start(id, starter));
        }
    }

    pub(crate) fn equip(&mut self, holder: EntityId, carried: Carried) {
        let item = match carried {
            Carried::Named(named) => Ok(self.state.named[named]),
            Carried::Any(kind) => {
                self.add_body(kind, None, self.state.entities[holder].position, 0.0)
            }
        };
        match item {
            Ok(item) => self.hand_over(item, Some(holder)),
            Err(fault) => self.report(holder, &fault),
        }
    }

    /// Works out again those of an entity's starting values that `is_stale` picks.
    pub(crate) fn refresh(&mut self, id: EntityId, is_stale: impl Fn(Attribute, u64) -> bool) {
        let settings = self.reader().kind(id).settings.iter().enumerate();
        let stale =
            settings.filter(|(_, (attribute, initial))| is_stale(*attribute, initial.fingerprint));
        self.initialise(stale.map(|(index, _)| StartingValue::Setting(id, index)).collect());
    }

    /// Values may read each other in any order, so one that needs another waits for a later round.
    fn initialise(&mut self, mut pending: Vec<StartingValue>) {
        let mut is_last_round = false;
        for round in 1.. {
            let count = pending.len();
            pending.retain(|&item| !self.try_initialise(item, is_last_round));
            if pending.is_empty() {
                break;
            }
            is_last_round = pending.len() == count || round == limits::NESTING;
        }
    }

    fn try_initialise(&mut self, item: StartingValue, is_last_round: bool) -> bool {
        let program = self.program;
        let setting =
            |id, index: usize| &program.kinds[self.state.entities[id].kind].settings[index];
        let (me, initial) = match item {
            StartingValue::Global(id) => (None, &program.globals[id].initial),
            StartingValue::Setting(id, index) => (Some(id), &*setting(id, index).1),
        };
        let outer = self.budget.begin_turn();
        let value = self.reader().eval(&initial.value, &Scope { me, ..Scope::default() });
        self.budget.resume_turn(outer);
        if !is_last_round && value.as_ref().is_err_and(|fault| fault.is_unset()) {
            return false;
        }
        let kept = value.clone().unwrap_or_default();
        let stored = match item {
            StartingValue::Global(id) => {
                self.state.globals[id] = kept;
                Ok(())
            }
            StartingValue::Setting(id, index) => {
                let attribute = setting(id, index).0;
                if let (Attribute::Stat(Stat::Hp), &Value::Number(hp)) = (attribute, &kept) {
                    self.entity(id).powers.full_hp = hp;
                }
                self.set(id, attribute, kept)
            }
        };
        if let Err(fault) = value.and(stored) {
            self.report(me, &fault.at(initial.value.span));
        }
        true
    }

    /// Gives an actor one of its starting goals.
    pub fn start(&mut self, actor: EntityId, starter: &Starter) {
        let (reader, scope) = (self.reader(), Scope::of(actor));
        let priority =
            starter.priority.as_ref().map_or(Ok(0.0), |expr| reader.number(expr, &scope));
        let call =
            priority.and_then(|priority| Ok((reader.call(&starter.call, &scope)?, priority)));
        let reason = Reason::Starter(starter.fingerprint);
        let result = call.and_then(|((callee, args), priority)| {
            self.pursue(actor, callee, args, priority, reason)
        });
        if let Err(fault) = result {
            self.report(actor, &fault.at(starter.call.span));
        }
    }
}
