//! What an actor sees, and which check each of the others fails.

use crate::base::words::number;
use crate::base::{EntityId, Point, Sorting};
use crate::eval::{Reader, Verdict};
use crate::map::{Cell, Content};
use crate::senses::{Body, Eye, Sightlines, feeler_tip};

#[derive(Clone, Debug, PartialEq)]
pub struct SightView {
    pub who: EntityId,
    pub name: String,
    pub distance: f64,
    pub verdict: Verdict,
    /// The verdict in a few words, with the figures behind it.
    pub why: String,
}

/// Judges the `most` closest entities as things stand, with the code that sight itself uses. Those
/// that are seen come first.
pub fn sight(reader: Reader, viewer: EntityId, most: usize) -> Vec<SightView> {
    let lines = Sightlines::new(reader, |_, _| {});
    let eye = Eye::of(reader, reader.entity(viewer));
    let others =
        reader.state.entities.present().filter(|other| other.id != viewer && other.is_on_map());
    let mut judged: Vec<_> = others
        .map(|other| Body::of(reader, other))
        .map(|body| (eye.judge(&body, &lines), eye.at.distance(body.at), body))
        .collect();
    let order = |a: &(Verdict, f64, Body), b: &(Verdict, f64, Body)| {
        (a.0 != Verdict::Seen).cmp(&(b.0 != Verdict::Seen)).then(a.1.total_cmp(&b.1))
    };
    if judged.len() > most {
        judged.select_nth_unstable_by(most, order);
        judged.truncate(most);
    }
    judged.order_by(order);
    let view = |(verdict, distance, body): (Verdict, f64, Body)| {
        let (name, why) =
            (reader.entity(body.id).name.to_string(), explain(reader, &eye, &body, verdict));
        SightView { who: body.id, name, distance, verdict, why }
    };
    judged.into_iter().map(view).collect()
}

pub(super) fn explain(reader: Reader, eye: &Eye, body: &Body, verdict: Verdict) -> String {
    let (swing, tilt) = (eye.swing(body.at), eye.tilt(body));
    let aside = match swing.round() {
        0.0 => "straight ahead".into(),
        degrees => {
            format!("{}° to the {}", degrees.abs(), if swing > 0.0 { "left" } else { "right" })
        }
    };
    match verdict {
        Verdict::Seen => aside,
        Verdict::OutOfRange { range } => format!("beyond its range of {}", number(range)),
        Verdict::OutsideCone => format!("{aside}; the cone reaches {}°", number(eye.half_width)),
        Verdict::OutsideHeight => {
            let way = if tilt > 0.0 { "up" } else { "down" };
            format!("{:.0}° {way}; the cone reaches {}°", tilt.abs(), number(eye.half_height))
        }
        Verdict::Hidden { by } => {
            let mut things = reader.state.blockers.iter().filter(|blocker| blocker.0 == by);
            let what = things
                .next()
                .map_or(reader.state.grid.at(by).name(), |blocker| &*reader.entity(blocker.1).name);
            format!("hidden by {what} at {}", by.centre())
        }
    }
}

/// Each feeler's tip, and what it touches.
pub fn feelers(reader: Reader<'_>, owner: EntityId) -> impl Iterator<Item = (Point, Content)> {
    reader.kind(owner).feelers.iter().map(move |&feeler| {
        let tip = feeler_tip(reader.entity(owner), feeler);
        (tip, reader.content(Cell::of(tip), Some(owner)).unwrap_or(Content::Solid))
    })
}
