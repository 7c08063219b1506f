//! Holding a step to what its text says will happen.

use glassmind::World;
use glassmind_lang::base::time::stopwatch;
use glassmind_lang::base::words::{fold, number};
use glassmind_lang::program::{OpKind, Trial};

use super::{Answers, Claim, Exam, Mistake, Part, Search, Step, Widget};
use crate::debug::Probe;
use crate::testing::Failure;

impl Claim {
    pub(super) fn is_quoted_from(&self, step: &Step) -> bool {
        let quotation = bare(&self.supposition.words);
        let hints = step.challenge.iter().flat_map(|challenge| challenge.hints.clone());
        let mut texts = step.parts.iter().flat_map(sentences).chain(hints);
        texts.any(|text| bare(&text).contains(&quotation))
    }

    /// Runs its test.
    pub(super) fn check(&self, step: &Step) -> Result<(), Mistake> {
        let (line, answers) = (self.supposition.line, step.with(&self.supposition.changes));
        let test = format!("test \"\" {{ {}\n{}}}\n", search_figures(step, &answers), self.body);
        let exam = Exam::new(step, &answers, &test, self.body_line).map_err(|mistake| {
            let line = if mistake.line < self.body_line { line } else { mistake.line };
            Mistake::new(line, format!("this claim does not compile: {}", mistake.message))
        })?;
        let tests = &exam.program.code().tests[exam.tests.clone()];
        let mut ops = tests.iter().flat_map(|test| &test.script.ops);
        if !ops.any(|op| matches!(op.kind, OpKind::Trial(Trial::Expect(..) | Trial::Way(_)))) {
            return Err(Mistake::new(line, "this claim's code block has no `expect`"));
        }
        exam.run().into_iter().find_map(|report| report.failure).map_or(Ok(()), |failure| {
            let why = format!("\"{}\" is not so{}", self.supposition.words, account(&failure));
            Err(Mistake::new(exam.line_of(&failure).unwrap_or(line), why))
        })
    }
}

/// The end of a sentence that tells an author of a failure.
pub(super) fn account(Failure { tick, seed, message, values, .. }: &Failure) -> String {
    let lines = Vec::from_iter([message].into_iter().chain(values).map(String::as_str));
    format!(" at {} with seed {seed}: {}", stopwatch(*tick), lines.join("; "))
}

fn sentences(part: &Part) -> Vec<String> {
    match part {
        Part::Paragraph(text) => vec![text.clone()],
        Part::Bullets(items) => items.clone(),
        Part::Sample(_) => Vec::new(),
        Part::Control(control) => vec![control.label.clone()],
    }
}

/// Without emphasis, code marks, letter case or spacing.
fn bare(text: &str) -> String {
    let text = fold(&text.replace(['*', '`', '\\'], ""));
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// A test cannot see the search that a step shows, so its outcome is given as two variables.
fn search_figures(step: &Step, answers: &Answers) -> String {
    let search = step.controls().find_map(|control| {
        let Widget::Search { expression } = &control.widget else { return None };
        Search::asked(&Probe::new(expression), &World::new(&step.compile(answers).ok()?)).ok()
    });
    let Some(search) = search.map(|it| it.after(usize::MAX)) else { return String::new() };
    let (cells, cost) = (search.expanded.len(), search.cost().map_or("none".into(), number));
    format!("let cells_expanded = {cells}; let route_cost = {cost}")
}
