//! Breakpoints, stepping, watches and branches. None of it changes the world.

use std::collections::VecDeque;
use std::mem::take;

use glassmind::{EntityId, Topic, World};
use glassmind_lang::base::time;
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Value;
use glassmind_studio::debug::{Breakpoint, Chronicle, EventKind, Hit, Probe};
use glassmind_studio::timeline::{Trace, difference};
use glassmind_studio::views::narrate_cell;

use super::lines::Armed;
use super::{Model, View};

/// How many ticks the plots go back.
pub const PLOT_TICKS: u64 = 300;
/// A run toward something gives up after this many ticks.
const PATIENCE: u64 = 3000;

#[derive(Default)]
pub struct Debugger {
    pub chronicle: Chronicle,
    pub breakpoints: Vec<Breakpoint>,
    pub(super) armed: Armed,
    pub watches: Vec<Probe>,
    /// The text of the watch that is drawn on the map.
    pub(super) drawn: Option<String>,
    /// Actors that keep their lanes when another is selected.
    pub pinned: Vec<EntityId>,
    /// Which of the traced tick's statements has been stepped to.
    pub statement: Option<usize>,
    /// What the world is being run toward, and the tick at which to give up.
    pub until: Option<(Until, u64)>,
    pub samples: VecDeque<Sample>,
    /// Why the world last stopped by itself.
    pub stopped: Option<String>,
}

impl Debugger {
    pub fn drawn_watch(&self) -> Option<&Probe> {
        self.watches.iter().find(|probe| Some(&probe.text) == self.drawn.as_ref())
    }

    /// Takes out what the user has set up, which outlasts a run, and leaves what belongs to this one.
    pub(super) fn take_settings(&mut self) -> Self {
        Self {
            breakpoints: take(&mut self.breakpoints),
            armed: take(&mut self.armed),
            watches: take(&mut self.watches),
            drawn: take(&mut self.drawn),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Until {
    /// The selected actor runs a statement.
    Statement,
    /// It starts, ends, interrupts or resumes a task, or changes that task's state.
    Decision,
    /// This run and the old one differ.
    Parted,
    /// The tick at which it would give up.
    Tick,
}

/// A breakpoint as the user asks for it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Stop {
    Line(String),
    Enter(String),
    Event(EventKind),
    Condition(String),
}

pub struct Sample {
    pub tick: u64,
    pub watches: Vec<Option<f64>>,
    /// By each stack's goal and arguments.
    pub scores: Vec<(String, f64)>,
}

impl Sample {
    fn of(world: &World, trace: &Trace, watches: &[Probe]) -> Self {
        let plotted = |probe: &Probe| match probe.read(world, Some(trace.actor)) {
            Ok(Value::Number(number)) => Some(number),
            Ok(Value::Bool(holds)) => Some(u8::from(holds).into()),
            _ => None,
        };
        let reader = world.reader();
        let scores = (trace.scores.values())
            .map(|it| (reader.describe().call(it.stack.root, &it.stack.args), it.total));
        Self {
            tick: world.tick(),
            scores: scores.collect(),
            watches: watches.iter().map(plotted).collect(),
        }
    }
}

impl Model {
    /// Which of the last tick's statements is stepped to, while that tick is traced and shown still.
    pub fn stepped_statement(&self) -> Option<usize> {
        self.debugger.statement.filter(|_| self.trace.is_some() && !self.playback.is_moving_on())
    }

    /// The selected actor, then the pinned ones.
    pub fn watched(&self) -> impl Iterator<Item = EntityId> {
        self.selected
            .into_iter()
            .chain(self.debugger.pinned.iter().copied().filter(|&id| Some(id) != self.selected))
    }

    /// Asking for one that is already set takes it away.
    pub(super) fn toggle_breakpoint(&mut self, stop: Stop) {
        self.move_breakpoints();
        let (world, program) = (self.world(), self.reader().program);
        let made = match stop {
            Stop::Line(line) => Breakpoint::line(&self.draft.project, &line),
            Stop::Enter(name) => Breakpoint::enter(program, &name),
            Stop::Event(kind) => Ok(Breakpoint::Event(kind)),
            Stop::Condition(text) => Breakpoint::condition(world, &text, self.selected),
        };
        let list = &mut self.debugger.breakpoints;
        let words = |breakpoint: &Breakpoint| breakpoint.describe(&self.draft.project);
        match made.map(|made| (list.iter().position(|set| words(set) == words(&made)), made)) {
            Ok((Some(index), _)) => drop(list.remove(index)),
            Ok((None, made)) => list.push(made),
            Err(why) => self.complain(format!("No breakpoint set: {why}.")),
        }
        self.arm_breakpoints();
    }

    pub(super) fn watch(&mut self, text: &str) {
        let probe = Probe::watch(text);
        match probe.check(self.world()).map_err(String::from) {
            Ok(()) => {
                if probe.is_of_place(self.world()) {
                    self.debugger.drawn = Some(probe.text.clone());
                }
                self.debugger.watches.push(probe);
            }
            Err(why) => self.complain(format!("Not watched: {why}.")),
        }
        self.replot();
    }

    /// What is drawn as a heat map: a watch, or else a lesson's.
    pub fn heat_probe(&self) -> Option<&Probe> {
        self.debugger.drawn_watch().or_else(|| self.sitting()?.heat.as_ref())
    }

    /// What is in a cell, and what the drawn watch comes to there.
    pub fn tell_cell(&self, cell: Cell) -> String {
        let mut words = narrate_cell(self.reader(), cell);
        if let Some(probe) = self.heat_probe()
            && let Some(map) = probe.map(self.world(), self.selected, Area::between(cell, cell))
            && let Some(&(_, value)) = map.tiles.first()
        {
            words += &format!("; {} is {}", probe.text, map.tell(value));
        }
        words
    }

    /// Fills the plots from the past, while they are in view.
    pub(super) fn replot(&mut self) {
        let Debugger { samples, watches, .. } = &mut self.debugger;
        samples.clear();
        if let Some(actor) = self.selected.filter(|_| self.view == View::Debug) {
            self.timeline.rerun(PLOT_TICKS, actor, |world, trace| {
                samples.push_back(Sample::of(world, &trace, watches));
            });
        }
    }

    pub(super) fn run_until(&mut self, until: Until) {
        let next = self.debugger.statement.map(|index| index + 1);
        if until == Until::Statement
            && self
                .trace
                .as_ref()
                .zip(next)
                .is_some_and(|(trace, next)| next < trace.statements.len())
        {
            self.debugger.statement = next;
            return;
        }
        let from =
            self.timeline.old_run().filter(|_| until == Until::Parted).map(|(_, parted)| parted);
        from.into_iter().for_each(|tick| self.seek(tick));
        self.playback.is_playing = false;
        self.debugger.until = Some((until, from.unwrap_or(self.world().tick()) + PATIENCE));
    }

    /// Looks at the tick that has just run, and stops the world if there is a reason to.
    pub(super) fn after_tick(&mut self, hit: Option<Hit>, has_decided: bool) {
        let (world, debugger) = (self.timeline.world(), &mut self.debugger);
        (debugger.statement, debugger.stopped) = (None, None);
        if let Some(trace) = self.trace.as_ref().filter(|_| self.view == View::Debug) {
            debugger.samples.push_back(Sample::of(world, trace, &debugger.watches));
            debugger.samples.retain(|sample| sample.tick + PLOT_TICKS > world.tick());
        }
        if let Some(Hit { entity, sentence, span }) = hit {
            entity
                .filter(|&id| Some(id) != self.selected)
                .into_iter()
                .for_each(|id| self.select(id));
            self.debugger.statement = self
                .trace
                .as_ref()
                .and_then(|trace| trace.statements.iter().position(|ran| Some(ran.span) == span));
            return self.halt(Some(format!("Stopped: {sentence}.")));
        }
        match self.debugger.until {
            Some((Until::Statement, _))
                if self.trace.as_ref().is_some_and(|trace| !trace.statements.is_empty()) =>
            {
                self.debugger.statement = Some(0);
                self.halt(None);
            }
            Some((Until::Decision, _)) if has_decided => self.halt(None),
            _ => self.check_patience(),
        }
    }

    /// Stops if the runs have parted, or if what is awaited has not come in time.
    pub(super) fn check_patience(&mut self) {
        let (Some((until, limit)), world) = (self.debugger.until, self.timeline.world()) else {
            return;
        };
        let parted = self
            .timeline
            .old_run()
            .filter(|_| until == Until::Parted)
            .and_then(|(old, _)| difference(world, old));
        if let Some((id, how)) = parted {
            let when = time::stopwatch(self.reader().state.clock);
            self.select(id);
            self.halt(Some(format!("The runs part at {when}: {how}.")));
        } else if until == Until::Tick && world.tick() >= limit {
            self.halt(None);
        } else if world.tick() >= limit {
            let nothing = match until {
                Until::Parted => "No difference was found",
                _ => "Nothing of the kind happened",
            };
            self.halt(Some(format!("{nothing} in {}.", time::duration(PATIENCE))));
        }
    }

    pub(super) fn halt(&mut self, why: Option<String>) {
        (self.playback.is_playing, self.debugger.until, self.debugger.stopped) = (false, None, why);
    }
}

/// Whether the last tick changed what an actor is about.
pub fn has_decided(world: &World, actor: Option<EntityId>) -> bool {
    world.events().iter().any(|event| event.entity() == actor && event.topic() == Topic::Goal)
}
