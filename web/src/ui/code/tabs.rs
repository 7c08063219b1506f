//! A tab for each of the scenario's files, and the form that names one.

use glassmind::Severity;
use glassmind_lang::base::FileId;
use glassmind_lang::base::paths::{file_name, folder};
use glassmind_lang::syntax::Trees;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::browser;
use crate::model::{Action, FileAction};
use crate::ui::use_store;
use crate::ui::widgets::{icon, icon_button};

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    New,
    /// The file in front.
    Anew,
}

#[derive(Properties, PartialEq)]
pub struct FileTabsProps {
    pub naming: Option<Naming>,
    pub name_file: Callback<Option<Naming>>,
}

/// A lone file has no tab.
#[component]
pub fn FileTabs(FileTabsProps { naming, name_file }: &FileTabsProps) -> Html {
    let store = use_store();
    let model = store.model();
    let (draft, send) = (&model.draft, store.with(Action::File));
    let (project, front) = (&draft.project, draft.front);
    let included = use_memo(project.clone(), |project| {
        project.has_several().then(|| Trees::of_project(project).included)
    });
    let is_included = |file| included.iter().all(|all| all.contains(&file));
    // The form has done its work once the files are other than they were.
    let paths: Vec<_> = project.entries().iter().map(|file| file.0.clone()).collect();
    let close = name_file.reform(|()| None);
    use_effect_with((paths, front), {
        let close = close.clone();
        move |_| move || close.emit(())
    });
    let tab = |(position, (path, _)): (usize, (&str, &str))| {
        let file = FileId::at(position);
        let mut own = draft.diagnostics.iter().filter(|found| found.span().file == file);
        let has_errors = own.any(|found| found.severity() == Severity::Error);
        let (mark, note) = match position {
            _ if has_errors => (Some("warning"), "It has errors"),
            0 => (Some("play"), "The file that runs"),
            _ if is_included(file) => (None, "Included"),
            _ => (None, "Not included"),
        };
        let class =
            classes!(has_errors.then_some("problem"), (!is_included(file)).then_some("idle"));
        html! {
            <button {class} title={note} aria-pressed={(file == front).to_string()}
                onclick={send.reform(move |_| FileAction::Show(file))}>
                { for mark.map(icon) }
                <span><span class="folder">{ folder(path) }</span>{ file_name(path) }</span>
            </button>
        }
    };
    let path = draft.front_path();
    let download = Callback::from({
        let (project, path) = (project.clone(), path.to_owned());
        move |_| browser::download(file_name(&path), project.get(&path).unwrap_or_default())
    });
    let open = send.reform(|_| FileAction::Open);
    html! {
        <>
            if project.has_several() {
                <div class="file-tabs">
                    <div role="group" aria-label="Files">{ for project.files().enumerate().map(tab) }</div>
                    <div class="file-tools">
                        { icon_button("plus", "Add a file", "", name_file.reform(|_| Some(Naming::New))) }
                        <details>
                            <summary class="icon-button" aria-label="Options for this file" title="Options for this file">
                                { icon("more") }
                            </summary>
                            <div onclick={fold_away}>
                                <button onclick={name_file.reform(|_| Some(Naming::Anew))}>{ "Rename this file…" }</button>
                                <button onclick={download}>{ "Download this file" }</button>
                                if front != FileId::SCENARIO {
                                    <button onclick={&open}>{ "Run this file instead" }</button>
                                    <button onclick={send.reform(|_| FileAction::Remove)}>{ "Remove this file" }</button>
                                }
                            </div>
                        </details>
                    </div>
                </div>
            }
            if let Some(naming) = *naming {
                <NameForm key={naming as u8} {naming} {close} />
            } else if !is_included(front) {
                <p class="file-note">
                    <span class="why">{ format!("{} does not include this file.", project.path()) }</span>
                    <button class="link jump" onclick={open}>{ "Run it instead" }</button>
                </p>
            }
        </>
    }
}

/// Closes the list of options once one is taken.
fn fold_away(event: MouseEvent) {
    let list = event.target_unchecked_into::<Element>().closest("details");
    list.ok().flatten().inspect(|list| _ = list.remove_attribute("open"));
}

#[derive(Properties, PartialEq)]
struct NameFormProps {
    naming: Naming,
    close: Callback<()>,
}

#[component]
fn NameForm(NameFormProps { naming, close }: &NameFormProps) -> Html {
    let (store, field, tick_box) = (use_store(), use_node_ref(), use_node_ref());
    let (model, is_new) = (store.model(), *naming == Naming::New);
    // Yew would tick it again at each render if the markup did.
    use_effect_with(tick_box.clone(), |it| {
        it.cast::<HtmlInputElement>().inspect(|it| it.set_checked(true));
    });
    let old = if is_new { String::new() } else { model.draft.front_path().to_owned() };
    use_effect_with(field.clone(), move |field| {
        field.cast::<HtmlInputElement>().inspect(|field| {
            field.set_value(&old);
            _ = field.focus();
            field.select();
        });
    });
    let onsubmit = store.with({
        let (field, tick_box) = (field.clone(), tick_box.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let path = field.cast::<HtmlInputElement>().map(|it| it.value()).unwrap_or_default();
            Action::File(match tick_box.cast::<HtmlInputElement>() {
                Some(tick_box) => FileAction::Add { path, is_included: tick_box.checked() },
                None => FileAction::Rename(path),
            })
        }
    });
    let onkeydown = {
        let close = close.clone();
        move |event: KeyboardEvent| _ = (event.key() == "Escape").then(|| close.emit(()))
    };
    html! {
        <form class="file-form" {onsubmit} {onkeydown}>
            <input ref={field} class="code" aria-label="File name" placeholder="guards.glass" required=true
                autocomplete="off" autocapitalize="off" spellcheck="false" />
            if is_new {
                <label class="tick-box"><input ref={tick_box} type="checkbox" />{ "Include it" }</label>
            }
            <button class="button primary">{ if is_new { "Add" } else { "Rename" } }</button>
            <button class="button" type="button" onclick={close.reform(drop)}>{ "Cancel" }</button>
        </form>
    }
}
