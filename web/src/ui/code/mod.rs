//! The scenario's text and the library's, beside the running world.

mod answers;
mod editor;
mod tabs;

use glassmind::{Diagnostic, Severity};
use glassmind_lang::base::FileId;
use glassmind_studio::debug::Breakpoint;
use glassmind_studio::views;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::scenarios::{download_label, download_text};
use super::script::{Script, load_failure, loading, use_script};
use super::widgets::{icon, icon_button, message, setter, switch};
use super::{Store, use_store};
use crate::model::{Action, FileAction};
use editor::{CodeEditor, Lines};
use tabs::{FileTabs, Naming};

/// How long after the last key the text is checked.
const CHECK_DELAY_MS: u32 = 300;

#[component]
pub fn CodePanel() -> Html {
    let (store, naming) = (use_store(), use_state_eq(|| None));
    let (script, command) = (use_script("editor"), use_state(|| ("", 0)));
    let model = store.model();
    let (draft, check) = (&model.draft, store.on(Action::Check));
    use_effect_with(draft.project.clone(), move |_| {
        let timer = Timeout::new(CHECK_DELAY_MS, move || check.emit(()));
        move || drop(timer)
    });
    let (front, path) = (draft.front, draft.front.path(&draft.project));
    let (is_scenario, runs_draft) = (path.is_some(), model.runs_draft());
    let name = format!("{} {} {path:?}", model.document.serial, front.0);
    let (show, name_file) = (store.with(|it| Action::File(FileAction::Show(it))), setter(&naming));
    let paused_at =
        model.selected.into_iter().flat_map(|actor| views::paused_at(model.reader(), actor));
    let running: Vec<_> = paused_at
        .filter_map(|span| model.line_of(span))
        .filter_map(|(file, line)| (file == front).then_some(line))
        .collect();
    let lines = model.debugger.breakpoints.iter().filter_map(Breakpoint::on_line);
    let stops: Vec<_> = lines.filter(|it| Some(&*it.path) == path).map(|it| it.line).collect();
    let tool = |name: &'static str, label, keys| {
        let request = (name, command.1 + 1);
        icon_button(name, label, keys, setter(&command).reform(move |_| request))
    };
    html! {
        <section class="code-panel" aria-label="Code">
            <header>
                { switch("segments small", "Text to show",
                    &[(FileId::SCENARIO, "Scenario"), (FileId::LIBRARY, "Library")],
                    if is_scenario { FileId::SCENARIO } else { front }, &show) }
                if is_scenario && !draft.project.has_several() {
                    { icon_button("plus", "Add a file", "", name_file.reform(|_| Some(Naming::New))) }
                }
                <span class="spacer" />
                { tool("find", "Find in the text", "Ctrl F") }
                if is_scenario {
                    { tool("rename", "Rename the name at the caret", "F2") }
                    { tool("format", "Format the text", "Shift Alt F") }
                    { icon_button("download", download_label(&draft.project), "", download_text(&store)) }
                    <button class="button" title="Apply the text and start from tick 0"
                        onclick={store.on(Action::Apply { restart: true })}>
                        { "Restart" }
                    </button>
                    <button class="button primary" disabled={runs_draft && !model.has_unapplied_edits()}
                        title="Apply the text, keeping positions, memory and time (Ctrl Enter)"
                        onclick={store.on(Action::Apply { restart: false })}>{ "Apply" }</button>
                } else {
                    <span class="why">{ "Copy a goal into your scenario to change it" }</span>
                }
            </header>
            if is_scenario { <FileTabs naming={*naming} {name_file} /> }
            { match script {
                Script::Loading => html! { <div class="editor">{ loading("the editor") }</div> },
                Script::Failed(retry) => html! {
                    <div class="editor">{ load_failure("The editor could not be loaded. Your text is safe.", &retry) }</div>
                },
                Script::Loaded(script) => html! {
                    <CodeEditor key={name.clone()} name={name.clone()} store={store.clone()}
                        {script} file={front} lines={Lines { running, stops }} command={*command} />
                },
            } }
            if is_scenario && !draft.diagnostics.is_empty() {
                <ul class="diagnostics" aria-label="Problems">
                    { for draft.diagnostics.iter().map(|found| diagnostic(&store, found)) }
                </ul>
            }
        </section>
    }
}

fn diagnostic(store: &Store, found: &Diagnostic) -> Html {
    let (class, word) = if found.severity() == Severity::Error {
        ("problem", "Error")
    } else {
        ("caution", "Warning")
    };
    html! {
        <li {class}>
            <button onclick={store.on(Action::RevealInDraft(found.span()))}>
                { icon("warning") }
                <span>
                    <strong>{ format!("{word} at {}: ", found.place()) }</strong>
                    { message(found.message()) }
                    if let Some(hint) = found.hint() { <span class="hint">{ message(hint) }</span> }
                </span>
            </button>
        </li>
    }
}
