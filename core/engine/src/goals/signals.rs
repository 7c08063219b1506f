//! The two phases of a tick in which handlers run.

use super::handlers::deliver;
use super::settle;
use crate::eval::Stage;
use glassmind_lang::base::{EntityId, Sorting};
use glassmind_lang::program::Trigger;

/// Runs the handlers for the events raised so far. Those that they raise wait for the next tick.
pub fn handle_signals(stage: &mut Stage) {
    let mut signals = std::mem::take(&mut stage.state.signals);
    signals.order_by_key(|signal| signal.to);
    for signal in signals {
        if stage.entity(signal.to).is_alive() {
            deliver(stage, signal.to, signal.trigger, &signal.args);
            settle(stage);
        }
    }
}

#[inline]
pub fn handle_timers(stage: &mut Stage, id: EntityId) {
    deliver(stage, id, Trigger::Every(0), &[]);
    settle(stage);
}
