//! What each part of a scenario costs, for a profile.

use glassmind_lang::base::Span;
use glassmind_lang::program::GoalId;

/// What work is booked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Account {
    /// Its statements, `when` lines and boosts, with all that they call but sub-goals.
    Goal(GoalId),
    Handler(Span),
    Sight,
    Hearing,
    /// Finding which stacks and handlers are to run.
    Scheduling,
    /// Carrying out actions, and keeping bodies apart.
    Actions,
    Effects,
    /// Judging deeds, and tidying memories.
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub account: Account,
    /// By the meter's clock. A coarse clock can leave a small one below 0.
    pub time: f64,
    pub steps: u64,
}

#[derive(Debug)]
pub struct Meter {
    /// The host's. What it says changes nothing in a run.
    clock: fn() -> f64,
    /// The open account, with the time and the steps at which it was opened.
    open: Option<Cost>,
    pub costs: Vec<Cost>,
}

impl Meter {
    pub fn new(clock: fn() -> f64) -> Self {
        Self { clock, open: None, costs: Vec::new() }
    }

    /// Closes the open account, and gives it.
    #[inline(never)]
    pub(super) fn switch(&mut self, account: Account, steps: u64) -> Account {
        // Reading a clock can take as long as a goal does, so that is measured too and taken off.
        let (ended, time) = ((self.clock)(), (self.clock)());
        let Some(open) = self.open.replace(Cost { account, time, steps }) else { return account };
        let known = self.costs.iter().position(|cost| cost.account == open.account);
        let index = known.unwrap_or_else(|| {
            self.costs.push(Cost { time: 0.0, steps: 0, ..open });
            self.costs.len() - 1
        });
        self.costs[index].time += (ended - open.time) - (time - ended);
        self.costs[index].steps += steps - open.steps;
        open.account
    }

    /// For between two ticks, whose time and steps are nobody's.
    pub fn pause(&mut self) {
        self.open = None;
    }
}
