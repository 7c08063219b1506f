//! What a step offers to move, choose, type or read.

use glassmind_studio::lessons::{Control, Widget};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::excerpt::Excerpt;
use super::{exhibit, playtest, search};
use crate::model::{Desk, Gauge, Study, Tutor, TutorAction};
use crate::ui::widgets::{icon, message, switch, typed};
use crate::ui::{GuestStore, use_guest};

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
        let typed = desk.typed.as_ref().filter(|typed| typed.0 == blank).map(|it| it.1.clone());
        html! { <AnswerField {blank} {label} value={value.clone()} {typed} {send} enter={enter(store)} /> }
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
                if let Some(is_painting) = desk.sheet.is_painting {
                    <div class="clicks">
                        { "A click on the ground" }
                        { switch("segments small", "What a click on the ground does", &[(true, "Paints"), (false, "Walks")],
                            is_painting, &store.with(|it| TutorAction::Study(Study::Paint(it)))) }
                    </div>
                }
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
        Widget::Chart { .. } | Widget::Mind { .. } => return exhibit::view(desk, control),
        Widget::Heat { expression } => heat(store, desk, &label, expression),
        Widget::Playtest { .. } => playtest::view(store, desk, control),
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

/// Enters what has been typed, unless something in the lesson is being pressed: a mistake that came
/// or went would move that away before the release.
pub fn enter(store: &GuestStore<Tutor>) -> Callback<()> {
    let send = store.dispatch.clone();
    Callback::from(move |()| {
        if !matches!(gloo::utils::document().query_selector(".lesson:active"), Ok(Some(_))) {
            send.emit(TutorAction::Enter);
        }
    })
}

fn heat(store: &GuestStore<Tutor>, desk: &Desk, label: &str, expression: &str) -> Html {
    let is_drawn = desk.sheet.heat.as_deref() == Some(expression);
    let toggle = Study::Heat((!is_drawn).then(|| expression.into()));
    html! {
        <>
            <label class="heat">
                <input type="checkbox" checked={is_drawn} onchange={store.on(TutorAction::Study(toggle))} />
                <span>{ label }</span>
                <span class="scale" role="img" aria-label="A larger square is a higher value">
                    { "low" }<i /><i /><i />{ "high" }
                </span>
            </label>
            <Excerpt text={expression.to_owned()} />
        </>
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
    /// What is in it, until that is entered.
    typed: Option<String>,
    send: Callback<TutorAction>,
    enter: Callback<()>,
}

#[component]
fn AnswerField(props: &AnswerFieldProps) -> Html {
    let field = use_node_ref();
    let element = field.clone();
    // A blank that starts with only a comment shows as empty, and the comment is its prompt.
    let is_comment = |text: &String| text.starts_with("//") && !text.contains('\n');
    let prompt = use_memo((), |()| Some(props.value.clone()).filter(is_comment));
    let value = if (*prompt).as_ref() == Some(&props.value) { "" } else { &props.value };
    let blank = props.blank.clone();
    let oninput = props.send.reform(move |_| {
        let text = element.cast::<HtmlTextAreaElement>().map(|field| field.value());
        TutorAction::Type(blank.clone(), text.unwrap_or_default())
    });
    let onblur = props.enter.reform(drop);
    html! {
        <textarea ref={field} aria-label={props.label.clone()} {oninput} {onblur}
            value={props.typed.as_deref().unwrap_or(value).to_owned()}
            placeholder={prompt.as_deref().map(|prompt| prompt[2..].trim().to_owned())}
            rows={props.value.split('\n').count().to_string()} maxlength="5000"
            spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off" />
    }
}
