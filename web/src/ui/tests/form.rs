//! What an experiment varies and measures.

use std::rc::Rc;

use glassmind::Project;
use glassmind_studio::lab::{self, Number};
use yew::prelude::*;

use crate::model::{Form, Lab, LabAction, Range};
use crate::ui::use_guest;
use crate::ui::widgets::{icon, icon_button, menu, message, typed};

/// An imported level may bring thousands of coordinates. The menu keeps the other numbers first.
const MOST_NUMBERS: usize = 1000;

/// Makes listeners that each change one part of the form.
#[derive(Clone)]
struct Filler {
    project: Project,
    form: Rc<Form>,
    numbers: Rc<Vec<Number>>,
    send: Callback<LabAction>,
}

impl Filler {
    fn on<T>(&self, change: impl Fn(&mut Form, &[Number], T) + 'static) -> Callback<T> {
        let Self { form, numbers, send, .. } = self.clone();
        send.reform(move |value| {
            let mut form = (*form).clone();
            change(&mut form, &numbers, value);
            LabAction::Fill(form)
        })
    }

    fn field(
        &self,
        label: &'static str,
        hint: &'static str,
        part: Rc<dyn Fn(&mut Form) -> &mut String>,
    ) -> Html {
        let value = part(&mut (*self.form).clone()).clone();
        let oninput = self.on(move |form, _, event: InputEvent| *part(form) = typed(&event));
        html! {
            <label>
                <span>{ label }</span>
                <input class="code" {value} {oninput} placeholder={hint} required=true
                    autocomplete="off" autocapitalize="off" spellcheck="false" />
            </label>
        }
    }

    fn range(&self, index: usize) -> Html {
        let chosen = self.numbers.iter().position(|it| it.name == self.form.ranges[index].name);
        let options = self.numbers.iter().map(|it| {
            format!("{} = {} ({})", it.name, it.written(), it.place.describe(&self.project))
        });
        let choose =
            self.on(move |form, all, at: usize| form.ranges[index] = Range::around(&all[at]));
        let field = |(at, label): (usize, &'static str)| {
            self.field(label, "", Rc::new(move |form| &mut form.ranges[index].fields[at]))
        };
        let [legend, label] = if index == 0 {
            ["Vary", "Number to vary"]
        } else {
            ["And, with a line for each value", "Second number to vary"]
        };
        html! {
            <fieldset>
                <legend>{ legend }</legend>
                <div class="entries">
                    { menu(label, options, chosen, &choose) }
                    if index > 0 {
                        { icon_button("close", "Vary only one number", "", self.on(|form, _, _| form.ranges.truncate(1))) }
                    }
                </div>
                <div class="entries">{ for ["From", "To", "Step"].into_iter().enumerate().map(field) }</div>
            </fieldset>
        }
    }
}

/// Places and the map's size come last, since varying them is seldom wanted.
fn listed_numbers(project: &Project) -> Vec<Number> {
    let is_place = |it: &Number| it.name.split('.').any(|part| matches!(part, "x" | "y" | "map"));
    let (places, others): (Vec<_>, Vec<_>) = lab::numbers(project).into_iter().partition(is_place);
    others.into_iter().chain(places).take(MOST_NUMBERS).collect()
}

#[component]
pub fn ExperimentForm() -> Html {
    let store = use_guest::<Lab>();
    let lab = store.model();
    let numbers = use_memo(lab.brief.project.clone(), listed_numbers);
    let form = Rc::new(lab.form.clone().unwrap_or_else(|| Form::suggested(&lab.brief, &numbers)));
    let fill = Filler {
        form: form.clone(),
        numbers,
        project: lab.brief.project.clone(),
        send: store.dispatch.clone(),
    };
    let onsubmit = fill.send.reform({
        let form = form.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            LabAction::RunExperiment((*form).clone())
        }
    });
    let add = fill.on(|form, all, _| {
        let other = all.iter().find(|it| form.ranges.iter().all(|range| range.name != it.name));
        form.ranges.extend(other.map(Range::around));
    });
    let measures =
        ["A value at the end of each run", "How often, and how soon, a condition comes true"];
    let (label, hint) =
        if form.is_until { ("Condition", "guard.sees(thief)") } else { ("Expression", "thief.hp") };
    html! {
        <form class="experiment" {onsubmit}>
            { for (0..form.ranges.len()).map(|index| fill.range(index)) }
            <fieldset>
                <legend>{ "Measure" }</legend>
                <div class="entries">
                    { menu("What to measure", measures.map(String::from).into_iter(), Some(form.is_until.into()),
                        &fill.on(|form, _, at| form.is_until = at == 1)) }
                </div>
                <div class="entries measure">
                    { fill.field(label, hint, Rc::new(|form| &mut form.expression)) }
                    { fill.field("Run for", "60s", Rc::new(|form| &mut form.duration)) }
                    { fill.field("Seeds", "1..20", Rc::new(|form| &mut form.seeds)) }
                </div>
                if lab.brief.has_player {
                    <p class="why">{ "Nobody steers the player in these runs. To make it move, give it a goal." }</p>
                }
            </fieldset>
            <div class="actions">
                <button class="button primary">{ icon("play") }{ "Run the experiment" }</button>
                if form.ranges.len() < 2 {
                    <button class="button" type="button" onclick={add}>{ icon("plus") }{ "Vary another number" }</button>
                }
            </div>
            if let Some(why) = &lab.refusal {
                { refusal("Not run: ", why) }
            }
        </form>
    }
}

/// Why a form was not taken. The reason may end in a question, such as "did you mean…?".
pub fn refusal(lead: &'static str, why: &str) -> Html {
    let stop = if why.ends_with('?') { "" } else { "." };
    html! { <p class="problem" role="alert">{ lead }{ message(why) }{ stop }</p> }
}
