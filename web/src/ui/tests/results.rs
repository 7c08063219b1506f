//! An experiment's results as they come in: a plot, a table, and the runs of one point.

use std::rc::Rc;

use glassmind_lang::base::words::{counted, number};
use glassmind_studio::lab::{Measure, Reading, Sample, Summary};
use yew::prelude::*;

use super::plot::{Plot, typical_run};
use super::progress::progress;
use crate::browser;
use crate::model::{Batch, LabAction};
use crate::ui::widgets::{icon, message, setter, switch};

/// Of the chosen point's runs, this many get a button.
const MOST_RUNS: usize = 200;
/// The height that shows the progress bar and the plot.
const RESULTS_PIXELS: i32 = 400;

#[derive(Properties)]
pub struct ResultsProps {
    pub batch: Rc<Batch>,
    pub send: Callback<LabAction>,
    pub file_name: String,
    /// Whether the text has been edited since.
    pub is_outdated: bool,
}

/// The world runs on beside it, and that is no reason to draw it again.
impl PartialEq for ResultsProps {
    fn eq(&self, other: &Self) -> bool {
        self.batch == other.batch && self.is_outdated == other.is_outdated
    }
}

#[component]
pub fn ExperimentResults(
    ResultsProps { batch, send, file_name, is_outdated }: &ResultsProps,
) -> Html {
    let (wants_share, chosen) = (use_state_eq(|| true), use_state_eq(|| None::<usize>));
    // On a small screen the form alone fills the panel.
    let section = use_node_ref();
    use_effect_with(section.clone(), |section| {
        let section = section.cast::<web_sys::HtmlElement>();
        let panel = section.as_ref().and_then(|section| section.parent_element());
        if let Some((section, panel)) = section.zip(panel) {
            panel.set_scroll_top(section.offset_top() + RESULTS_PIXELS - panel.client_height());
        }
    });
    let Some(results) = batch.results() else { return html! {} };
    let (experiment, is_until) =
        (results.experiment, matches!(results.experiment.measure, Measure::Until(_)));
    let summaries: Vec<_> = (0..experiment.points()).map(|point| results.summary(point)).collect();
    let has_share = summaries.iter().any(|summary| summary.held.is_some());
    let has_errors = summaries.iter().any(|summary| summary.errors > 0);
    let shows_share = has_share && (*wants_share || !is_until);
    let open = Callback::from({
        let (send, choose, seeds) = (send.clone(), setter(&chosen), experiment.seeds.len());
        move |run: usize| {
            choose.emit(Some(run / seeds));
            send.emit(LabAction::OpenRun(run));
        }
    });
    let download = Callback::from({
        let (batch, name) = (batch.clone(), format!("{file_name}.csv"));
        // Without the mark, Excel reads other alphabets as Windows-1252.
        move |_| {
            if let Some(results) = batch.results() {
                browser::download(&name, &format!("\u{feff}{}", results.csv()));
            }
        }
    });
    let (Measure::Until(measured) | Measure::Value(measured)) = &experiment.measure;
    let title = match (shows_share, is_until) {
        (true, true) => "Share of runs that reach",
        (true, false) => "Share of runs that end with",
        (false, true) => "Seconds until",
        (false, false) => "Final value of",
    };
    let row = |(point, summary): (usize, &Summary)| {
        let run = typical_run(results, point, summary);
        html! {
            <tr aria-current={(*chosen == Some(point)).then_some("true")}>
                { for experiment.values(point).iter().map(|value| html! { <td>{ value.to_string() }</td> }) }
                if has_share { <td>{ summary.held.map(|(held, of)| format!("{held} of {of}")) }</td> }
                if is_until || !has_share {
                    <td>{ summary.mean().map(number) }</td>
                    <td>{ summary.quantile(0.0).zip(summary.quantile(1.0)).map(|(low, high)| format!("{} to {}", number(low), number(high))) }</td>
                }
                if has_errors { <td>{ format!("{} of {}", summary.errors, summary.runs) }</td> }
                <td>{ run.map(|run| html! { <button class="link jump" onclick={open.reform(move |_| run)}>{ "Open" }</button> }) }</td>
            </tr>
        }
    };
    let run = |(run, sample): (usize, &Sample)| {
        let text = format!(
            "seed {}: {}{}",
            experiment.point_and_seed(run).1,
            reading(&sample.reading, is_until),
            if sample.error.is_some() { ", with an error" } else { "" }
        );
        html! { <li><button class="button" onclick={open.reform(move |_| run)}>{ text }</button></li> }
    };
    html! {
        <section ref={section} class="results" aria-label="Results">
            if *is_outdated {
                <p class="caution" role="status">{ "These results are of an earlier text. Run the experiment again for this one." }</p>
            }
            { progress(batch, send) }
            <div class="actions">
                if is_until { { switch("segments small", "What to plot", &[(true, "How often"), (false, "How soon")], *wants_share, &setter(&wants_share)) } }
                if !batch.is_running() {
                    <span class="why" role="note">{ if batch.done < batch.outcomes.len() { "Stopped after " } else { "Finished " } }{ counted(batch.done, "run") }</span>
                }
                <span class="spacer" />
                <button class="button" disabled={batch.done == 0} onclick={download}>{ icon("download") }{ "Download CSV" }</button>
            </div>
            if let Some((count, why)) = results.unmeasured() {
                <p class="problem">{ counted(count, "run") }{ " could not be measured. The first: " }{ message(why) }</p>
            }
            if let Some((count, first)) = results.errors() {
                <p class="problem">{ counted(count, "run") }{ " had run-time errors, which may sway the figures. The first: " }{ message(first) }</p>
            }
            <h2>{ title }{ " " }<code>{ measured }</code></h2>
            { Plot { results, summaries: &summaries, shows_share, chosen: *chosen, open: &open }.view() }
            if let Some(point) = *chosen {
                <ul class="runs" aria-label="Runs of the chosen point">{ for results.samples(point).take(MOST_RUNS).map(run) }</ul>
            }
            <table aria-label="Points">
                <thead><tr>
                    { for experiment.knobs.iter().map(|knob| html! { <th class="name">{ &knob.name }</th> }) }
                    if has_share { <th>{ "Held in" }</th> }
                    if is_until || !has_share { <th>{ if is_until { "Mean seconds" } else { "Mean" } }</th><th>{ "Range" }</th> }
                    if has_errors { <th>{ "Errors in" }</th> }
                    <th>{ "Run" }</th>
                </tr></thead>
                <tbody>{ for summaries.iter().enumerate().map(row) }</tbody>
            </table>
        </section>
    }
}

fn reading(reading: &Reading, is_until: bool) -> String {
    match *reading {
        Reading::Number(value) => number(value) + if is_until { "s" } else { "" },
        Reading::Truth(holds) => holds.to_string(),
        Reading::Nothing => if is_until { "never" } else { "none" }.into(),
        Reading::Unmeasured(_) => "not measured".into(),
    }
}
