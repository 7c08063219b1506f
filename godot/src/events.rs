//! Events as the signals that stand for them.

use std::collections::HashMap;

use glassmind::{Detail, EntityId, Event, GoalCall, Request, Topic, Value};
use godot::prelude::*;

use crate::running::GlassmindCore;
use crate::values::{number, outward, text};
use Argument::{Plain, Whole};

/// A signal's name, and its arguments after whom it happened to.
type Emission = (&'static str, Vec<Argument>);

enum Argument {
    Plain(Value),
    Whole(u64),
}

macro_rules! values {
    ($($value:expr),*) => { vec![$(Plain(Value::from($value))),*] };
}

/// Some events, in order. A crowd raises thousands in a tick, so the arguments of each cross only
/// if a script finds that something is connected to its signal.
#[derive(GodotClass, Default)]
#[class(no_init)]
struct GlassmindEvents {
    /// Empty for an event that has only a sentence.
    #[var]
    signals: Array<StringName>,
    /// Whom each happened to, or -1.
    #[var]
    subjects: PackedInt64Array,
    /// Empty unless they were asked for, or it is an error.
    #[var]
    sentences: PackedStringArray,
    arguments: Vec<Vec<Argument>>,
}

#[godot_api]
impl GlassmindEvents {
    #[func]
    fn arguments(&self, index: u32) -> VarArray {
        let cross = |argument: &Argument| match argument {
            Plain(value) => outward(value),
            Whole(number) => (*number as i64).to_variant(),
        };
        self.arguments[index as usize].iter().map(cross).collect()
    }
}

impl GlassmindEvents {
    /// None if there are none.
    fn of(events: impl Iterator<Item = (Emission, Option<EntityId>, String)>) -> Option<Gd<Self>> {
        let (mut events, mut names) = (events.peekable(), HashMap::new());
        events.peek()?;
        let mut all = Self::default();
        for ((signal, arguments), who, sentence) in events {
            all.signals.push(&*names.entry(signal).or_insert_with(|| StringName::from(signal)));
            all.subjects.push(who.map_or(-1, number));
            all.sentences.push(&text(sentence));
            all.arguments.push(arguments);
        }
        Some(Gd::from_object(all))
    }
}

#[godot_api(secondary)]
impl GlassmindCore {
    /// Those that have not been handed over.
    #[func]
    fn take_events(&mut self, with_sentences: bool) -> Option<Gd<GlassmindEvents>> {
        let from = std::mem::replace(&mut self.told, self.world.events().len());
        let tell = |event: &Event| {
            let is_error = event.topic() == Topic::Error;
            let plain = if is_error { "erred" } else { "" };
            let emission = self.world.detail(event).and_then(emission).unwrap_or((plain, vec![]));
            let sentence = (with_sentences || is_error).then(|| self.world.describe(event));
            (sentence.is_some() || !emission.0.is_empty())
                .then(|| (emission, event.entity(), sentence.unwrap_or_default()))
        };
        GlassmindEvents::of(self.world.events()[from..].iter().filter_map(tell))
    }

    /// The open requests, as the events that made them.
    #[func]
    fn requests(&self) -> Option<Gd<GlassmindEvents>> {
        let tell = |request: Request| {
            let actor = request.actor;
            (requested(request), Some(actor), String::new())
        };
        GlassmindEvents::of(self.world.requests().map(tell))
    }
}

fn requested(Request { id, goal, args, .. }: Request) -> Emission {
    ("requested", vec![Whole(id.into()), Plain(goal.into()), Plain(args.into())])
}

fn called(GoalCall { name, args, depth, .. }: GoalCall, more: Vec<Argument>) -> Vec<Argument> {
    [Plain(name.into()), Plain(args.into()), Whole(depth as u64)].into_iter().chain(more).collect()
}

fn emission(detail: Detail) -> Option<Emission> {
    let anyone = |id: Option<EntityId>| id.map(Value::from).unwrap_or_default();
    Some(match detail {
        Detail::Requested(request) => requested(request),
        Detail::Withdrawn(id) => ("withdrawn", vec![Whole(u64::from(id))]),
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
