//! The shapes and captions that are drawn over the map.

use crate::base::geometry::{direction, normal};
use crate::base::{EntityId, Point, Sorting, Span};
use crate::eval::Reader;
use crate::map::{Cell, line};
use crate::program::builtins::Action;
use crate::program::{Field, PLAN, Property, Value};
use crate::senses::{Eye, Sightlines};
use crate::world::{Role, Track};

const MOST_GHOSTS: usize = 12;

/// Degrees between the points of a cone's rim.
const RIM_STEP: f64 = 4.0;
/// Rays pass this many degrees to each side of a corner, to find both ends of its shadow's edge.
const GRAZE: f64 = 0.01;

/// The outline of all that an eye can see. It is cast with the rays that sight itself follows, so
/// what lies inside it is seen and what lies outside is not.
pub fn cone(eye: &Eye, from: Point, lines: &Sightlines) -> Vec<Point> {
    let own = Cell::of(from);
    if lines.is_opaque(own) {
        return corners(own).into();
    }
    let (first, width, range) =
        (eye.gaze - eye.half_width, 2.0 * eye.half_width, eye.range.min(1e4));
    let steps = (width / RIM_STEP).ceil().max(1.0);
    let mut angles: Vec<f64> =
        (0..=steps as u32).map(|step| width * f64::from(step) / steps).collect();
    for heading in lines.silhouette(eye.bounds).filter_map(|corner| from.heading_to(corner)) {
        let angle = normal(heading - first);
        angles.extend(
            [angle - GRAZE, angle + GRAZE]
                .into_iter()
                .filter(|angle| (0.0..=width).contains(angle)),
        );
    }
    angles.order_by(f64::total_cmp);
    let hit = |angle: f64| {
        line::cast(from, from.offset(first + angle, range), |cell| lines.is_opaque(cell))
    };
    // Where the rim runs into the face of a wall, the outline has a corner that no cell has.
    for index in 1..angles.len() {
        let (mut before, mut after) = (angles[index - 1], angles[index]);
        let was_clear = hit(before).is_none();
        if was_clear != hit(after).is_none() && after - before > 3.0 * GRAZE {
            while after - before > GRAZE {
                let middle = (before + after) / 2.0;
                *(if hit(middle).is_none() == was_clear { &mut before } else { &mut after }) =
                    middle;
            }
            angles.push(before);
        }
    }
    angles.order_by(f64::total_cmp);
    let ray = |angle: f64| {
        let far = from.offset(first + angle, range);
        hit(angle).map_or(far, |hit| from + (far - from) * hit.share)
    };
    (width < 360.0).then_some(from).into_iter().chain(angles.into_iter().map(ray)).collect()
}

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

/// The statement at which each goal of an actor's running stack is paused.
pub fn paused_at(reader: Reader<'_>, actor: EntityId) -> impl Iterator<Item = Span> {
    let frames = reader.entity(actor).mind.running().into_iter().flat_map(|stack| &stack.frames);
    frames.filter_map(move |frame| {
        Some(reader.program.goals[frame.goal].sections[frame.state].ops.get(frame.op)?.span)
    })
}

fn corners(cell: Cell) -> [Point; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, y)| cell.centre() + Point::new(x, y))
}

/// The points that an actor's running stack is about to walk through.
pub fn route(reader: Reader, actor: EntityId) -> Vec<Point> {
    let Some(stack) = reader.entity(actor).mind.running() else { return Vec::new() };
    let Some(walk) = stack.deed.as_ref().filter(|deed| deed.action == Action::Walk) else {
        return Vec::new();
    };
    let rest_of_loop = stack.frames.last().and_then(|frame| {
        let stops = &reader.program.goals[frame.goal].sections[frame.state].stops;
        let (items, item) = stops.iter().find(|stop| stop.op == frame.op)?.in_loop?;
        match (&frame.locals[items], &frame.locals[items + 1]) {
            (Value::List(list), Value::Number(next)) if frame.locals[item] == walk.args[0] => {
                list.get(*next as usize..)
            }
            _ => None,
        }
    });
    walk.args
        .iter()
        .chain(rest_of_loop.unwrap_or_default())
        .filter_map(|stop| reader.point(stop).ok())
        .collect()
}

/// What an actor is doing, in a word or two: what it performs, or its task and that task's state.
pub fn caption(reader: Reader, actor: EntityId) -> Option<String> {
    let stack = reader.entity(actor).mind.running()?;
    if let Some(deed) = stack.deed.as_ref().filter(|deed| deed.action == Action::Perform) {
        return Some(reader.describe().plain(&deed.args[0]));
    }
    if let Some(deed) = stack.deed.as_ref().filter(|deed| deed.action == Action::Use) {
        return Some(format!("use {}", reader.describe().plain(&deed.args[0])));
    }
    let goal = reader.program.callee_name(stack.root);
    Some(match stack.frames.first().map(|frame| (&reader.program.goals[frame.goal], frame.state)) {
        Some((code, state)) if state != PLAN && code.sections.len() > 2 => {
            format!("{goal} · {}", code.sections[state].name)
        }
        _ => goal.into(),
    })
}

/// The bars of an entity's `show` lines: each one's name, and how full it is from 0 to 1.
pub fn bars(reader: Reader<'_>, id: EntityId) -> impl Iterator<Item = (&str, f64)> {
    let (entity, kind) = (reader.entity(id), reader.kind(id));
    let read = move |field: &Field| match (
        field.var.and_then(|var| kind.var_index(var)),
        field.property,
    ) {
        (Some(index), _) => crate::eval::number(&entity.vars[index]).ok(),
        (None, Some(Property::Stat(stat))) => Some(reader.stat(entity, stat)),
        _ => None,
    };
    kind.looks.bars.iter().filter_map(move |(field, full)| {
        Some((&*field.name, (read(field)? / full).clamp(0.0, 1.0)))
    })
}
