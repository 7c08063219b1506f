//! Bounds the work that a scenario can cause. It counts steps, so it runs out at the same place on
//! every machine.

use std::cell::{Cell, RefCell};

use super::workings::Workings;
use super::{Account, Meter};
use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::program::KindId;

/// The steps of one tick or input.
#[derive(Debug, Default)]
pub struct Budget {
    spent: Cell<u64>,
    /// What `spent` may rise to in this turn, and what it had when this phase began.
    turn_ends: Cell<u64>,
    phase_began: Cell<u64>,
    /// The cells that route searches have visited in this phase.
    cells: Cell<u64>,
    /// The turns of this phase that have run out, and where the last of them did.
    runaways: Cell<(u32, u64)>,
    calls: Cell<u32>,
    expressions: Cell<u32>,
    /// Set by every expression that reads more than its own variables.
    pub has_read_world: Cell<bool>,
    /// The last answer of `nearest`, for as long as the world cannot have changed.
    pub last_nearest: Cell<Option<Answer>>,
    /// These last as long as a budget does, and every reader has one.
    pub(super) workings: Workings,
    pub meter: Option<RefCell<Meter>>,
}

/// Who asked for the nearest of which kind, and who that was.
type Answer = ((EntityId, KindId), Option<EntityId>);

/// One expression under way.
pub struct Nesting<'a>(&'a Cell<u32>);

impl Drop for Nesting<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.update(|depth| depth - 1);
    }
}

impl Budget {
    /// With a turn begun.
    pub fn new() -> Self {
        Self { turn_ends: u64::from(limits::STEPS_PER_TURN).into(), ..Self::default() }
    }

    /// Each phase of a tick has a load of its own, so that none can starve another.
    pub fn begin_phase(&self, account: Account) {
        self.phase_began.set(self.spent.get());
        self.cells.set(0);
        self.runaways.set((0, 0));
        self.begin_turn();
        self.charge(account);
    }

    /// The work of this phase so far.
    #[inline]
    pub fn load(&self) -> u64 {
        self.spent.get() - self.phase_began.get() + self.cells.get() * limits::LOAD_PER_CELL
    }

    pub fn note_search(&self, cells: usize) {
        self.cells.update(|sum| sum + cells as u64);
    }

    /// Gives a fresh allowance, and returns what was left of the last for [`Self::resume_turn`].
    #[inline]
    pub fn begin_turn(&self) -> u32 {
        let is_swamped = self.spent.get() - self.phase_began.get() > limits::STEPS_PER_PHASE
            || self.runaways.get().0 > limits::RUNAWAYS_PER_PHASE;
        let left = self.left();
        self.resume_turn(if is_swamped { limits::LIGHT_TURN } else { limits::STEPS_PER_TURN });
        left
    }

    #[inline]
    pub fn resume_turn(&self, left: u32) {
        self.turn_ends.set(self.spent.get() + u64::from(left));
    }

    /// In this turn.
    #[inline]
    pub fn left(&self) -> u32 {
        (self.turn_ends.get() - self.spent.get()) as u32
    }

    /// Says whether the turn could afford it.
    #[must_use]
    #[inline]
    pub fn spend(&self, steps: u32) -> bool {
        let spent = self.spent.get() + u64::from(steps);
        if spent > self.turn_ends.get() {
            self.run_out();
            return false;
        }
        self.spent.set(spent);
        true
    }

    #[cold]
    fn run_out(&self) {
        let end = self.turn_ends.get();
        self.spent.set(end);
        self.runaways.update(|(count, last)| (count + u32::from(last != end), end));
    }

    /// Books what follows to an account, if there is a meter. Gives the one that was open.
    #[inline]
    pub fn charge(&self, account: Account) -> Account {
        let switch = |meter: &RefCell<Meter>| meter.borrow_mut().switch(account, self.spent.get());
        self.meter.as_ref().map_or(account, switch)
    }

    /// Says whether one more call fits inside those under way. If so, [`Self::leave_call`] follows.
    #[must_use]
    #[inline]
    pub fn enter_call(&self) -> bool {
        let fits = self.calls.get() < limits::CALL_DEPTH;
        self.calls.set(self.calls.get() + u32::from(fits));
        fits
    }

    #[inline]
    pub fn leave_call(&self) {
        self.calls.set(self.calls.get() - 1);
    }

    /// One more expression inside those under way, if it fits.
    #[inline]
    pub fn nest(&self) -> Option<Nesting<'_>> {
        (self.expressions.get() < limits::EXPRESSION_DEPTH).then(|| {
            self.expressions.update(|depth| depth + 1);
            Nesting(&self.expressions)
        })
    }
}
