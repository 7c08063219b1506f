//! What each actor did over a run, and what of the scenario has run at all.

use std::collections::VecDeque;

use super::EventKind;
use glassmind::eval::Reader;
use glassmind::world::{Entity, Happening};
use glassmind::{Project, World};
use glassmind_lang::base::{EntityId, Point, SortedMap, Span, Text};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, Timing};

/// In a world with more entities than this, only the watched ones have lanes.
const SMALL_WORLD: usize = 120;
/// Each lane keeps this many of its latest changes of goal, and as many marks.
const LANE_LENGTH: usize = 1000;
/// A body that stays within this many cells has got nowhere.
const NOWHERE: f64 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    pub lanes: SortedMap<EntityId, Lane>,
    /// The goals, each with a state or with none, and the effects that have run, by name, with the
    /// tick at which each first did.
    pub(super) goals_run: SortedMap<(Text, Text), u64>,
    pub(super) effects_run: SortedMap<Text, u64>,
    /// How many ticks it covers, and the last of them.
    pub(super) ticks: u64,
    latest: u64,
    /// The scenario that the marks' spans point into.
    project: Project,
}

#[derive(Clone, Debug, Default)]
pub struct Lane {
    /// From each of these ticks on, this goal held the actor, or none did.
    pub holders: VecDeque<(u64, Option<Text>)>,
    pub marks: VecDeque<Mark>,
    /// Where it has been trying to move from, since which tick, and for how many ticks in all.
    pub(super) rut: (Point, u64, u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub tick: u64,
    pub kind: EventKind,
    pub sentence: String,
    /// Who was seen or lost.
    pub other: Option<EntityId>,
    /// Where a goal failed.
    pub span: Option<Span>,
}

impl Chronicle {
    /// Adds the tick that has just run.
    pub fn record(&mut self, world: &World, is_watched: impl Fn(EntityId) -> bool) {
        let (reader, tick) = (world.reader(), world.tick());
        let is_small = reader.state.entities.all().len() <= SMALL_WORLD;
        // It is told again of a tick when an input follows that.
        let is_new = std::mem::replace(&mut self.latest, tick) != tick;
        self.ticks += u64::from(is_new);
        if !self.is_about(reader) {
            let marks = self.lanes.values_mut().flat_map(|lane| &mut lane.marks);
            marks.for_each(|mark| mark.span = None);
        }
        self.project = reader.program.project().clone();
        self.lanes.retain(|&id, _| reader.state.entities.get(id).is_some());
        for entity in
            reader.state.entities.all().iter().filter(|entity| reader.kind(entity.id).is_creature())
        {
            if is_small || is_watched(entity.id) {
                self.lanes.entry(entity.id).or_default().follow(reader, entity, is_new);
            }
        }
        self.note_static_effects(reader);
        for event in world.events() {
            self.note_run(reader, event.happening());
            let lane = event
                .entity()
                .filter(|&id| is_small || is_watched(id))
                .and_then(|id| self.lanes.get_mut(&id));
            if let Some(lane) = lane
                && let Some(kind) = EventKind::of(reader, event.happening())
            {
                let (other, span) = match *event.happening() {
                    Happening::Saw(other) | Happening::Glimpsed(other) | Happening::Lost(other) => {
                        (Some(other), None)
                    }
                    Happening::Ended { span, .. } => (None, span),
                    Happening::Error(ref fault) => (None, fault.span),
                    _ => (None, None),
                };
                push(
                    &mut lane.marks,
                    Mark { tick, kind, sentence: reader.describe().sentence(event), other, span },
                );
            }
        }
    }

    /// False across an edit, when the marks' spans would point into the wrong text.
    pub(crate) fn is_about(&self, reader: Reader) -> bool {
        self.project == *reader.program.project()
    }

    fn note_run(&mut self, reader: Reader, happening: &Happening) {
        let (goal, state) = match *happening {
            Happening::Started { callee: Callee::Goal(goal), .. } => (goal, 0),
            Happening::Entered { goal, state, .. } => (goal, state),
            Happening::Fired { effect, .. } => {
                self.effects_run
                    .entry(reader.program.effects[effect].name.clone())
                    .or_insert(reader.state.step);
                return;
            }
            _ => return,
        };
        let goal = &reader.program.goals[goal];
        self.goals_run
            .entry((goal.name.clone(), goal.sections[state].name.clone()))
            .or_insert(reader.state.step);
    }

    /// A static effect raises no event: it has run once its predicate holds for someone who has it.
    fn note_static_effects(&mut self, reader: Reader) {
        if self.effects_run.len() >= reader.program.effects.len() {
            return;
        }
        for entity in reader.state.entities.present() {
            for (id, _) in reader.sheet().effects(entity) {
                let effect = &reader.program.effects[id];
                if effect.rule.timing == Timing::Static
                    && !self.effects_run.contains_key(&effect.name)
                    && reader.sheet().is_active(entity, id, None)
                {
                    self.effects_run.insert(effect.name.clone(), reader.state.step);
                }
            }
        }
    }

    /// Forgets a future that is being replaced.
    pub fn cut_after(&mut self, tick: u64) {
        if tick >= self.latest {
            return;
        }
        self.ticks = self.ticks.saturating_sub(std::mem::replace(&mut self.latest, tick) - tick);
        self.goals_run.retain(|_, first| *first <= tick);
        self.effects_run.retain(|_, first| *first <= tick);
        for lane in self.lanes.values_mut() {
            lane.holders.truncate(lane.holders.partition_point(|holder| holder.0 <= tick));
            lane.marks.truncate(lane.marks.partition_point(|mark| mark.tick <= tick));
            lane.rut = (lane.rut.0, tick, 0);
        }
    }

    /// The marks of one actor up to a tick, the latest first.
    pub fn marks(&self, actor: EntityId, until: u64) -> impl Iterator<Item = &Mark> {
        self.lanes
            .get(&actor)
            .into_iter()
            .flat_map(move |lane| lane.marks.iter().rev().skip_while(move |mark| mark.tick > until))
    }
}

impl Lane {
    fn follow(&mut self, reader: Reader, entity: &Entity, is_new_tick: bool) {
        let (tick, stack) = (reader.state.step, entity.mind.running());
        let holder = stack.map(|stack| reader.program.callee_name(stack.root));
        if self.holders.back().is_none_or(|last| last.1.as_deref() != holder) {
            push(&mut self.holders, (tick, holder.map(Text::from)));
        }
        let action = stack.and_then(|stack| stack.action.as_ref()).map(|action| action.builtin);
        if entity.position.distance(self.rut.0) > NOWHERE {
            self.rut = (entity.position, tick, 0);
        } else if matches!(
            action,
            Some(Action::Walk | Action::Move | Action::Forward | Action::Steer)
        ) {
            self.rut.2 += u64::from(is_new_tick);
        }
    }
}

fn push<T>(queue: &mut VecDeque<T>, item: T) {
    queue.push_back(item);
    queue.drain(..queue.len().saturating_sub(LANE_LENGTH));
}
