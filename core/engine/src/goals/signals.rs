//! The two phases of a tick in which handlers run.

use super::handlers::deliver;
use super::queue::Queue;
use super::settle;
use crate::eval::Stage;
use crate::world::{Entity, Phase, Signal, moved};
use glassmind_lang::base::{SortedSet, Sorting, Ticks, fingerprint, limits};
use glassmind_lang::program::{Compiled, Trigger};

/// Runs the handlers for the events raised so far. Those that they raise wait for the next tick.
pub fn handle_signals(stage: &mut Stage) {
    let mut queue = Queue::open(stage, Phase::Events);
    let (mut signals, first) = (std::mem::take(&mut stage.state.signals), queue.first(stage));
    stage.caches.moved = SortedSet::new();
    signals.order_by_key(|signal| (signal.to < first, signal.to));
    let mut waiting: Vec<Signal> = Vec::new();
    for signal in signals {
        let Signal { to, trigger, ref args } = signal;
        let turn = |stage: &mut Stage| {
            deliver(stage, to, trigger, args);
            settle(stage);
        };
        if !stage.entity(to).is_alive() {
            continue;
        } else if waiting.len() >= limits::WAITING_EVENTS {
            turn(stage);
        } else if waiting.last().is_some_and(|earlier| earlier.to == to)
            || !queue.serve(stage, to, || fingerprint(trigger.name()), turn)
        {
            // An entity's events keep their order.
            waiting.push(signal);
        }
    }
    waiting.append(&mut stage.state.signals);
    stage.caches.moved = moved(&waiting);
    stage.state.signals = waiting;
    queue.close(stage);
}

pub fn handle_timers(stage: &mut Stage) {
    let (mut queue, now) = (Queue::open(stage, Phase::Timers), stage.state.clock);
    for index in queue.order(stage) {
        let (skipped, entity) = (stage.state.skipped, &mut stage.state.entities.all_mut()[index]);
        if entity.mind.next_timer > now || !entity.is_alive() {
            continue;
        }
        let (id, lapsed) = (entity.id, skipped + std::mem::take(&mut entity.mind.timers_waited));
        entity.mind.next_timer = next_timer(stage.program, entity, now.saturating_sub(lapsed));
        if entity.mind.next_timer > now {
            continue;
        }
        let turn = |stage: &mut Stage| {
            deliver(stage, id, Trigger::Every(lapsed), &[]);
            settle(stage);
        };
        if queue.serve(stage, id, || 0, turn) {
            let entity = &mut stage.state.entities[id];
            entity.mind.next_timer = next_timer(stage.program, entity, now + 1);
        } else {
            stage.entity(id).mind.timers_waited = lapsed + 1;
        }
    }
    stage.state.skipped = 0;
    settle(stage);
    queue.close(stage);
}

/// The first time from `from` on at which an `every` falls due, whatever states its goals are in.
fn next_timer(program: &Compiled, entity: &Entity, from: Ticks) -> Ticks {
    let mut next = Ticks::MAX;
    let mut note = |period: Ticks, made: Ticks| {
        let rounds = from.saturating_sub(made).div_ceil(period).max(1);
        next = next.min(made.saturating_add(rounds.saturating_mul(period)));
    };
    let handlers = program.kinds[entity.kind].handlers.iter();
    handlers.filter_map(|it| it.0.trigger.period()).for_each(|period| note(period, entity.born));
    for frame in entity.mind.stacks.iter().flat_map(|stack| &stack.frames) {
        program.goals[frame.goal].periods.iter().for_each(|&period| note(period, frame.made));
    }
    next
}
