//! A mind or a chart as the board takes it. `web/ts/board/drawing.ts` has the same types.

use glassmind_ide::edit::{Aim, BoxSort, Chart, Gist, Mind, Motive, Spot, StateBox, spaced};
use glassmind_lang::syntax::Syntax;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawing {
    /// While this stays the same, so does the camera.
    key: String,
    title: String,
    is_mind: bool,
    is_editable: bool,
    boxes: Vec<DrawnBox>,
    arrows: Vec<DrawnArrow>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct DrawnBox {
    id: String,
    sort: &'static str,
    /// Of its state or goal.
    name: String,
    title: String,
    /// Each with its depth, and whether it is something that the actor is seen to do.
    lines: Vec<(String, usize, bool)>,
    has_more: bool,
    repeats: bool,
    help: String,
    spot: Option<Spot>,
}

#[derive(Serialize)]
struct DrawnArrow {
    id: String,
    from: String,
    to: String,
    label: String,
    code: String,
    sort: &'static str,
}

fn is_step(line: &Gist) -> bool {
    line.takes_time || matches!(line.node.kind(), Syntax::Say | Syntax::Pursue | Syntax::Noise)
}

/// What fits in a box. The more states there are, the less each says.
pub fn lines_in<'a>(chart: &Chart, shown: &'a StateBox) -> Vec<&'a Gist> {
    let most = match (shown.sort, chart.states().count()) {
        (BoxSort::Steps, _) => return shown.gist.iter().take(24).collect(),
        (_, ..=6) => 4,
        (_, ..=16) => 2,
        _ => 1,
    };
    // Out of its place, what a handler or a failure leads to would read as the next step.
    let is_telling = |line: &Gist| {
        use Syntax::*;
        let is_aside = line.node.ancestors().skip(1).any(|it| matches!(it.kind(), On | Every | Do));
        (is_step(line) || matches!(line.node.kind(), Boost | Cooldown)) && !is_aside
    };
    let mut lines: Vec<_> = shown.gist.iter().collect();
    let has_variables =
        lines.iter().any(|line| line.node.kind() == Syntax::Let && !line.takes_time);
    if shown.sort == BoxSort::Start
        || (lines.len() > most || has_variables) && lines.iter().any(|it| is_telling(it))
    {
        lines.retain(|line| is_telling(line));
    }
    if lines.len() > most && lines.iter().any(|line| line.takes_time) {
        lines.retain(|line| line.takes_time);
    }
    lines.truncate(most);
    lines
}

pub fn of_chart(chart: &Chart, shows_code: bool) -> String {
    let drawn = |shown: &StateBox| {
        let lines = lines_in(chart, shown);
        let is_whole = lines.len() == shown.gist.len() || shown.sort == BoxSort::Steps;
        let line = |line: &&Gist| {
            let text = if shows_code { &line.code } else { &line.words };
            (text.clone(), if is_whole { line.depth } else { 0 }, is_step(line))
        };
        let name = if shown.sort == BoxSort::Steps { &chart.name } else { &shown.id };
        DrawnBox {
            id: shown.id.clone(),
            sort: ["start", "steps", "state", "any", "finish", "fail"][shown.sort as usize],
            name: name.clone(),
            title: if shows_code && !name.starts_with('(') { name } else { &shown.title }.clone(),
            lines: lines.iter().map(line).collect(),
            has_more: lines.len() < shown.gist.len() && !lines.is_empty(),
            repeats: shown.repeats && shown.sort == BoxSort::State,
            help: String::new(),
            spot: shown.spot,
        }
    };
    let arrows = chart.arrows.iter().map(|arrow| DrawnArrow {
        id: arrow.id.clone(),
        from: chart.boxes[arrow.from].id.clone(),
        to: chart.boxes[arrow.to].id.clone(),
        label: if shows_code { &arrow.code } else { &arrow.label }.clone(),
        code: arrow.code.clone(),
        sort: if arrow.is_failure { "failure" } else { "plain" },
    });
    json(&Drawing {
        key: format!("goal {}", chart.name),
        title: chart.name.clone(),
        is_mind: false,
        is_editable: chart.is_own,
        boxes: chart.boxes.iter().map(drawn).collect(),
        arrows: arrows.collect(),
    })
}

pub fn tie_id(from: &str, to: &str, label: &str) -> String {
    format!("{from} {to} {label}")
}

pub fn of_mind(mind: &Mind, name: &str, is_deep: bool) -> String {
    let motive = |motive: &Motive| DrawnBox {
        id: motive.id.clone(),
        sort: if motive.is_handler { "handler" } else { "pursuit" },
        title: motive.title.clone(),
        lines: motive
            .condition
            .iter()
            .chain([&motive.priority])
            .map(|it| (it.clone(), 0, false))
            .collect(),
        ..DrawnBox::default()
    };
    let aim = |aim: &Aim| DrawnBox {
        id: aim.name.clone(),
        sort: match aim.goal {
            None => "action",
            Some(_) if aim.is_own => "goal",
            Some(_) => "library",
        },
        name: aim.name.clone(),
        title: spaced(&aim.name),
        lines: Vec::from_iter((!aim.notes.is_empty()).then(|| (aim.notes.join(" · "), 0, false))),
        help: aim.comment.clone(),
        ..DrawnBox::default()
    };
    let arrow = |from: &str, to: usize, label: &str, sort| DrawnArrow {
        id: tie_id(from, &mind.aims[to].name, label),
        from: from.into(),
        to: mind.aims[to].name.clone(),
        label: if sort == "meanwhile" { "" } else { label }.into(),
        code: String::new(),
        sort,
    };
    let pursuits = mind.motives.iter().map(|motive| arrow(&motive.id, motive.aim, "", "plain"));
    let ties = mind.ties.iter().map(|tie| {
        let sort = match (tie.is_pursuit, tie.label.is_empty()) {
            (true, _) => "pursuit",
            (false, false) => "meanwhile",
            (false, true) => "plain",
        };
        arrow(&mind.aims[tie.from].name, tie.to, &tie.label, sort)
    });
    json(&Drawing {
        key: format!("mind {name} {is_deep}"),
        title: format!("The mind of {name}"),
        is_mind: true,
        is_editable: false,
        boxes: mind.motives.iter().map(motive).chain(mind.aims.iter().map(aim)).collect(),
        arrows: pursuits.chain(ties).collect(),
    })
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data serialises")
}
