//! Writes a state down by names.

use super::{keys, model as saved};
use crate::base::words::fold;
use crate::base::{Sorting, Text};
use crate::program::{Callee, Program, Stat, Value};
use crate::world::*;

pub fn capture(program: &Program, state: &State) -> saved::World {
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
    }
}

#[derive(Clone, Copy)]
pub struct Capture<'a>(pub &'a Program);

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

    fn values(self, values: &[Value]) -> Vec<saved::Value> {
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

    fn outcome(self, outcome: &Outcome) -> saved::Outcome {
        outcome.as_ref().map(|result| self.value(result)).map_err(Text::clone)
    }

    fn entity(self, entity: &Entity) -> saved::Entity {
        let kind = &self.0.kinds[entity.kind];
        let mut in_sight: Vec<_> =
            entity.in_sight.iter().map(|seen| (seen.who, seen.at, seen.when, seen.alive)).collect();
        in_sight.order_by_key(|seen| seen.0);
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
            stats: Stat::ALL.iter().map(|&stat| (stat.name().into(), entity.stats[stat])).collect(),
            vars: self
                .variables(kind.vars.iter().map(|&var| fold(&self.0.vars[var])).zip(&entity.vars)),
            statuses: entity
                .statuses
                .iter()
                .map(|held| (self.value(&Value::Status(held.status)), held.until))
                .collect(),
            dice: entity.dice.clone(),
            in_sight,
            memory: self.memory(&entity.memory, 0),
            stacks: entity.mind.stacks.iter().map(|stack| self.stack(stack)).collect(),
            next_stack: entity.mind.next_stack,
            spender: entity.mind.spender.map(|id| id.0),
        }
    }

    fn stack(self, stack: &Stack) -> saved::Stack {
        saved::Stack {
            id: stack.id.0,
            root: self.callee(stack.root),
            args: self.values(&stack.args),
            priority: stack.priority,
            reason: match stack.reason {
                Reason::Starter(line) => saved::Reason::Starter(line),
                Reason::Pursued => saved::Reason::Pursued,
                Reason::Ordered => saved::Reason::Ordered,
            },
            frames: stack.frames.iter().map(|frame| self.frame(frame)).collect(),
            deed: stack.deed.as_ref().map(|deed| saved::Deed {
                action: deed.action.signature().name.into(),
                args: self.values(&deed.args),
                left: deed.left,
                outcome: deed.outcome.as_ref().map(|outcome| self.outcome(outcome)),
            }),
            interrupted: stack.interrupted,
            dropped: stack.dropped,
        }
    }

    fn frame(self, frame: &Frame) -> saved::Frame {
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
                Activity::Returned(ref outcome) => saved::Activity::Returned(self.outcome(outcome)),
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

    fn sound(self, sound: &Sound) -> saved::Sound {
        let kind = match sound.kind {
            SoundKind::Speech { to, ref value, ref purport } => {
                saved::SoundKind::Speech { to, value: self.value(value), purport: purport.clone() }
            }
            SoundKind::Noise { range } => saved::SoundKind::Noise { range },
        };
        saved::Sound { from: sound.from, at: sound.at, text: sound.text.clone(), kind }
    }

    fn signal(self, signal: &Signal) -> saved::Signal {
        saved::Signal {
            to: signal.to,
            event: signal.trigger.name().into(),
            args: self.values(&signal.args),
        }
    }
}
