//! What a step offers to move, choose, type or read.

use glassmind_studio::lessons::{Control, Widget};
use gloo::timers::callback::Timeout;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::excerpt::Excerpt;
use super::search;
use crate::model::{Desk, Gauge, Study, Tutor, TutorAction};
use crate::ui::widgets::{icon, message, typed};
use crate::ui::{GuestStore, use_guest};

/// How long after the last key an answer is tried.
const TYPING_MS: u32 = 700;
/// A longer line of code is cut down to the statement that holds the answer.
const LONGEST_LINE: usize = 56;

pub fn view<'a>(
    store: &GuestStore<Tutor>,
    desk: &Desk,
    control: &Control,
    gauges: &mut impl Iterator<Item = &'a Gauge>,
) -> Html {
    let (label, blank) = (control.label.clone(), control.blank().unwrap_or_default().to_owned());
    let value = desk.answers.get(&blank).cloned().unwrap_or_default();
    let editor = || {
        let (blank, label, send) = (blank.clone(), label.clone(), store.dispatch.clone());
        html! { <AnswerField {blank} {label} value={value.clone()} {send} /> }
    };
    let oninput = || {
        let blank = blank.clone();
        store.with(move |event: InputEvent| {
            TutorAction::Study(Study::Answer(blank.clone(), typed(&event)))
        })
    };
    let settle = store.on(TutorAction::Study(Study::Settle));
    let content = match &control.widget {
        Widget::Slider { low, high, step, .. } => html! {
            <>
                <label class="slider">
                    <span>{ &label }</span><b aria-hidden="true">{ &value }</b>
                    <input type="range" min={low.to_string()} max={high.to_string()}
                        step={step.to_string()} value={value.clone()} oninput={oninput()} onchange={settle} />
                </label>
                { bound_line(desk, &blank) }
            </>
        },
        Widget::Choice { options, .. } => html! {
            <>
                <fieldset class="choice" onchange={settle}>
                    <legend>{ &label }</legend>
                    for (name, code) in options {
                        <label>
                            <input type="radio" name={blank.clone()} value={code.clone()}
                                checked={*code == value} oninput={oninput()} />
                            { name }
                        </label>
                    }
                </fieldset>
                { bound_line(desk, &blank) }
            </>
        },
        Widget::Edit { .. } => html! { <><p class="label">{ &label }</p>{ editor() }</> },
        Widget::Drag { .. } => html! {
            <div class="point"><p class="label">{ &label }</p>{ editor() }</div>
        },
        Widget::Paint { .. } => html! {
            <>
                <p class="label">{ &label }</p>
                <details><summary>{ "Or edit the map as text" }</summary>{ editor() }</details>
            </>
        },
        Widget::Button { command } => {
            let onclick = store.on(TutorAction::Study(Study::Press(command.clone())));
            return html! { <button class="button command" {onclick}>{ icon("bolt") }{ label }</button> };
        }
        Widget::Watch { .. } => return watch(&label, gauges.next()),
        Widget::Code { .. } => return html! { <Declaration control={control.clone()} /> },
        Widget::Search { .. } => search::view(store, desk, &label),
    };
    let mistake = desk.mistake.as_ref().filter(|mistake| mistake.0 == blank);
    html! {
        <div class="control">
            { content }
            if let Some((_, why)) = mistake {
                <p class="problem mistake" role="alert">{ icon("warning") }<span>{ message(why) }</span></p>
            }
        </div>
    }
}

/// The line of the scenario that a blank is in.
fn bound_line(desk: &Desk, blank: &str) -> Html {
    let scenario = &desk.step().scenario;
    let (text, places) = (scenario.fill(&desk.answers), scenario.places(&desk.answers));
    let Some((_, bytes)) = places.into_iter().find(|place| place.0 == blank) else {
        return html! {};
    };
    let around = |ends: &[char]| {
        let start = text[..bytes.start].rfind(ends).map_or(0, |at| at + 1);
        let end = text[bytes.end..].find(ends).map_or(text.len(), |at| bytes.end + at);
        (bytes.start - text[start..bytes.start].trim_start().len(), end)
    };
    let (start, end) = Some(around(&['\n']))
        .filter(|(start, end)| end - start <= LONGEST_LINE)
        .unwrap_or_else(|| around(&['\n', ';', '{', '}']));
    html! { <Excerpt text={text[start..end].to_owned()} answer={bytes.start - start..bytes.end - start} /> }
}

fn watch(label: &str, gauge: Option<&Gauge>) -> Html {
    let shown = match gauge {
        Some(Gauge::Truth(true)) => html! { <b class="yes">{ icon("check") }{ "yes" }</b> },
        Some(Gauge::Truth(false)) => html! { <b>{ "no" }</b> },
        Some(Gauge::Words(words)) => html! { <b>{ words }</b> },
        Some(Gauge::Problem(why)) => html! { <span class="why">{ message(why) }</span> },
        None => html! {},
    };
    html! { <p class="reading">{ icon("eye") }<span>{ label }</span>{ shown }</p> }
}

#[derive(Properties, PartialEq)]
struct DeclarationProps {
    control: Control,
}

/// A declaration of the running scenario, with the line that the selected actor has got to.
#[component]
fn Declaration(DeclarationProps { control }: &DeclarationProps) -> Html {
    let store = use_guest::<Tutor>();
    let model = store.model();
    let sheet = model.desk.as_ref().map(|desk| &desk.sheet);
    let text = sheet.map_or("", |sheet| &sheet.text);
    let bytes = use_memo(text.to_owned(), |text| control.excerpt(text).unwrap_or_default());
    let running = sheet
        .and_then(|sheet| sheet.running.iter().find(|&at| bytes.contains(at)))
        .map(|&at| text[bytes.start..at].matches('\n').count());
    html! {
        <figure>
            <figcaption class="label">{ &control.label }</figcaption>
            <Excerpt text={text[(*bytes).clone()].to_owned()} {running} />
        </figure>
    }
}

#[derive(Properties, PartialEq)]
struct AnswerFieldProps {
    blank: String,
    label: String,
    value: String,
    send: Callback<TutorAction>,
}

/// It takes no part of the store, so a running world never draws over what is being typed.
#[component]
fn AnswerField(props: &AnswerFieldProps) -> Html {
    let (field, timer) = (use_node_ref(), use_mut_ref(|| None));
    // A blank that starts with only a comment shows as empty, and the comment is its prompt.
    let is_comment = |text: &String| text.starts_with("//") && !text.contains('\n');
    let prompt = use_memo((), |()| Some(props.value.clone()).filter(is_comment));
    let value = if (*prompt).as_ref() == Some(&props.value) { "" } else { &props.value };
    let submit = Callback::from({
        let (field, blank, send, value) =
            (field.clone(), props.blank.clone(), props.send.clone(), value.to_owned());
        move |()| {
            let typed = field.cast::<HtmlTextAreaElement>().map(|field| field.value());
            if let Some(typed) = typed.filter(|typed| *typed != value) {
                send.emit(TutorAction::Study(Study::Answer(blank.clone(), typed)));
                send.emit(TutorAction::Study(Study::Settle));
            }
        }
    });
    let onblur = submit.reform({
        let timer = timer.clone();
        move |_| drop(timer.take())
    });
    let oninput = move |_| {
        let submit = submit.clone();
        timer.replace(Some(Timeout::new(TYPING_MS, move || submit.emit(()))));
    };
    html! {
        <textarea ref={field} aria-label={props.label.clone()} {oninput} {onblur}
            value={value.to_owned()}
            placeholder={prompt.as_deref().map(|prompt| prompt[2..].trim().to_owned())}
            rows={props.value.split('\n').count().to_string()} maxlength="5000"
            spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off" />
    }
}
