//! Events as the signals that stand for them.

use glassmind::{Detail, EntityId, Event, GoalCall, Request, Topic, Value};
use godot::prelude::*;

use crate::running::GlassmindCore;
use crate::values::{number, outward, text};

/// A signal's name, and its arguments after whom it happened to.
type Emission = (&'static str, VarArray);

/// Each argument as a scenario's value.
macro_rules! values {
    ($($value:expr),*) => { varray![$(&outward(&Value::from($value))),*] };
}

#[godot_api(secondary)]
impl GlassmindCore {
    /// Each event that has not been handed over, as `[signal, id or -1, arguments, sentence]`.
    /// Sentences are slow to make, so only an error has one unless they are asked for.
    #[func]
    fn take_events(&mut self, with_sentences: bool) -> VarArray {
        let from = std::mem::replace(&mut self.told, self.world.events().len());
        let tell = |event: &Event| {
            let is_error = event.topic() == Topic::Error;
            let plain = if is_error { "erred" } else { "" };
            let emission =
                self.world.detail(event).and_then(emission).unwrap_or((plain, varray![]));
            let sentence = (with_sentences || is_error).then(|| self.world.describe(event));
            (sentence.is_some() || !emission.0.is_empty())
                .then(|| row(emission, event.entity(), &sentence.unwrap_or_default()))
        };
        self.world.events()[from..].iter().filter_map(tell).collect()
    }

    /// The open requests, as the events that made them.
    #[func]
    fn requests(&self) -> VarArray {
        let tell = |request: Request| {
            let actor = request.actor;
            row(requested(request), Some(actor), "")
        };
        self.world.requests().map(tell).collect()
    }
}

fn row((signal, args): Emission, who: Option<EntityId>, sentence: &str) -> Variant {
    let (signal, who) = (StringName::from(signal), who.map_or(-1, number));
    varray![&signal, who, &args, &text(sentence)].to_variant()
}

fn requested(Request { id, goal, args, .. }: Request) -> Emission {
    ("requested", varray![u64::from(id) as i64, &text(goal), &outward(&args.into())])
}

fn called(GoalCall { name, args, depth, .. }: GoalCall, more: VarArray) -> VarArray {
    let mut all = values![name, args];
    all.push(depth as i64);
    all.extend_array(&more);
    all
}

fn emission(detail: Detail) -> Option<Emission> {
    let anyone = |id: Option<EntityId>| id.map(Value::from).unwrap_or_default();
    Some(match detail {
        Detail::Requested(request) => requested(request),
        Detail::Withdrawn(id) => ("withdrawn", varray![u64::from(id) as i64]),
        Detail::Saw(other) => ("saw", values![other]),
        Detail::Glimpsed(other) => ("glimpsed", values![other]),
        Detail::Lost(other) => ("lost", values![other]),
        Detail::Said(words, to) => ("said", values![words, anyone(to)]),
        Detail::Noise(what, at, range) => ("made_noise", values![what, at, range]),
        Detail::Took(item) => ("took", values![item]),
        Detail::PutDown(item) => ("put_down", values![item]),
        Detail::Gave(item, to) => ("gave", values![item, to]),
        Detail::Hurt(amount, by) => ("hurt", values![amount, anyone(by)]),
        Detail::Died(by) => ("died", values![anyone(by)]),
        Detail::Opened(by) => ("opened", values![anyone(by)]),
        Detail::Closed => ("closed", values![]),
        Detail::Spawned => ("spawned", values![]),
        Detail::Removed => ("removed", values![]),
        Detail::Noted(words) => ("noted", values![words]),
        Detail::Ended(ending) => ("ended", values![ending.won, ending.why]),
        Detail::GoalStarted(call) => ("goal_started", called(call, values![])),
        Detail::GoalFinished(call, result) => ("goal_finished", called(call, values![result])),
        Detail::GoalFailed(call, code, why) => {
            ("goal_failed", called(call, values![code.name(), why]))
        }
        Detail::GoalDropped(call) => ("goal_dropped", called(call, values![])),
        Detail::GoalEntered(goal, state) => ("goal_entered", values![goal, state]),
        Detail::GoalInterrupted(goal, by) => ("goal_interrupted", values![goal, by]),
        Detail::GoalResumed(goal) => ("goal_resumed", values![goal]),
        _ => return None,
    })
}
