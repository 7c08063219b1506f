//! Reasons to stop. A tick is never left half done, so a run stops at the end of the tick that hit.

use super::Probe;
use crate::api::World;
use crate::base::words::{did_you_mean, fold};
use crate::base::{EntityId, Origin, Span};
use crate::eval::{Observer, Reader, Scope, Verdict};
use crate::program::{Boost, Callee, Program, Value};
use crate::syntax::{self, Syntax};
use crate::timeline::Trace;
use crate::world::{Happening, StackId};

#[derive(Clone, Debug)]
pub enum Breakpoint {
    /// A statement on this line of the scenario runs, or the `when` on it fires.
    Line(u32),
    /// A goal or action starts, or a `goal.state` is entered.
    Enter(String),
    Event(EventKind),
    /// It comes true, with `self` as the selected actor. The flag is whether it held last tick.
    Condition(Probe, bool),
}

/// The events that can be stopped at, and that lanes mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Sighting,
    LostSight,
    Speech,
    Harm,
    Death,
    Failure,
    Interruption,
    Error,
}

impl EventKind {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Sighting, "sees someone"),
        (Self::LostSight, "loses sight of someone"),
        (Self::Speech, "speaks"),
        (Self::Harm, "is hurt"),
        (Self::Death, "dies"),
        (Self::Failure, "fails a goal"),
        (Self::Interruption, "is interrupted"),
        (Self::Error, "errs"),
    ];

    /// Sightings of things are too many to be worth it.
    pub(super) fn of(reader: Reader, happening: &Happening) -> Option<Self> {
        Some(match *happening {
            Happening::Saw(other) if reader.kind(other).is_creature() => Self::Sighting,
            Happening::Lost(other) if reader.kind(other).is_creature() => Self::LostSight,
            Happening::Said { .. } => Self::Speech,
            Happening::Hurt { .. } => Self::Harm,
            Happening::Died { .. } => Self::Death,
            Happening::Ended { outcome: Some(Err(_)), callee, depth, .. }
                if depth == 0 || matches!(callee, Callee::Goal(_)) =>
            {
                Self::Failure
            }
            Happening::Interrupted { .. } => Self::Interruption,
            Happening::Error { .. } => Self::Error,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub entity: Option<EntityId>,
    pub sentence: String,
    pub span: Option<Span>,
}

impl Breakpoint {
    /// Refuses a line on which nothing runs.
    pub fn line(program: &Program, typed: &str) -> Result<Self, String> {
        let line = typed.trim().parse().map_err(|_| format!("`{typed}` is not a line number"))?;
        let runs = |node: &syntax::Node| {
            let owner = node.parent().and_then(|block| block.parent()).map(|owner| owner.kind());
            (node.kind() == Syntax::When || (Syntax::Let..=Syntax::Says).contains(&node.kind()))
                && !matches!(owner, Some(Syntax::Kind | Syntax::Entity | Syntax::Crowd))
                && node.ancestors().all(|outer| outer.kind() != Syntax::Test)
        };
        let mut statements = syntax::parse(&program.scenario.text).root.descendants().filter(runs);
        if statements.any(|node| program.scenario.line(node.text_range().start().into()) == line) {
            return Ok(Self::Line(line));
        }
        Err(format!("no statement or `when` starts on line {line}"))
    }

    pub fn condition(
        world: &World,
        typed: &str,
        selected: Option<EntityId>,
    ) -> Result<Self, String> {
        let probe = Probe::new(typed);
        probe.check(world)?;
        match probe.read(world, selected) {
            Ok(Value::Bool(holds)) => Ok(Self::Condition(probe, holds)),
            Ok(other) => Err(format!("`{typed}` is {}, not true or false", other.type_name())),
            // It may come to make sense, like `last_seen(x).x > 3` once x is seen.
            Err(_) => Ok(Self::Condition(probe, false)),
        }
    }

    /// Refuses a name that the scenario does not have, which would never stop anything.
    pub fn enter(program: &Program, name: &str) -> Result<Self, String> {
        let states = program.goals.iter().flat_map(|goal| {
            goal.sections.iter().map(move |state| format!("{}.{}", goal.name, state.name))
        });
        let actions = crate::program::builtins::Action::ALL
            .iter()
            .map(|action| action.signature().name.to_owned());
        let names: Vec<_> =
            states.map(|name| name.trim_end_matches('.').to_owned()).chain(actions).collect();
        match names.iter().find(|known| fold(known) == fold(name.trim())) {
            Some(known) => Ok(Self::Enter(known.clone())),
            None => {
                let hint = did_you_mean(name, names.iter().map(String::as_str))
                    .map(|hint| format!("; {hint}"));
                Err(format!("there is no goal or state `{name}`{}", hint.unwrap_or_default()))
            }
        }
    }

    /// The same breakpoint once the text is edited. None if its line is gone.
    pub fn after_edit(self, old: &str, new: &str) -> Option<Self> {
        let Self::Line(line) = self else { return Some(self) };
        let [old, new]: [Vec<_>; 2] = [old, new].map(|text| text.lines().map(str::trim).collect());
        let index = line.checked_sub(1)? as usize;
        let wanted = old.get(index)?;
        // Of several lines that read the same, it is the one with the most of its neighbours.
        let likeness = |&at: &usize| {
            let same = |(a, b): &(&&str, &&str)| a == b;
            let above = old[..index].iter().rev().zip(new[..at].iter().rev()).take_while(same);
            above.count() + old[index..].iter().zip(&new[at..]).take_while(same).count()
        };
        let copies = |lines: &[&str]| lines.iter().filter(|&line| line == wanted).count();
        let is_rewritten = old.len() == new.len() && copies(&new) < copies(&old);
        let moved = (0..new.len()).filter(|&at| new[at] == *wanted).max_by_key(likeness);
        Some(Self::Line(if is_rewritten { line } else { moved? as u32 + 1 }))
    }

    pub fn on_line(&self) -> Option<u32> {
        if let Self::Line(line) = self { Some(*line) } else { None }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Line(line) => format!("line {line} runs"),
            Self::Enter(name) => format!("someone enters `{name}`"),
            Self::Event(kind) => format!("the selected actor {}", EventKind::ALL[*kind as usize].1),
            Self::Condition(probe, _) => format!("`{}` comes true", probe.text),
        }
    }

    /// Looks at the tick that has just run. Lines are watched by a [`Lookout`] as it runs.
    pub fn check(&mut self, world: &World, selected: Option<EntityId>) -> Option<Hit> {
        let (reader, describe) = (world.read(), world.read().describe());
        let event = |fits: &dyn Fn(&Happening, Option<EntityId>) -> bool| {
            let event = world.events().iter().find(|event| fits(&event.happening, event.entity))?;
            Some(Hit { entity: event.entity, sentence: describe.sentence(event), span: None })
        };
        match self {
            Self::Line(_) => None,
            Self::Event(kind) => event(&|happening, entity| {
                entity == selected && EventKind::of(reader, happening) == Some(*kind)
            }),
            Self::Enter(name) => event(&|happening, _| match *happening {
                Happening::Started { callee, .. } => reader.program.callee_name(callee) == name,
                Happening::Entered { goal, state, .. } => {
                    describe.plain(&Value::State(goal, state)) == *name
                }
                _ => false,
            }),
            Self::Condition(probe, held) => {
                let holds = probe.read(world, selected) == Ok(true.into());
                let is_new = !std::mem::replace(held, holds) && holds;
                is_new.then(|| Hit {
                    entity: None,
                    sentence: format!("`{}` came true", probe.text),
                    span: None,
                })
            }
        }
    }
}

/// Traces one actor, and watches everyone for the lines that have breakpoints.
pub struct Lookout {
    pub trace: Option<Trace>,
    lines: Vec<u32>,
    pub hit: Option<Hit>,
}

impl Lookout {
    pub fn new(actor: Option<EntityId>, breakpoints: &[Breakpoint]) -> Self {
        let lines = breakpoints.iter().filter_map(Breakpoint::on_line);
        Self { trace: actor.map(Trace::of), lines: lines.collect(), hit: None }
    }
}

impl Observer for Lookout {
    fn watches(&self, entity: EntityId) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.watches(entity))
    }

    fn watches_statements(&self, entity: EntityId) -> bool {
        !self.lines.is_empty() || self.watches(entity)
    }

    fn boost(&mut self, actor: EntityId, stack: StackId, boost: &Boost, given: Option<f64>) {
        self.trace.iter_mut().for_each(|trace| trace.boost(actor, stack, boost, given));
    }

    fn score(&mut self, actor: EntityId, stack: StackId, priority: f64, total: f64) {
        self.trace.iter_mut().for_each(|trace| trace.score(actor, stack, priority, total));
    }

    fn sight(&mut self, viewer: EntityId, target: EntityId, verdict: Verdict) {
        self.trace.iter_mut().for_each(|trace| trace.sight(viewer, target, verdict));
    }

    fn statement(&mut self, reader: Reader, scope: &Scope, span: Span) {
        self.trace.iter_mut().for_each(|trace| trace.statement(reader, scope, span));
        if self.hit.is_none()
            && !self.lines.is_empty()
            && span.origin == Origin::Scenario
            && self.lines.contains(&reader.program.line(span))
        {
            let name = scope.me.map_or("it", |me| reader.describe().name(me));
            self.hit = Some(Hit {
                entity: scope.me,
                sentence: format!("{name} ran line {}", reader.program.line(span)),
                span: Some(span),
            });
        }
    }
}
