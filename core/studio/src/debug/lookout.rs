//! Watches one tick or input for breakpoints. Nothing is kept from one to the next, so no seek,
//! edit or reset can leave a breakpoint with a wrong idea of the past.

use super::Breakpoint;
use glassmind::World;
use glassmind::eval::{Claim, Observer, Reader, Scope, Turn};
use glassmind::explain::Trace;
use glassmind::world::{Stack, StackId};
use glassmind_lang::base::{EntityId, FileId, Span, Text};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Boost;

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub entity: Option<EntityId>,
    pub sentence: String,
    pub span: Option<Span>,
}

/// Finds the breakpoints that show in the world after a tick or an input: all but lines.
pub struct Tripwire<'a> {
    breakpoints: &'a [Breakpoint],
    selected: Option<EntityId>,
    /// For each, whether it is a condition that held before the change.
    held: Vec<bool>,
    /// The first.
    pub hit: Option<Hit>,
}

impl<'a> Tripwire<'a> {
    /// Takes the world as it is before it changes.
    pub fn new(world: &World, selected: Option<EntityId>, breakpoints: &'a [Breakpoint]) -> Self {
        let held = breakpoints.iter().map(|it| it.holds(world, selected)).collect();
        Self { breakpoints, selected, held, hit: None }
    }

    /// Looks at the tick or input that the world has just had.
    pub fn check(&mut self, world: &World) {
        let (reader, selected) = (world.reader(), self.selected);
        for (breakpoint, held) in self.breakpoints.iter().zip(&mut self.held) {
            let did_hold = std::mem::replace(held, breakpoint.holds(world, selected));
            let found = match breakpoint {
                Breakpoint::Condition(probe) => {
                    (*held && !did_hold).then(|| (None, format!("`{}` came true", probe.text)))
                }
                _ => (world.events().iter())
                    .find(|event| breakpoint.awaits(reader, event, selected))
                    .map(|event| (event.entity(), world.describe(event))),
            };
            let hit = found.map(|(entity, sentence)| Hit { entity, sentence, span: None });
            self.hit = self.hit.take().or(hit);
        }
    }
}

/// A line of the running text that stops the world.
#[derive(Clone)]
pub struct ArmedLine {
    pub file: FileId,
    pub line: u32,
    /// Such as `line 3`. The user's text may be ahead of the one that runs.
    pub known_as: Text,
}

/// Traces one actor, and watches everyone for the lines that have breakpoints.
pub struct Lookout {
    pub trace: Option<Trace>,
    /// A trace is of the tick alone, without the inputs that are replayed after it.
    is_tick_over: bool,
    lines: Vec<ArmedLine>,
    pub hit: Option<Hit>,
}

impl Lookout {
    pub fn new(actor: Option<EntityId>, lines: &[ArmedLine]) -> Self {
        Self { trace: actor.map(Trace::of), is_tick_over: false, lines: lines.into(), hit: None }
    }
}

impl Observer for Lookout {
    fn watches(&self, entity: EntityId) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.watches(entity))
    }

    fn watches_statements(&self, entity: EntityId) -> bool {
        !self.lines.is_empty() || self.watches(entity)
    }

    fn look(&mut self, reader: Reader, viewer: EntityId, screens: &[(Cell, EntityId)]) {
        self.trace.iter_mut().for_each(|trace| trace.look(reader, viewer, screens));
    }

    fn boost(&mut self, reader: Reader, scope: &Scope, boost: &Boost, given: Option<f64>) {
        self.trace.iter_mut().for_each(|trace| trace.boost(reader, scope, boost, given));
    }

    fn score(&mut self, actor: EntityId, stack: &Stack, total: Option<f64>, claim: Claim) {
        self.trace.iter_mut().for_each(|trace| trace.score(actor, stack, total, claim));
    }

    fn turn(&mut self, actor: EntityId, stack: StackId, turn: Turn) {
        self.trace.iter_mut().for_each(|trace| trace.turn(actor, stack, turn));
    }

    fn end_of_tick(&mut self) {
        self.is_tick_over = true;
    }

    fn statement(&mut self, reader: Reader, scope: &Scope, span: Span) {
        if let Some(trace) = self.trace.as_mut().filter(|_| !self.is_tick_over) {
            trace.statement(reader, scope, span);
        }
        if self.hit.is_none()
            && !self.lines.is_empty()
            && let at = (span.file, reader.program.line(span))
            && let Some(armed) = self.lines.iter().find(|it| (it.file, it.line) == at)
        {
            let name = scope.me.map_or("it", |me| reader.describe().name(me));
            self.hit = Some(Hit {
                entity: scope.me,
                sentence: format!("{name} ran {}", armed.known_as),
                span: Some(span),
            });
        }
    }
}
