//! The scenario's tests, and how each came out.

use glassmind_lang::base::words::{capital, counted};
use glassmind_lang::base::{FileId, Span, place};
use glassmind_lang::syntax::{NodeExt, Syntax, parse, unescape};
use glassmind_studio::testing::Failure;
use yew::prelude::*;

use super::progress::progress;
use crate::model::{Batch, Lab, LabAction, Slot};
use crate::ui::widgets::{empty, icon, message};
use crate::ui::{GuestStore, use_guest};

/// Of a test's other failing seeds, this many get a button.
const MOST_SEEDS: usize = 12;

#[derive(Default)]
struct TestRow {
    name: String,
    span: Span,
    seeds: usize,
    done: usize,
    failures: Vec<Failure>,
    notes: Vec<String>,
}

fn rows(text: &str, batch: Option<&Batch>) -> Vec<TestRow> {
    let row = |test: glassmind_lang::syntax::Node| {
        let words = test
            .child(Syntax::Text)
            .and_then(|name| name.tokens().find(|it| it.kind() == Syntax::Characters));
        let name = words.map(|words| unescape(words.text())).unwrap_or_default();
        TestRow {
            name,
            span: Span::new(FileId::SCENARIO, test.text_range().into()),
            ..TestRow::default()
        }
    };
    let mut rows: Vec<_> = parse(text).root.children_of(Syntax::Test).map(row).collect();
    if let Some(batch) = batch {
        batch.all_cases().iter().for_each(|case| rows[case.0].seeds += 1);
        rows.iter_mut().enumerate().for_each(|(test, row)| row.notes = batch.notes(test).into());
        for ((test, _), failure) in batch.cases() {
            rows[test].done += 1;
            rows[test].failures.extend(failure.cloned());
        }
    }
    rows
}

#[component]
pub fn TestList() -> Html {
    let store = use_guest::<Lab>();
    let lab = store.model();
    let (batch, send) = (lab.test_batch().cloned(), store.dispatch.clone());
    use_effect_with((lab.brief.project.clone(), batch.is_none()), {
        let send = send.clone();
        move |&(_, is_unrun)| {
            if is_unrun {
                send.emit(LabAction::RunTests);
            }
        }
    });
    let rows = use_memo((lab.brief.project.clone(), batch.clone()), |(project, batch)| {
        rows(project.text(), batch.as_deref())
    });
    let failed = rows.iter().filter(|row| !row.failures.is_empty()).count();
    let passed = rows.iter().filter(|row| row.has_passed()).count();
    let left = match rows.len() - passed - failed {
        0 => String::new(),
        left => format!(", {left} not finished"),
    };
    html! {
        <>
            <div class="actions">
                <button class="button primary" disabled={rows.is_empty()} onclick={send.reform(|_| LabAction::RunTests)}>
                    { icon("play") }{ "Run again" }
                </button>
                <button class="button" onclick={send.reform(|_| LabAction::Record)}
                    title="Add a test that repeats what you did in this run, and expects the world to be as it is now">
                    { icon("plus") }{ "Make a test of this moment" }
                </button>
            </div>
            { for batch.iter().chain(lab.batch(Slot::Errand)).map(|batch| progress(batch, &send)) }
            if rows.is_empty() {
                { empty("This scenario has no tests. Play until the world is as it should be, then make a test of that moment. Or write a `test` block in the Code view.") }
            } else {
                <p class="tally" aria-live="polite">{ format!("{passed} passed, {failed} failed{left}") }</p>
                <ul class="test-list" aria-label="Results">
                    { for rows.iter().enumerate().map(|(index, row)| row.view(index, &store)) }
                </ul>
            }
        </>
    }
}

impl TestRow {
    fn has_passed(&self) -> bool {
        self.failures.is_empty() && self.seeds > 0 && self.done == self.seeds
    }

    fn view(&self, index: usize, store: &GuestStore<Lab>) -> Html {
        let (class, mark, verdict) = match (self.failures.len(), self.seeds) {
            _ if self.has_passed() && self.seeds == 1 => ("passed", "check", "passed".into()),
            (_, seeds) if self.has_passed() => {
                ("passed", "check", format!("passed with {seeds} seeds"))
            }
            (0, _) => ("waiting", "circle", "not finished".into()),
            (_, 1) => ("failed", "close", "failed".into()),
            (count, seeds) => {
                ("failed", "close", format!("failed with {count} of {}", counted(seeds, "seed")))
            }
        };
        let open = |failure: &Failure| store.on(LabAction::OpenFailure((index, failure.seed)));
        let other = |failure: &Failure| {
            html! { <button class="link jump" title={failure.message.replace('`', "")} onclick={open(failure)}>{ format!("seed {}", failure.seed) }</button> }
        };
        html! {
            <li {class}>
                { icon(mark) }
                <button class="link" title="Show its text" onclick={store.on(LabAction::Reveal(self.span))}>{ &self.name }</button>
                <span class="why">{ verdict }</span>
                { for self.notes.iter().map(|note| html! { <p class="note why">{ message(&format!("It {note}.")) }</p> }) }
                if let Some(first) = self.failures.first() {
                    <div class="failure">
                        <p>{ format!("{}: ", capital(&place(first.file.as_deref(), first.line))) }{ message(&first.message) }</p>
                        { for first.values.iter().map(|value| html! { <p class="code">{ value }</p> }) }
                        <p>
                            <button class="button" onclick={open(first)}>{ format!("Open seed {} at tick {}", first.seed, first.tick) }</button>
                            { for self.failures.iter().skip(1).take(MOST_SEEDS).map(other) }
                        </p>
                    </div>
                }
            </li>
        }
    }
}
