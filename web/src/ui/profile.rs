//! Where a tick's time goes.

use std::rc::Rc;

use glassmind_lang::base::words::decimals;
use glassmind_studio::debug::{Expense, Profile};
use yew::prelude::*;

use crate::browser;
use crate::ui::use_store;
use crate::ui::widgets::{line_link, message};

#[component]
pub fn ProfileTable() -> Html {
    let (store, taken) = (use_store(), use_state(|| None::<Rc<Profile>>));
    let measure = {
        let (store, taken) = (store.clone(), taken.clone());
        move |_| {
            let profile = Profile::of(store.model().world(), browser::now);
            taken.set(Some(profile.into()));
        }
    };
    // After an edit, its lines are those of another text.
    let is_current =
        |it: &&Rc<Profile>| std::ptr::eq(it.program.code(), store.model().reader().program);
    let profile = taken.as_ref().filter(is_current);
    let row = |part: &Expense| {
        let percent = format!("{:.0}%", 100.0 * part.share);
        html! {
            <tr style={format!("--share: {percent}")}>
                <td>{ message(&part.name) }{ part.span.map(|span| line_link(&store, span)) }</td>
                <td>{ percent }</td>
                <td>{ format!("{:.*}", usize::from(part.steps > 0.0 && part.steps < 10.0), part.steps) }</td>
            </tr>
        }
    };
    let note = profile.map_or(
        "Runs a copy of the world on, and times each goal, handler and sense.".into(),
        |it| {
            let (from, to) = it.ticks;
            format!("A tick takes {} ms, from tick {from} to {to}.", decimals(it.milliseconds(), 3))
        },
    );
    html! {
        <div class="profile">
            <div class="tools"><button class="button" onclick={measure}>{ "Measure" }</button><p class="why" role="status">{ note }</p></div>
            if let Some(profile) = profile {
                <table aria-label="Profile">
                    <thead><tr><th>{ "Part" }</th><th>{ "Time" }</th><th>{ "Steps a tick" }</th></tr></thead>
                    <tbody>{ for profile.parts.iter().map(row) }</tbody>
                </table>
            }
        </div>
    }
}
