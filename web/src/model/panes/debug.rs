//! What the Debug view is told.

use glassmind_lang::base::{SortedSet, Span};
use glassmind_lang::program::Value;
use glassmind_studio::debug::{read_before_statement, warnings};
use serde::{Deserialize, Serialize};

use crate::model::{Model, Sample};

/// Statements shown to each side of the one that has been stepped to.
const AROUND: usize = 3;
/// There are this many styles of line in `debug.css`.
const MOST_SERIES: usize = 5;
const MOST_WARNINGS: usize = 20;

/// Each value with how many ticks ago it was.
pub type Series = Vec<(u64, Option<f64>)>;

#[derive(Default, Serialize, Deserialize)]
pub struct DebugBrief {
    pub has_actor: bool,
    pub is_stepping: bool,
    pub shows_past: bool,
    pub statements: Vec<StatementRow>,
    pub breakpoints: Vec<String>,
    pub watches: Vec<WatchRow>,
    /// By each stack's goal and arguments.
    pub scores: Vec<(String, Series)>,
    pub warnings: Vec<WarningRow>,
    pub warning_count: usize,
}

#[derive(Serialize, Deserialize)]
pub struct StatementRow {
    pub code: String,
    pub span: Span,
    pub place: Option<String>,
    /// Only for the one that has been stepped to.
    pub variables: Option<Vec<(String, String)>>,
}

#[derive(Serialize, Deserialize)]
pub struct WatchRow {
    pub text: String,
    pub value: Result<String, String>,
    pub before_statement: Option<Result<String, String>>,
    pub is_of_place: bool,
    pub is_drawn: bool,
    pub series: Series,
}

#[derive(Serialize, Deserialize)]
pub struct WarningRow {
    pub text: String,
    pub hint: String,
    pub span: Option<Span>,
    pub place: Option<String>,
    pub tick: Option<u64>,
}

impl Model {
    pub fn brief_debug(&self) -> Option<DebugBrief> {
        let found = warnings(self.reader(), &self.debugger.chronicle);
        let mut brief = DebugBrief {
            has_actor: self.selected.is_some(),
            is_stepping: self.selected.is_some() && self.stepped_statement().is_some(),
            shows_past: self.timeline.shows_past(),
            warning_count: found.len(),
            ..DebugBrief::default()
        };
        for warning in found.into_iter().take(MOST_WARNINGS) {
            let (span, tick) = (warning.span, warning.tick);
            let (hint, place) = (warning.hint.into(), span.and_then(|span| self.place_of(span)));
            brief.warnings.push(WarningRow { text: warning.text, hint, span, place, tick });
        }
        for breakpoint in &self.debugger.breakpoints {
            brief.breakpoints.push(breakpoint.describe(&self.draft.project));
        }
        self.tell_statements(&mut brief);
        self.tell_watches(&mut brief);
        Some(brief)
    }

    fn tell_statements(&self, brief: &mut DebugBrief) {
        // While it plays they would only flicker.
        let Some(trace) = self.trace.as_ref().filter(|_| !self.playback.is_moving_on()) else {
            return;
        };
        let (reader, at) = (self.reader(), self.stepped_statement());
        let from_first =
            trace.statements.iter().enumerate().skip(at.unwrap_or(0).saturating_sub(AROUND));
        for (index, statement) in from_first.take(2 * AROUND + 1) {
            let variables = statement.variables.iter();
            let variables =
                variables.map(|(name, value)| (name.to_string(), reader.describe().literal(value)));
            brief.statements.push(StatementRow {
                code: reader.program.quote(statement.span).to_string(),
                span: statement.span,
                place: self.place_of(statement.span),
                variables: (at == Some(index)).then(|| variables.collect()),
            });
        }
    }

    fn tell_watches(&self, brief: &mut DebugBrief) {
        let (world, samples, probes) =
            (self.world(), &self.debugger.samples, &self.debugger.watches);
        let series = |value: &dyn Fn(&Sample) -> Option<f64>| -> Series {
            samples.iter().map(|it| (world.tick().saturating_sub(it.tick), value(it))).collect()
        };
        let written =
            |read: Result<Value, String>| read.map(|it| self.reader().describe().literal(&it));
        let stepped = self.selected.zip(self.stepped_statement()).filter(|_| !probes.is_empty());
        let before = stepped
            .and_then(|(actor, at)| read_before_statement(&self.timeline, actor, at, probes));
        for (index, probe) in probes.iter().enumerate() {
            brief.watches.push(WatchRow {
                text: probe.text.clone(),
                value: written(probe.read(world, self.selected)),
                before_statement: before.as_ref().map(|values| written(values[index].clone())),
                is_of_place: probe.is_of_place(world),
                is_drawn: self.debugger.drawn_watch().is_some_and(|it| it.text == probe.text),
                series: series(&|sample| sample.watches.get(index).copied().flatten()),
            });
        }
        let names: SortedSet<_> =
            samples.iter().flat_map(|it| &it.scores).map(|it| &*it.0).collect();
        for name in names.into_iter().take(MOST_SERIES) {
            let score =
                |sample: &Sample| sample.scores.iter().find(|it| it.0 == name).map(|it| it.1);
            brief.scores.push((name.into(), series(&score)));
        }
    }
}
