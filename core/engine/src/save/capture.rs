//! Writes a state down by names.

use super::{beliefs, keys, model as saved};
use crate::world::*;
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Person, Text};
use glassmind_lang::program::{Callee, Compiled, Stat, Value};

pub fn capture(program: &Compiled, state: &State) -> saved::World {
    let c = Capture(program);
    let globals = program.globals.iter().map(|global| fold(&global.name));
    saved::World {
        seed: state.seed,
        step: state.step,
        clock: state.clock,
        tidied: state.tidied,
        dice: state.dice.clone(),
        map: state.grid.rows().collect(),
        globals: c.variables(globals.zip(state.globals.iter())),
        factions: program
            .factions
            .iter()
            .map(|faction| fold(&faction.name))
            .zip(state.factions.iter().map(|memory| c.memory(memory, 0)))
            .collect(),
        renown: c.memory(&state.renown, 0),
        next_id: state.entities.next_id(),
        serials: state.entities.serials.clone(),
        entities: state.entities.all().iter().map(|entity| c.entity(entity)).collect(),
        sounds: state.sounds.iter().map(|sound| c.sound(sound)).collect(),
        signals: state.signals.iter().map(|signal| c.signal(signal)).collect(),
        provocations: state
            .provocations
            .iter()
            .map(|provocation| c.provocation(provocation))
            .collect(),
        unsettled: state.unsettled.iter().copied().collect(),
        ending: state.ending.clone().map(|ending| (ending.won, ending.why)),
        game: c.game(&state.game),
        doors: state.doors.iter().map(|(&door, &swing)| (door, swing)).collect(),
        skipped: Some(state.skipped).filter(|&ticks| ticks > 0),
        homes: state.homes.clone(),
        beliefs: state.beliefs.iter().map(beliefs::write).collect(),
        first_in_line: match state.first_in_line {
            [EntityId(0), EntityId(0), EntityId(0)] => Vec::new(),
            firsts => firsts.into(),
        },
    }
}

#[derive(Clone, Copy)]
pub struct Capture<'a>(pub &'a Compiled);

impl Capture<'_> {
    pub fn value(self, value: &Value) -> saved::Value {
        match *value {
            Value::Bool(holds) => saved::Value::Bool(holds),
            Value::Number(number) => saved::Value::Number(number),
            Value::Text(ref text) => saved::Value::Text(text.clone()),
            Value::Point(point) => saved::Value::Point(point),
            Value::Range(low, high) => saved::Value::Range(low, high),
            Value::List(ref items) => saved::Value::List(self.values(items)),
            Value::Entity(id) => saved::Value::Entity(id),
            Value::State(goal, state) => saved::Value::State(
                self.callee(Callee::Goal(goal)),
                fold(&self.0.goals[goal].sections[state].name),
            ),
            _ => keys::key(self.0, value).map_or(saved::Value::None, saved::Value::Declared),
        }
    }

    pub fn values(self, values: &[Value]) -> Vec<saved::Value> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn variables<'v>(self, named: impl Iterator<Item = (String, &'v Value)>) -> saved::Variables {
        named
            .filter(|(_, value)| **value != Value::Unset)
            .map(|(name, value)| (name, self.value(value)))
            .collect()
    }

    fn callee(self, callee: Callee) -> Text {
        keys::key(self.0, &callee.into()).unwrap_or_default()
    }

    fn outcome(self, outcome: &Outcome, actor: Person) -> saved::Outcome {
        outcome
            .as_ref()
            .map(|result| self.value(result))
            .map_err(|why| why.sentence(self.0, actor).into())
    }

    fn entity(self, entity: &Entity) -> saved::Entity {
        let kind = &self.0.kinds[entity.kind];

        saved::Entity {
            id: entity.id,
            name: fold(&entity.name),
            is_named: entity.role != Role::Extra,
            kind: kind.key.clone(),
            is_dead: entity.life != Life::Alive,
            is_erased: entity.is_erased,
            factions: entity.factions.iter().map(|&faction| self.value(&faction.into())).collect(),
            powers: self.powers(&entity.powers),
            born: entity.born,
            removed: entity.removed,
            dying: if let Life::Dying { by } = entity.life {
                Some(self.value(&by.into()))
            } else {
                None
            },
            position: entity.position,
            heading: entity.heading,
            head: (entity.head.turned, entity.head.wanted),
            carried: entity.carried.clone(),
            next_blow: entity.next_blow,
            next_footstep: Some(entity.next_footstep).filter(|&when| when > 0),
            footing: Some(entity.footing).filter(|&footing| footing != Default::default()),
            stats: Stat::ALL.iter().map(|&stat| (stat.name().into(), entity.stats[stat])).collect(),
            vars: self
                .variables(kind.vars.iter().map(|&var| fold(&self.0.vars[var])).zip(&entity.vars)),
            statuses: entity
                .statuses
                .iter()
                .map(|held| (self.value(&Value::Status(held.status)), held.until))
                .collect(),
            dice: entity.dice.clone(),
            in_sight: self.sightings(&entity.in_sight),
            awareness: entity.awareness.iter().map(|it| (it.of, it.level, it.is_in_view)).collect(),
            memory: self.memory(&entity.memory, 0),
            stacks: entity
                .mind
                .stacks
                .iter()
                .map(|stack| self.stack(stack, Person(&entity.name)))
                .collect(),
            next_stack: entity.mind.next_stack,
            spender: entity.mind.spender.map(|id| id.0),
            timers_waited: Some(entity.mind.timers_waited).filter(|&ticks| ticks > 0),
            cooldowns: (entity.mind.cooldowns.iter())
                .map(|it| (self.callee(Callee::Goal(it.goal)), it.since, it.until))
                .collect(),
        }
    }

    fn stack(self, stack: &Stack, actor: Person) -> saved::Stack {
        saved::Stack {
            id: stack.id.0,
            root: self.callee(stack.root),
            args: self.values(&stack.args),
            priority: stack.priority,
            reason: match stack.reason {
                Reason::Starter(line) => saved::Reason::Starter(line),
                Reason::Pursued(_) => saved::Reason::Pursued,
                Reason::Ordered => saved::Reason::Ordered,
                Reason::Meanwhile(Companion { post, bond, holds_head, .. }) => {
                    let Post { owner: StackId(owner), depth, is_of_state, line } = post;
                    saved::Reason::Meanwhile { owner, depth, is_of_state, line, bond, holds_head }
                }
            },
            frames: stack.frames.iter().map(|frame| self.frame(frame, actor)).collect(),
            action: stack.action.as_ref().map(|action| saved::RunningAction {
                action: action.builtin.signature().name.into(),
                args: self.values(&action.args),
                left: action.left,
                outcome: action.outcome.as_ref().map(|outcome| self.outcome(outcome, actor)),
            }),
            interrupted: stack.interrupted,
            dropped: stack.dropped,
        }
    }

    fn frame(self, frame: &Frame, actor: Person) -> saved::Frame {
        let goal = &self.0.goals[frame.goal];
        let stops = &goal.sections[frame.state].stops;
        let keyed = goal
            .locals
            .iter()
            .zip(&frame.locals)
            .filter_map(|(local, value)| Some((local.key.as_ref()?.to_string(), value)));
        let done = stops.iter().take(64).enumerate().filter(|(bit, _)| frame.done >> bit & 1 == 1);
        saved::Frame {
            goal: self.callee(Callee::Goal(frame.goal)),
            called: self.callee(frame.called),
            state: fold(&goal.sections[frame.state].name),
            statement: stops.iter().find(|stop| stop.op == frame.op).map(|stop| stop.path.clone()),
            activity: match frame.activity {
                Activity::Ready => saved::Activity::Ready,
                Activity::Waiting { left } => saved::Activity::Waiting { left },
                Activity::Sleeping { until } => saved::Activity::Sleeping { until },
                Activity::Leaving { left, state, ref args } => saved::Activity::Leaving {
                    left,
                    state: fold(&goal.sections[state].name),
                    args: args.as_ref().map(|args| self.values(args)),
                },
                Activity::Calling { priority, deadline } => {
                    saved::Activity::Calling { priority, deadline }
                }
                Activity::Returned(ref outcome) => {
                    saved::Activity::Returned(self.outcome(outcome, actor))
                }
                Activity::Asking(request) => saved::Activity::Asking(request),
            },
            variables: self.variables(keyed),
            started: frame.started,
            made: frame.made,
            entered: frame.entered,
            pass_began: frame.pass_began,
            done: done.map(|(_, stop)| stop.path.clone()).collect(),
        }
    }

    fn signal(self, signal: &Signal) -> saved::Signal {
        saved::Signal {
            to: signal.to,
            event: signal.trigger.name().into(),
            args: self.values(&signal.args),
        }
    }
}
