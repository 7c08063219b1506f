//! The factions in a ring round the player, with how each feels about the others.

use glassmind::Point;
use glassmind_lang::base::words::shorten;
use yew::prelude::*;

use super::ledger::amount;
use crate::model::{Attitude, Circle, SocialBrief};

const SIZE: Point = Point::new(340.0, 270.0);
const NODE: Point = Point::new(104.0, 34.0);
/// A weaker attitude gets no arrow, unless it is toward a declared enemy.
const FAINT: f64 = 0.005;
/// The same between two factions, where every shared member makes some small liking.
const MARKED: f64 = 1.0;

pub fn view(brief: &SocialBrief) -> Html {
    let (middle, count) = (SIZE * 0.5, brief.factions.len());
    let spot = |index: usize| {
        let way = Point::default().offset(135.0 - 360.0 * index as f64 / count as f64, 1.0);
        // Pushed out to the frame, where there is most room for the arrows.
        let way = way * (1.0 / way.x.abs().max(way.y.abs()));
        middle + Point::new(way.x * (SIZE.x - NODE.x - 4.0), way.y * (SIZE.y - NODE.y - 4.0)) * 0.5
    };
    let shown = |&Attitude { from, to, like, is_enemy, is_hobby }: &Attitude| {
        let least = if to.is_some() { MARKED } else { FAINT };
        (is_enemy || (like.abs() > least && !is_hobby))
            .then(|| arrow(spot(from), to.map_or(middle, spot), like, is_enemy))
    };
    html! {
        <>
            <svg class="graph" viewBox={format!("0 0 {} {}", SIZE.x, SIZE.y)} role="img" aria-label="Factions and their attitudes">
                { for brief.attitudes.iter().filter_map(shown) }
                { for brief.factions.iter().enumerate().map(|(index, it)| node(spot(index), it)) }
                if let Some(player) = &brief.player { { node(middle, player) } }
            </svg>
            <p class="empty">{ "An arrow is how much a faction's members like you or, if it is over 1, another faction's. A dashed one goes to a declared enemy. The selected actor's factions are shaded." }</p>
        </>
    }
}

fn node(at: Point, Circle { title, detail, is_own }: &Circle) -> Html {
    html! {
        <g class={classes!("node", is_own.then_some("own"))} transform={format!("translate({} {})", at.x, at.y)}>
            <rect x={(-NODE.x / 2.0).to_string()} y={(-NODE.y / 2.0).to_string()} width={NODE.x.to_string()} height={NODE.y.to_string()} rx="8" />
            <text y="-2">{ shorten(title, 16) }</text>
            <text y="11" class="detail">{ detail }</text>
        </g>
    }
}

fn arrow(from: Point, to: Point, attitude: f64, is_enemy: bool) -> Html {
    let (heading, way) = (from.heading_to(to).unwrap_or(0.0), to - from);
    let to_edge =
        way * (((NODE.x / 2.0 + 3.0) / way.x.abs()).min((NODE.y / 2.0 + 3.0) / way.y.abs()));
    // Each keeps to its own side, so that the arrow back has room. A long one bows round the middle.
    let passes_the_player = ((from + to) * 0.5).distance(SIZE * 0.5) < NODE.y;
    let (start, tip) =
        ((from + to_edge).offset(heading + 90.0, 4.0), (to - to_edge).offset(heading + 90.0, 4.0));
    let bend =
        ((start + tip) * 0.5).offset(heading + 90.0, if passes_the_player { 110.0 } else { 14.0 });
    let barb = |turn: f64| tip.offset(tip.heading_to(bend).unwrap_or(0.0) + turn, 7.0);
    let (label, xy) = ((start + tip) * 0.25 + bend * 0.5, |point: Point| {
        format!("{:.1} {:.1}", point.x, point.y)
    });
    let text = match (is_enemy, attitude.abs() > FAINT) {
        (true, false) => "enemy".into(),
        _ => amount(attitude),
    };
    html! {
        <g class={classes!("arrow", (attitude < 0.0 || (is_enemy && attitude <= FAINT)).then_some("below"))}>
            <path class={classes!(is_enemy.then_some("dashed"))} d={format!("M{} Q{} {}", xy(start), xy(bend), xy(tip))} />
            <path d={format!("M{} L{} L{}", xy(barb(25.0)), xy(tip), xy(barb(-25.0)))} />
            <text x={label.x.to_string()} y={(label.y + 4.0).to_string()}>{ text }</text>
        </g>
    }
}
