//! What each goal, handler and sense costs, from running a copy of the world on.

use glassmind::eval::{Account, Cost, Meter};
use glassmind::{Program, World};
use glassmind_lang::base::{Sorting, Span};
use glassmind_lang::program::Compiled;

/// How many ticks ahead it looks.
const HORIZON: u64 = 100;
/// For how many milliseconds it runs. A browser's clock is coarse, so a light world is run again
/// and again, up to so many times.
const PATIENCE: f64 = 600.0;
const MOST_ROUNDS: u32 = 500;

pub struct Profile {
    /// The one that the spans are of.
    pub program: Program,
    /// Which ticks were measured: the one before the first, and the last.
    pub ticks: (u64, u64),
    /// The dearest first.
    pub parts: Vec<Expense>,
}

/// What one part costs in a mean tick, for all actors together.
pub struct Expense {
    pub name: String,
    pub span: Option<Span>,
    pub milliseconds: f64,
    /// Of the whole tick's time, from 0 to 1.
    pub share: f64,
    pub steps: f64,
}

impl Profile {
    /// `clock` tells the time in milliseconds.
    pub fn of(world: &World, clock: fn() -> f64) -> Self {
        let (mut meter, mut ticks, deadline) = (Meter::new(clock), 0, clock() + PATIENCE);
        let is_due = |ticks| ticks > 0 && clock() >= deadline;
        for _ in 0..MOST_ROUNDS {
            // Only the first round may be cut short, so that every tick counts alike.
            let mut copy = world.clone();
            for _ in 0..HORIZON {
                if ticks < HORIZON && is_due(ticks) {
                    break;
                }
                meter = copy.step_metered(meter);
                ticks += 1;
            }
            if is_due(ticks) {
                break;
            }
        }
        let total: f64 = meter.costs.iter().map(|cost| cost.time.max(0.0)).sum();
        let expense = |cost: &Cost| {
            let (name, span) = label(world.program().code(), cost.account);
            let (time, ticks) = (cost.time.max(0.0), ticks as f64);
            let share = if total > 0.0 { time / total } else { 0.0 };
            Expense {
                name,
                span,
                milliseconds: time / ticks,
                share,
                steps: cost.steps as f64 / ticks,
            }
        };
        let mut parts: Vec<_> = meter.costs.iter().map(expense).collect();
        parts.order_by(|a, b| b.share.total_cmp(&a.share));
        let ticks = (world.tick(), world.tick() + ticks.min(HORIZON));
        Self { program: world.program().clone(), ticks, parts }
    }

    pub fn milliseconds(&self) -> f64 {
        self.parts.iter().map(|part| part.milliseconds).sum()
    }
}

fn label(program: &Compiled, account: Account) -> (String, Option<Span>) {
    let name = match account {
        Account::Goal(goal) => {
            return (
                format!("goal `{}`", program.goals[goal].name),
                Some(program.goals[goal].span),
            );
        }
        Account::Handler(span) => {
            let head = program.text(span).split('{').next().unwrap_or_default();
            return (format!("`{}`", head.trim()), Some(span));
        }
        Account::Sight => "Sight",
        Account::Hearing => "Hearing",
        Account::Scheduling => "Choosing what runs",
        Account::Actions => "Moving and acting",
        Account::Effects => "Effects",
        Account::Memory => "Memory and opinion",
    };
    (name.into(), None)
}
