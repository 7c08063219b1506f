//! Keeps the last minutes of a world within a bound on memory.
//!
//! They are kept as a few *stretches*, each a copy of the state and a log of what followed, so that
//! forgetting is only dropping the oldest. All that is costly waits until the file is asked for.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::file;
use super::log::{LogEntry, Moves, Scalar, append, pulse};
use crate::save;
use crate::sim::Input;
use crate::world::State;
use glassmind_lang::Program;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point, Ticks, limits};

/// Beside the one that is being written.
const FULL_STRETCHES: usize = 3;
const SHARE_BYTES: usize = limits::RECORDING_BYTES / (FULL_STRETCHES + 1);
/// A stretch ends short of its share, so that its last entry seldom makes its buffer double.
const STRETCH_BYTES: usize = SHARE_BYTES - SHARE_BYTES / 16;
/// Copying the state costs as much as several ticks, so it must be rare.
const SHORTEST_STRETCH: Ticks = 20 * TICKS_PER_SECOND;

/// How a world tells its recorder what has happened. The world knows only this trait, so that a
/// program that never records, such as the page, does not link the rest.
pub trait Tap: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn after_tick(&mut self, program: &Program, state: &State);
    /// It is told only of those that were accepted.
    fn after_input(&mut self, program: &Program, state: &State, input: &Input);
    fn file(&self, program: &Program, state: &State) -> Vec<u8>;
}

#[derive(Debug)]
pub struct Recorder {
    /// How many ticks it is to reach back.
    reach: Ticks,
    /// The oldest first.
    full: VecDeque<Stretch>,
    open: Stretch,
    /// The last move of each body since the last entry. Only that one leaves a trace in the state,
    /// so a game's frame rate does not add to the log.
    moves: Moves,
    /// By an entity's place, where it is in `moves`. A stale index finds another's id there, or none.
    indices: Vec<u32>,
    /// Whether nothing was left to clean up. Otherwise any input may run handlers, which see where
    /// everyone is at that very moment.
    was_settled: bool,
}

#[derive(Debug)]
struct Stretch {
    program: Program,
    state: State,
    log: Vec<u8>,
}

impl Stretch {
    fn starting_at(program: &Program, state: &State) -> Self {
        // Doubling from here comes to a share exactly.
        Self { program: program.clone(), state: state.clone(), log: Vec::with_capacity(1024) }
    }
}

impl Recorder {
    pub fn new(program: &Program, state: &State, reach: Ticks) -> Self {
        Self {
            reach: reach.min(limits::RECORDING_TICKS),
            full: VecDeque::new(),
            open: Stretch::starting_at(program, state),
            moves: Moves::new(),
            indices: Vec::new(),
            was_settled: state.unsettled.is_empty(),
        }
    }

    #[inline]
    fn note_move(&mut self, state: &State, (id, to, facing): (EntityId, Point, Option<f64>)) {
        let place = state.entities.place(id);
        if place >= self.indices.len() {
            self.indices.resize(place + 1, 0);
        }
        match self.moves.get_mut(self.indices[place] as usize) {
            Some(last) if last.0 == id => *last = (id, to, facing.or(last.2)),
            _ => {
                self.indices[place] = self.moves.len() as u32;
                self.moves.push((id, to, facing));
            }
        }
    }

    fn log_moves(&mut self) {
        if !self.moves.is_empty() {
            let room = Moves::with_capacity(self.moves.len());
            append(&mut self.open.log, &LogEntry::Moves(std::mem::replace(&mut self.moves, room)));
        }
    }

    fn log_input(&mut self, input: &Input) {
        let log = &mut self.open.log;
        match input {
            Input::Supply(of, name, value) if let Some(value) = Scalar::of(value) => {
                append(log, &LogEntry::Supply(*of, name, value));
            }
            Input::Set(of, name, value) if let Some(value) = Scalar::of(value) => {
                append(log, &LogEntry::Set(*of, name, value));
            }
            _ => append(log, &LogEntry::Input(&save::to_json(input))),
        }
    }

    /// After an entry: starts another stretch if it is time to, and forgets what is not needed.
    fn turn_over(&mut self, program: &Program, state: &State) {
        self.was_settled = state.unsettled.is_empty();
        let longest = self.reach.div_ceil(FULL_STRETCHES as u64).max(SHORTEST_STRETCH);
        if self.open.log.len() < STRETCH_BYTES && state.step - self.open.state.step < longest {
            return;
        }
        self.log_moves();
        let mut closed = std::mem::replace(&mut self.open, Stretch::starting_at(program, state));
        closed.log.shrink_to_fit();
        self.full.push_back(closed);
        while self.holds_too_much(state.step) {
            self.full.pop_front();
        }
    }

    fn holds_too_much(&self, now: Ticks) -> bool {
        let bytes: usize = self.full.iter().map(|stretch| stretch.log.len()).sum();
        self.full.len() > FULL_STRETCHES
            || bytes > FULL_STRETCHES * SHARE_BYTES
            || self.full.get(1).is_some_and(|second| now - second.state.step >= self.reach)
    }
}

impl Tap for Recorder {
    fn after_tick(&mut self, program: &Program, state: &State) {
        self.log_moves();
        let pulse = state.step.is_multiple_of(TICKS_PER_SECOND).then(|| pulse(state));
        append(&mut self.open.log, &LogEntry::Tick(pulse));
        self.turn_over(program, state);
    }

    fn after_input(&mut self, program: &Program, state: &State, input: &Input) {
        match *input {
            Input::Move(id, to, facing) if self.was_settled => {
                return self.note_move(state, (id, to, facing));
            }
            Input::MoveAll(ref moves) if self.was_settled => {
                return moves.iter().for_each(|&each| self.note_move(state, each));
            }
            // A game may supply a value at every frame, and no position bears on that.
            Input::Supply(..) if self.was_settled => {}
            _ => self.log_moves(),
        }
        self.log_input(input);
        self.turn_over(program, state);
    }

    fn file(&self, program: &Program, state: &State) -> Vec<u8> {
        let first = self.full.front().unwrap_or(&self.open);
        let mut moves = Vec::new();
        if !self.moves.is_empty() {
            append(&mut moves, &LogEntry::Moves(self.moves.clone()));
        }
        let logs = self.full.iter().chain([&self.open]).map(|stretch| &*stretch.log);
        file::write(
            &save::write(first.program.code(), &first.state),
            &save::write(program.code(), state),
            &logs.chain([&*moves]).collect::<Vec<_>>(),
        )
    }
}
