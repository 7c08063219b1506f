//! Core wants → effects → derived wants → actions, in four columns.

use glassmind_lang::base::words::number;
use glassmind_studio::views::{WantView, WantsView};
use yew::prelude::*;

const TITLES: [&str; 4] = ["Core wants", "Effects", "Derived wants", "Actions"];
/// In pixels.
const ROW: f64 = 52.0;
/// In hundredths of the diagram's width.
const WIDTH: f64 = 20.5;
const STRIDE: f64 = (100.0 - WIDTH) / 3.0;

struct Node {
    /// Its index in the view's list of wants, effects or actions.
    index: usize,
    text: String,
    detail: Option<String>,
    title: String,
    class: &'static str,
}

pub fn view(view: &WantsView) -> Html {
    let columns = columns(view);
    let rows = columns.iter().map(Vec::len).max().unwrap_or(1);
    // The middle of a node. Short columns are centred.
    let height = |column: usize, row: usize| {
        ROW * (row as f64 + (rows - columns[column].len()) as f64 / 2.0 + 0.5)
    };
    let link = |(column, from, to, serves): (usize, usize, usize, bool)| {
        let row =
            |column: usize, index| columns[column].iter().position(|node| node.index == index);
        let (start, end) =
            (height(column, row(column, from)?), height(column + 1, row(column + 1, to)?));
        let (left, right) = (STRIDE * column as f64 + WIDTH, STRIDE * (column + 1) as f64);
        let d =
            format!("M{left} {start} C{0} {start} {0} {end} {right} {end}", (left + right) / 2.0);
        Some(html! { <path class={classes!((!serves).then_some("against"))} {d} /> })
    };
    let node = |column: usize, row: usize, node: &Node| {
        let style = format!(
            "left: {}%; width: {WIDTH}%; top: {}px",
            STRIDE * column as f64,
            height(column, row)
        );
        html! { <li class={node.class} title={node.title.clone()} {style}><span>{ &node.text }</span><small>{ node.detail.clone() }</small></li> }
    };
    let column = |(column, nodes): (usize, &Vec<Node>)| {
        html! {
            <ul aria-label={TITLES[column]}>{ for nodes.iter().enumerate().map(|(row, view)| node(column, row, view)) }</ul>
        }
    };
    let total = ROW * rows as f64;
    html! {
        <div class="diagram">
            <header>{ for TITLES.map(|title| html! { <h3 style={format!("width: {WIDTH}%")}>{ title }</h3> }) }</header>
            <div style={format!("height: {total}px")}>
                <svg viewBox={format!("0 0 100 {total}")} preserveAspectRatio="none" aria-hidden="true">
                    { for links(view).into_iter().filter_map(link) }
                </svg>
                { for columns.iter().enumerate().map(column) }
            </div>
            <p class="why">{ "A solid line serves a want, and a dashed one works against it." }</p>
        </div>
    }
}

/// An action is among the effects only if a want comes from its predicate. A core want that an
/// action bears on directly is repeated in the third column, so that every line is short.
fn columns(view: &WantsView) -> [Vec<Node>; 4] {
    let is_shown = |index: usize| {
        !view.effects[index].is_action
            || view.wants.iter().any(|want| want.because.contains(&index))
    };
    let effects: Vec<_> = (view.effects.iter().enumerate())
        .filter(|(index, _)| is_shown(*index))
        .map(|(index, effect)| Node {
            index,
            text: effect.name.to_string(),
            detail: Some(format!(
                "{}{}",
                ["harmful", "not needed", "wanted"]
                    [(effect.worth.total_cmp(&0.0) as isize + 1) as usize],
                if effect.is_active { " · on" } else { " · off" }
            )),
            title: effect.sentence.clone(),
            class: if effect.is_active { "on" } else { "" },
        })
        .collect();
    let bears = |links: &[(usize, bool)], want: usize| links.iter().any(|link| link.0 == want);
    let wants = |keep: &dyn Fn(usize, &WantView) -> bool| -> Vec<Node> {
        view.wants
            .iter()
            .enumerate()
            .filter(|(index, want)| keep(*index, want))
            .map(|(index, want)| want_node(index, want))
            .collect()
    };
    let core = wants(&|index, want| {
        want.is_core
            && effects.iter().any(|effect| bears(&view.effects[effect.index].bears_on, index))
    });
    let mut derived = wants(&|_, want| !want.is_core);
    derived.extend(wants(&|index, want| {
        want.is_core && view.actions.iter().any(|action| bears(&action.bears_on, index))
    }));
    let actions = view.actions.iter().enumerate().map(|(index, action)| Node {
        index,
        text: action.name.to_string(),
        detail: Some(format!(
            "{} {}",
            number(action.tickets),
            if action.tickets == 1.0 { "ticket" } else { "tickets" }
        )),
        title: action.ability.clone(),
        class: if action.left_out.is_none() { "on" } else { "" },
    });
    [core, effects, derived, actions.collect()]
}

fn want_node(index: usize, want: &WantView) -> Node {
    let (class, detail) = match (want.is_core, want.is_met) {
        (true, _) => ("core", None),
        (false, true) => ("on", Some("met".into())),
        (false, false) => ("unmet", None),
    };
    Node { index, text: want.wish.clone(), detail, title: want.sentence.clone(), class }
}

/// The left column, the indices at both ends, and whether it serves.
fn links(view: &WantsView) -> Vec<(usize, usize, usize, bool)> {
    let mut links = Vec::new();
    for (index, effect) in view.effects.iter().enumerate() {
        let link = |&(want, serves): &(usize, bool)| {
            if view.wants[want].is_core {
                (0, want, index, serves)
            } else {
                (1, index, want, serves)
            }
        };
        links.extend(effect.bears_on.iter().map(link));
    }
    for (index, want) in view.wants.iter().enumerate() {
        links.extend(want.because.iter().map(|&effect| (1, effect, index, true)));
    }
    for (index, action) in view.actions.iter().enumerate() {
        links.extend(action.bears_on.iter().map(|&(want, serves)| (2, want, index, serves)));
    }
    links
}
