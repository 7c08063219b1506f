//! The recent events, kept by tick so that going back in time shows what was known then.

use std::cell::OnceCell;
use std::collections::VecDeque;

use glassmind::{EntityId, Event, Topic, World};
use glassmind_lang::map::Cell;
use glassmind_studio::views::{self, Cue, LogLine};

const MOST_LINES: usize = 20_000;
const MOST_CUES: usize = 2000;
/// In a larger world, only the selected entity's goals and senses are put into words.
const SMALL_WORLD: usize = 80;

#[derive(Default)]
pub struct Journal {
    lines: VecDeque<Line>,
    cues: VecDeque<Shown>,
    pub turns: super::turns::Turns,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub tick: u64,
    pub clock: u64,
    pub line: LogLine,
}

pub struct Shown {
    pub tick: u64,
    pub cue: Cue,
    /// Where its sound goes, worked out when it is first drawn.
    pub spread: OnceCell<Vec<(Cell, f64)>>,
}

impl Journal {
    /// Adds a world's latest events.
    pub fn record(&mut self, world: &World, selected: Option<EntityId>) {
        let (reader, tick) = (world.reader(), world.tick());
        let is_small = reader.state.entities.all().len() <= SMALL_WORLD;
        let is_kept = |event: &&Event| {
            is_small
                || event.entity() == selected
                || !matches!(event.topic(), Topic::Goal | Topic::Step | Topic::Sense)
        };
        for event in world.events().iter().filter(is_kept).take(MOST_CUES) {
            self.turns.record(reader, event);
            self.lines.push_back(Line {
                tick,
                clock: reader.state.clock,
                line: views::log_line(reader, event),
            });
            self.cues.extend(views::cue(reader, event).map(|cue| Shown {
                tick,
                cue,
                spread: OnceCell::new(),
            }));
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
        self.cues.drain(..self.cues.len().saturating_sub(MOST_CUES));
    }

    /// Forgets a future that is being replaced.
    pub fn cut_after(&mut self, tick: u64) {
        self.turns.cut_after(tick);
        self.lines.truncate(self.lines.partition_point(|line| line.tick <= tick));
        self.cues.truncate(self.cues.partition_point(|cue| cue.tick <= tick));
    }

    /// The lines up to a tick, the latest first.
    pub fn lines(&self, until: u64) -> impl Iterator<Item = &Line> {
        self.lines.range(..self.lines.partition_point(|line| line.tick <= until)).rev()
    }

    /// The cues of the last few ticks, the latest first.
    pub fn cues(&self, until: u64, ticks: u64) -> impl Iterator<Item = &Shown> {
        let past = self.cues.range(..self.cues.partition_point(|cue| cue.tick <= until));
        past.rev().take_while(move |cue| cue.tick + ticks >= until)
    }
}
