//! Binds a saved state to a program. Resuming a save and applying an edit both come here. What
//! the program no longer declares is left out, and a value that named it becomes `none`.

use std::sync::Arc;

use super::keys::Constants;
use super::model as saved;
use super::unreadable::Damage;
use crate::world::*;
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Id, SortedMap, Text};
use glassmind_lang::map::read_rows;
use glassmind_lang::program::*;

/// More ids than this would take too long to set aside.
const MOST_IDS: usize = 1 << 28;
/// No run gets this far, and sums of times below it cannot overflow.
const MOST_TICKS: u64 = 1 << 50;

pub struct Binder<'a> {
    pub program: &'a Compiled,
    constants: Constants,
    /// Whether a goal's text is other than the one that was running.
    pub(super) is_changed: &'a dyn Fn(GoalId) -> bool,
    /// What each saved id is here, if the save is of another world.
    pub ids: Option<SortedMap<EntityId, EntityId>>,
    /// What became of each frame that could not simply run on.
    pub notes: Vec<(EntityId, String)>,
}

impl<'a> Binder<'a> {
    pub fn new(program: &'a Compiled, is_changed: &'a dyn Fn(GoalId) -> bool) -> Self {
        Self {
            program,
            constants: Constants::of(program),
            is_changed,
            ids: None,
            notes: Vec::new(),
        }
    }

    /// A named entity that the save lacks is left with an id that finds nobody.
    pub fn restore(&mut self, saved: &saved::World) -> Result<State, Damage> {
        let program = self.program;
        if saved.step.max(saved.clock).max(saved.tidied) > MOST_TICKS {
            return Err(Damage::Clock);
        }
        let (grid, _) =
            read_rows(&saved.map.join("\n"), 0).map_err(|error| Damage::Map(error.into()))?;
        let mut state = State {
            step: saved.step,
            clock: saved.clock,
            skipped: saved.skipped.unwrap_or(0).min(saved.clock),
            homes: saved.homes.clone(),
            first_in_line: saved.first_in_line[..].try_into().unwrap_or([EntityId(0); 3]),
            tidied: saved.tidied,
            dice: saved.dice.clone(),
            grid: if grid == *program.grid { program.grid.clone() } else { Arc::new(grid) },
            named: program.named.iter().map(|_| EntityId::NOBODY).collect(),
            globals: program
                .globals
                .iter()
                .map(|global| self.variable(&saved.globals, &fold(&global.name)))
                .collect(),
            sounds: saved.sounds.iter().map(|sound| self.sound(sound)).collect(),
            signals: saved.signals.iter().filter_map(|signal| self.signal(signal)).collect(),
            provocations: saved
                .provocations
                .iter()
                .filter_map(|saved| self.provocation(saved))
                .collect(),
            doors: saved.doors.iter().copied().collect(),
            unsettled: saved.unsettled.iter().copied().collect(),
            ending: saved.ending.clone().map(|(won, why)| Ending { won, why }),
            game: saved.game.as_ref().map(|game| self.game(game)).unwrap_or_default(),
            ..State::empty(program, saved.seed)
        };
        self.entities(saved, &mut state)?;
        let map = state.grid.area();
        state.beliefs =
            saved.beliefs.iter().filter_map(|it| super::beliefs::read(it, map)).collect();
        state.renown = self.memory(&saved.renown, &state.entities, 0);
        for (id, faction) in program.factions.entries() {
            if let Some(memory) = saved.factions.get(&fold(&faction.name)) {
                state.factions[id] = self.memory(memory, &state.entities, 0);
            }
        }
        Ok(state)
    }

    fn entities(&mut self, saved: &saved::World, state: &mut State) -> Result<(), Damage> {
        let is_ordered = saved
            .entities
            .iter()
            .map(|entity| entity.id)
            .chain([saved.next_id])
            .is_sorted_by(|a, b| a < b);
        if !is_ordered || saved.next_id.index() > MOST_IDS {
            return Err(Damage::EntityOrder);
        }
        let declared: SortedMap<_, _> =
            self.program.named.entries().map(|(id, named)| (fold(&named.name), id)).collect();
        for saved in &saved.entities {
            let named = declared.get(&saved.name).filter(|_| saved.is_named);
            if let Some(entity) = self.entity(saved, named.map(|&id| &self.program.named[id])) {
                named.inspect(|&&named| state.named[named] = entity.id);
                state.entities.add(entity);
            }
        }
        state.entities.reserve(saved.next_id);
        state.entities.serials.clone_from(&saved.serials);
        for entity in &saved.entities {
            if state.entities.get(entity.id).is_some() {
                self.link(entity, state);
            }
        }
        Ok(())
    }

    /// Fills in what refers to other entities, once they all exist.
    fn link(&self, saved: &saved::Entity, state: &mut State) {
        let (id, next_id) = (saved.id, state.entities.next_id());
        let kind = |id: EntityId| &self.program.kinds[state.entities[id].kind];
        let can_hold = |item: &EntityId| {
            state.entities[*item].is_present()
                && kind(*item).root == Root::Item
                && kind(id).root != Root::Item
        };
        let carried: Vec<_> = saved.carried.iter().copied().filter(can_hold).collect();

        for item in carried {
            state.entities.set_carrier(item, Some(id));
            state.entities[item].position = saved.position;
        }
        state.entities[id].in_sight = self.sightings(&saved.in_sight, next_id);
        let awareness = |&(of, level, is_in_view)| Awareness { of, level, is_in_view };
        state.entities[id].awareness = saved.awareness.iter().map(awareness).collect();
        state.entities[id].memory = self.memory(&saved.memory, &state.entities, 0);
    }

    fn entity(&mut self, saved: &saved::Entity, named: Option<&Named>) -> Option<Entity> {
        let (name, kind, role) = match (named, self.constants.get(&saved.kind)) {
            (Some(named), _) => (
                named.name.clone(),
                named.kind,
                if named.is_player { Role::Player } else { Role::Named },
            ),
            (None, Some(&Value::Kind(kind))) if !saved.is_named => {
                (self.extra_name(&saved.name, kind), kind, Role::Extra)
            }
            _ => return None,
        };
        let mut entity = Entity::new(saved.id, name, kind, role);
        entity.life = match &saved.dying {
            Some(by) => Life::Dying { by: crate::eval::entity(&self.value(by)).ok() },
            None if saved.is_dead => Life::Dead,
            None => Life::Alive,
        };
        (entity.born, entity.removed, entity.next_blow) =
            (saved.born, saved.removed, saved.next_blow);
        entity.footing = saved.footing.unwrap_or_default();
        entity.next_footstep = saved.next_footstep.unwrap_or(0);
        (entity.position, entity.heading, entity.dice) =
            (saved.position, saved.heading, saved.dice.clone());
        (entity.is_erased, entity.powers) = (saved.is_erased, self.powers(&saved.powers));
        let faction = |saved| {
            if let Value::Faction(faction) = self.value(saved) { Some(faction) } else { None }
        };
        entity.factions = saved.factions.iter().filter_map(faction).collect();
        entity.head = Head { turned: saved.head.0, wanted: saved.head.1 };
        for stat in Stat::ALL {
            entity.stats[stat] = saved.stats.get(stat.name()).copied().unwrap_or(stat.default());
        }
        let vars = self.program.kinds[kind].vars.iter().map(|&var| fold(&self.program.vars[var]));
        entity.vars = vars.map(|name| self.variable(&saved.vars, &name)).collect();
        for (status, until) in &saved.statuses {
            if let Value::Status(status) = self.value(status) {
                entity.statuses.push(HeldStatus { status, until: *until });
            }
        }
        let stacks = saved.stacks.iter().filter_map(|stack| self.stack(saved.id, stack)).collect();
        entity.mind = Mind {
            stacks,
            next_stack: saved.next_stack,
            spender: saved.spender.map(StackId),
            cooldowns: saved.cooldowns.iter().filter_map(|it| self.cooldown(it)).collect(),
            timers_waited: saved.timers_waited.unwrap_or(0).min(MOST_TICKS),
            ..Mind::default()
        };
        self.find_hosts(&mut entity.mind);
        Some(entity)
    }

    /// Gives a name like `coin#3` the letter case of its kind again.
    fn extra_name(&self, folded: &str, kind: KindId) -> Text {
        let kind = &self.program.kinds[kind].name;
        folded
            .strip_prefix(&fold(kind))
            .map_or(folded.into(), |serial| format!("{kind}{serial}").into())
    }

    pub fn value(&self, value: &saved::Value) -> Value {
        match value {
            saved::Value::None => Value::None,
            saved::Value::Bool(holds) => (*holds).into(),
            saved::Value::Number(number) => (*number).into(),
            saved::Value::Text(text) => text.clone().into(),
            saved::Value::Point(point) => (*point).into(),
            saved::Value::Range(low, high) => Value::Range(*low, *high),
            saved::Value::List(items) => List::new(self.values(items).into_vec()).ok().into(),
            saved::Value::Entity(id) => self.entity_id(*id).into(),
            saved::Value::Declared(key) => self.constants.get(key).cloned().into(),
            saved::Value::State(goal, state) => {
                let state =
                    |goal| Some(Value::State(goal, self.program.goals[goal].state_named(state)?));
                self.goal(goal).and_then(state).into()
            }
        }
    }

    pub fn entity_id(&self, saved: EntityId) -> Option<EntityId> {
        self.ids.as_ref().map_or(Some(saved), |ids| ids.get(&saved).copied())
    }

    pub(super) fn values(&self, values: &[saved::Value]) -> Args {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn variable(&self, variables: &saved::Variables, name: &str) -> Value {
        variables.get(name).map_or(Value::Unset, |value| self.value(value))
    }

    pub(super) fn outcome(&self, outcome: &saved::Outcome) -> Outcome {
        outcome
            .as_ref()
            .map(|result| self.value(result))
            .map_err(|why| Failure::Stated(why.clone()))
    }

    pub(super) fn callee(&self, key: &str) -> Option<Callee> {
        if let Value::Goal(callee) = self.constants.get(key)? { Some(*callee) } else { None }
    }

    pub(super) fn goal(&self, key: &str) -> Option<GoalId> {
        if let Callee::Goal(goal) = self.callee(key)? { Some(goal) } else { None }
    }

    fn signal(&self, signal: &saved::Signal) -> Option<Signal> {
        Some(Signal {
            to: signal.to,
            trigger: Trigger::named(&signal.event)?,
            args: self.values(&signal.args),
        })
    }
}
