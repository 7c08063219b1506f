//! The memory table, which can be sorted, filtered and edited.

use std::cmp::Ordering;

use glassmind_lang::base::{Sorting, time};
use glassmind_studio::views::{MemoryRow, Sort};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::model::{MemoryBrief, Pane, PaneAction};
use crate::ui::widgets::{empty, icon, icon_button, menu, setter, typed};
use crate::ui::{GuestStore, use_guest};

type MemoryPane = Pane<MemoryBrief>;

const MOST_ROWS: usize = 100;
/// For this many ticks after it is written, a row is marked as new.
const FRESH: u64 = 30;
/// The oldest fact about a subject is marked once there is this little room left.
const NEARLY_FULL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    About,
    Key,
    Value,
    Age,
}

impl Column {
    const ALL: [(Self, &str); 4] =
        [(Self::About, "About"), (Self::Key, "Key"), (Self::Value, "Value"), (Self::Age, "Age")];

    fn compare(self, a: &MemoryRow, b: &MemoryRow) -> Ordering {
        match (self, a.value.parse::<f64>(), b.value.parse::<f64>()) {
            (Self::About, ..) => a.about.cmp(&b.about),
            (Self::Key, ..) => a.key.cmp(&b.key),
            (Self::Value, Ok(a), Ok(b)) => a.total_cmp(&b),
            // Numbers come before all else, which keeps the order total.
            (Self::Value, x, y) => (x.is_err(), &a.value).cmp(&(y.is_err(), &b.value)),
            (Self::Age, ..) => a.age.cmp(&b.age),
        }
    }
}

pub fn view(store: &GuestStore<MemoryPane>) -> Html {
    let id = store.model().brief.as_ref().map(|brief| brief.id);
    html! { <Memory key={format!("{id:?}")} /> }
}

#[component]
fn Memory() -> Html {
    let (store, filter, faction) =
        (use_guest::<MemoryPane>(), use_state(String::new), use_state(|| 0));
    // The column, and whether it is reversed.
    let order = use_state(|| None::<(Column, bool)>);
    let pane = store.model();
    let Some(MemoryBrief { memories, .. }) = &pane.brief else { return html! {} };
    let memory = memories.get(*faction).unwrap_or(&memories[0]);

    let (mut rows, wanted) = (Vec::from_iter(&memory.rows), filter.to_lowercase());
    rows.retain(|row| {
        [&row.about, &row.key, &row.value].iter().any(|text| text.to_lowercase().contains(&wanted))
    });
    if let Some((column, is_reversed)) = *order {
        rows.order_by(|a, b| if is_reversed { column.compare(b, a) } else { column.compare(a, b) });
    }
    let heading = |(column, title): (Column, &'static str)| {
        let is_reversed =
            order.filter(|(sorted, _)| *sorted == column).map(|(_, reversed)| reversed);
        let onclick = setter(&order).reform(move |_| Some((column, is_reversed == Some(false))));
        html! {
            <th aria-sort={is_reversed.map(|reversed| if reversed { "descending" } else { "ascending" })}>
                <button {onclick}>{ title }{ icon("down") }</button>
            </th>
        }
    };
    let names = memories.iter().map(|memory| memory.owner.clone());
    html! {
        <>
            <div class="tools">
                if memories.len() > 1 { { menu("Whose memory", names, Some(*faction), &setter(&faction)) } }
                <input type="search" placeholder="Filter" aria-label="Filter the memory"
                    oninput={setter(&filter).reform(|event: InputEvent| typed(&event))} />
            </div>
            if rows.is_empty() {
                { empty(if wanted.is_empty() { "It has sensed nobody yet, and keeps no facts." } else { "Nothing matches." }) }
            } else {
                <table class="memory">
                    <thead><tr>{ for Column::ALL.map(heading) }</tr></thead>
                    <tbody>{ for rows.iter().take(MOST_ROWS).map(|view| row(&store, &memory.owner, view)) }</tbody>
                </table>
            }
            if rows.len() > MOST_ROWS { { empty(&format!("and {} more; filter to find them", rows.len() - MOST_ROWS)) } }
            <NewFact owner={memory.owner.clone()} />
            if let Some(note) = &memory.note {
                <p class="empty">
                    { note }{ " " }
                    <button class="link action" onclick={store.on(PaneAction::ClearMemories)}>{ "Clear kept memory" }</button>
                </p>
            }
        </>
    }
}

fn row(store: &GuestStore<MemoryPane>, owner: &str, row: &MemoryRow) -> Html {
    let (owner, about, key) = (owner.to_owned(), row.about.clone(), row.key.clone());
    let write = store.with(move |value| PaneAction::Remember {
        owner: owner.clone(),
        about: about.clone(),
        key: key.clone(),
        value,
    });
    let is_fresh = row.sort != Sort::Track && row.age.is_some_and(|age| age <= FRESH);
    let room_left = if let Sort::Fact { room_left } = row.sort { room_left } else { None };
    html! {
        <tr key={format!("{:?} {} {}", std::mem::discriminant(&row.sort), row.about, row.key)} class={classes!(is_fresh.then_some("fresh"))}>
            <td>{ &row.about }</td>
            <td class={classes!((!matches!(row.sort, Sort::Fact { .. })).then_some("why"))}>
                { &row.key }
                if is_fresh { <span class="tag">{ "new" }</span> }
                if let Some(room) = room_left {
                    <span class={classes!("tag", if room <= NEARLY_FULL { "caution" } else { "quiet" })}
                        title={format!("The oldest fact about {}. It is trimmed after {room} more.", row.about)}>
                        { "next to go" }
                    </span>
                }
            </td>
            <td>
                if let Sort::Fact { .. } = row.sort {
                    <Editable label={format!("{} {}", row.about, row.key)} shown={row.value.clone()} whole={row.typed.clone()} {write} />
                } else {
                    { &row.value }
                }
            </td>
            <td class="number">{ row.age.map(|age| if age == 0 { "now".into() } else { time::duration(age) }) }</td>
        </tr>
    }
}

#[derive(Properties, PartialEq)]
struct EditableProps {
    label: String,
    shown: String,
    /// The value as it is typed. None if it is too long to edit here.
    whole: Option<String>,
    /// None drops the fact.
    write: Callback<Option<String>>,
}

/// The field exists only while it is edited, so that the running world cannot write over the typing.
#[component]
fn Editable(props: &EditableProps) -> Html {
    let (is_open, field) = (use_state(|| false), use_node_ref());
    use_effect_with(*is_open, {
        let (field, whole) = (field.clone(), props.whole.clone().unwrap_or_default());
        move |_| {
            _ = field
                .cast::<HtmlInputElement>()
                .map(|field| (field.set_value(&whole), field.focus(), field.select()));
        }
    });
    let (open, write) = (setter(&is_open), props.write.clone());
    let onsubmit = open.reform({
        let field = field.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            field.cast::<HtmlInputElement>().inspect(|field| write.emit(Some(field.value())));
            false
        }
    });
    html! {
        if *is_open {
            <form {onsubmit}><input ref={field} aria-label={format!("Value of {}", props.label)} onblur={open.reform(|_| false)} /></form>
        } else {
            <div class="editable">
                <button class="link code" title="Edit" disabled={props.whole.is_none()} onclick={open.reform(|_| true)}>{ &props.shown }</button>
                { icon_button("close", "Forget this fact", "", props.write.reform(|_| None)) }
            </div>
        }
    }
}

#[derive(Properties, PartialEq)]
struct NewFactProps {
    owner: String,
}

#[component]
fn NewFact(NewFactProps { owner }: &NewFactProps) -> Html {
    let (store, fields) =
        (use_guest::<MemoryPane>(), [use_node_ref(), use_node_ref(), use_node_ref()]);
    let onsubmit = store.with({
        let (owner, fields) = (owner.clone(), fields.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let [about, key, value] = fields.each_ref().map(|field| {
                field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
            });
            PaneAction::Remember {
                owner: owner.clone(),
                about,
                key: key.trim().into(),
                value: Some(value),
            }
        }
    });
    let field = |(field, name): (&NodeRef, &'static str)| {
        html! {
            <input ref={field} placeholder={name} aria-label={format!("New fact: {name}")} required=true autocomplete="off" />
        }
    };
    html! {
        <form class="tools" {onsubmit}>
            { for fields.iter().zip(["about", "key", "value"]).map(field) }
            <button class="button">{ "Add" }</button>
        </form>
    }
}
