//! The shapes and captions that are drawn over the map.

use glassmind::eval::Reader;
use glassmind::explain::rankings;
use glassmind::senses::{Eye, Sightlines};
use glassmind::world::{Role, Standing, Track};
use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::{EntityId, Point, Span};
use glassmind_lang::map::line;
use glassmind_lang::program::Value;

const MOST_GHOSTS: usize = 12;

/// A cone cast with only so many even steps round its rim, for when it is drawn too small for its
/// corners to show.
pub fn rough_cone(
    eye: &Eye,
    from: Point,
    lines: &Sightlines,
    steps: u32,
) -> impl Iterator<Item = Point> {
    let turn = direction(2.0 * eye.half_width / f64::from(steps));
    let mut way = direction(eye.gaze - eye.half_width) * eye.range.min(1e4);
    let ray = move |_| {
        let hit = line::cast(from, from + way, |cell| lines.is_opaque(cell));
        let end = from + way * hit.map_or(1.0, |hit| hit.share);
        way = Point::new(way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x);
        end
    };
    (eye.half_width < 180.0).then_some(from).into_iter().chain((0..=steps).map(ray))
}

/// Where an actor last sensed the creatures that it does not see now, and the things that have
/// moved since; the latest few. A creature that is still there counts only `even_if_right`.
pub fn ghosts(
    reader: Reader<'_>,
    owner: EntityId,
    even_if_right: bool,
) -> impl Iterator<Item = Track> {
    let is_ghost = move |track: &Track| {
        let (is_unseen, other) =
            (reader.entity(owner).sighting(track.who).is_none(), reader.entity(track.who));
        is_unseen
            && (other.position.distance(track.at) > 0.5
                || (even_if_right && reader.kind(track.who).is_creature()))
            && (reader.kind(track.who).is_creature() || other.role != Role::Extra)
    };
    super::tracks(reader, owner).into_iter().filter(is_ghost).take(MOST_GHOSTS)
}

/// The statement at which each goal of an actor's running stack, or of its companions, is paused.
pub fn paused_at(reader: Reader<'_>, actor: EntityId) -> impl Iterator<Item = Span> {
    let frames = reader.entity(actor).mind.under_way().flat_map(|stack| &stack.frames);
    frames.filter_map(move |frame| {
        Some(reader.program.goals[frame.goal].sections[frame.state].ops.get(frame.op)?.span)
    })
}

/// One candidate of a `best` among places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoredPlace {
    pub at: Point,
    /// Its score, and where that lies from the lowest at 0 to the highest at 1. None if it was left out.
    pub score: Option<(f64, f64)>,
    pub is_chosen: bool,
}

/// The candidates of an actor's latest `best` among points or rooms, or else among entities.
pub fn scored_places(reader: Reader, actor: EntityId) -> Vec<ScoredPlace> {
    let among = |is_it: fn(&Value) -> bool| {
        rankings(reader, actor).find(|it| it.entries.first().is_some_and(|first| is_it(&first.0)))
    };
    let found = among(|it| matches!(it, Value::Point(_) | Value::Room(_)));
    let Some(ranking) = found.or(among(|it| matches!(it, Value::Entity(_)))) else {
        return Vec::new();
    };
    let scores = ranking.entries.iter().filter_map(|it| it.1.score());
    let (low, high) =
        scores.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let chosen = ranking.entries.iter().position(|it| it.1.score() == Some(high));
    let share = |score| if high > low { (score - low) / (high - low) } else { 1.0 };
    let place = |(index, (candidate, standing)): (usize, &(Value, Standing))| {
        let score = standing.score().map(|score| (score, share(score)));
        Some(ScoredPlace {
            at: reader.point(candidate).ok()?,
            score,
            is_chosen: Some(index) == chosen,
        })
    };
    ranking.entries.iter().enumerate().filter_map(place).collect()
}
