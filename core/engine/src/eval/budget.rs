//! Bounds the work that a scenario can cause. It counts steps, so it runs out at the same place on
//! every machine.

use std::cell::Cell;

use super::workings::Workings;
use glassmind_lang::base::limits;

/// The steps of one tick or input.
#[derive(Debug)]
pub struct Budget {
    left_in_turn: Cell<u32>,
    spent_in_tick: Cell<u64>,
    calls: Cell<u32>,
    expressions: Cell<u32>,
    /// These last as long as a budget does, and every reader has one.
    pub(super) workings: Workings,
}

impl Default for Budget {
    fn default() -> Self {
        let (spent_in_tick, calls, expressions, workings) = Default::default();
        Self {
            left_in_turn: limits::STEPS_PER_TURN.into(),
            spent_in_tick,
            calls,
            expressions,
            workings,
        }
    }
}

impl Budget {
    /// Gives a fresh allowance, and returns what was left of the last for [`Self::resume_turn`].
    #[inline]
    pub fn begin_turn(&self) -> u32 {
        let is_overspent = self.spent_in_tick.get() > limits::STEPS_PER_TICK;
        let allowance =
            if is_overspent { limits::REDUCED_STEPS_PER_TURN } else { limits::STEPS_PER_TURN };
        self.left_in_turn.replace(allowance)
    }

    pub fn resume_turn(&self, left: u32) {
        self.left_in_turn.set(left);
    }

    /// Says whether the turn could afford it.
    #[must_use]
    #[inline]
    pub fn spend(&self, steps: u32) -> bool {
        let left = self.left_in_turn.get();
        self.spent_in_tick.set(self.spent_in_tick.get() + u64::from(steps.min(left)));
        self.left_in_turn.set(left.saturating_sub(steps));
        steps <= left
    }

    /// Says whether one more call fits inside those under way. If so, [`Self::leave_call`] follows.
    #[must_use]
    pub fn enter_call(&self) -> bool {
        let fits = self.calls.get() < limits::CALL_DEPTH;
        self.calls.set(self.calls.get() + u32::from(fits));
        fits
    }

    pub fn leave_call(&self) {
        self.calls.set(self.calls.get() - 1);
    }

    /// Does `work` as one more expression inside those under way, if it fits.
    pub fn in_expression<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let depth = self.expressions.get();
        self.expressions.set(depth + 1);
        let result = (depth < limits::EXPRESSION_DEPTH).then(work);
        self.expressions.set(depth);
        result
    }
}
