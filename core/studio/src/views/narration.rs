//! The map in words, for someone who cannot see it.

use super::{caption, colour, exposure, look_faults, percent, readouts, suspicion};
use glassmind::eval::Reader;
use glassmind::search;
use glassmind::senses::{Outlook, light_at};
use glassmind::world::{Entity, Role};
use glassmind_lang::base::geometry::normal;
use glassmind_lang::base::words::{counted, number};
use glassmind_lang::base::{EntityId, Person, Sorting};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Stat;

const MOST_TOLD: usize = 25;
/// Of the names in one list.
const MOST_NAMED: usize = 6;
const COMPASS: [&str; 8] =
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

/// The ground, and then each body on it, starting with the closest to `focus`.
pub fn narrate(reader: Reader, focus: Option<EntityId>) -> Vec<String> {
    let (grid, rooms) = (&reader.state.grid, &reader.program.rooms);
    let mut lines = vec![format!(
        "The map is {} cells wide and {} high. (0, 0) is its north-west corner.",
        grid.width(),
        grid.height()
    )];
    let room = |room: &glassmind_lang::program::Room| {
        format!("{} from {} to {}", room.name, room.area.min.centre(), room.area.max.centre())
    };
    lines.extend(listed(rooms.iter().map(room), MOST_TOLD).map(|rooms| format!("Rooms: {rooms}.")));

    let mut bodies: Vec<_> = on_map(reader).collect();
    if let Some(focus) = focus.and_then(|id| reader.state.entities.get(id)) {
        let rank = |body: &Entity| (body.id != focus.id, body.position.distance(focus.position));
        bodies.order_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
    }
    lines.extend(bodies.iter().take(MOST_TOLD).map(|body| portray(reader, body)));
    if bodies.len() > MOST_TOLD {
        lines.push(format!("And {} further off.", counted(bodies.len() - MOST_TOLD, "other")));
    }
    lines
}

/// Who and what is in one cell.
pub fn narrate_cell(reader: Reader, cell: Cell) -> String {
    let here = on_map(reader).filter(|body| Cell::of(body.position) == cell);
    let names = listed(here.map(|body| body.name.to_string()), MOST_NAMED);
    let names = names.map(|names| format!("{names}, on ")).unwrap_or_default();
    let mut words =
        format!("{names}{} at {}", reader.state.grid.at(cell).name(), place(reader, cell));
    if !reader.program.daylight.is_empty() {
        let at = cell.centre();
        let would_see = |body: &&Entity| {
            body.role != Role::Player
                && reader.kind(body.id).is_creature()
                && body.position.distance(at) <= reader.stat(body, Stat::VisionRange) + 1.0
                && matches!(Outlook::toward(reader, body, at), Ok(Some(it)) if it.would_see(at))
        };
        let viewers =
            listed(on_map(reader).filter(would_see).map(|it| it.name.to_string()), MOST_NAMED);
        let light = percent(light_at(reader, at).unwrap_or(1.0));
        words += &format!("; {light} lit; in view of {}", viewers.as_deref().unwrap_or("nobody"));
    }
    words
}

fn on_map(reader: Reader<'_>) -> impl Iterator<Item = &Entity> {
    reader.state.entities.present().filter(|body| body.is_on_map())
}

pub(super) fn place(reader: Reader, cell: Cell) -> String {
    let room = reader.program.room_at(cell).map(|room| &reader.program.rooms[room].name);
    format!("{}{}", cell.centre(), room.map(|name| format!(" in {name}")).unwrap_or_default())
}

fn portray(reader: Reader, body: &Entity) -> String {
    let kind = reader.kind(body.id);
    let role = if body.role == Role::Player { "player" } else { &kind.name };
    let (is, at) = (Person(&body.name).agreeing("is"), place(reader, Cell::of(body.position)));
    let mut parts = vec![format!("{} ({role}) {is} at {at}", body.name)];
    if kind.is_creature() && !body.is_alive() {
        parts.push("dead".into());
    } else if kind.is_creature() {
        let names = |ids: &mut dyn Iterator<Item = EntityId>| {
            listed(ids.map(|id| reader.entity(id).name.to_string()), MOST_NAMED)
        };
        let mut seen = on_map(reader).map(|it| it.id).filter(|&id| body.sighting(id).is_some());
        parts.push(format!(
            "facing {}",
            COMPASS[(normal(body.heading) / 45.0).round() as usize % 8]
        ));
        parts.extend(
            caption(reader, body.id).map(|it| format!("doing {}", it.replace(" · ", ": "))),
        );
        parts.extend(names(&mut body.carried.iter().copied()).map(|it| format!("carrying {it}")));
        parts.extend(names(&mut seen).map(|it| format!("seeing {it}")));
        parts.extend(exposure(reader, body).map(|it| format!("{} visible", percent(it))));
        let name = |id| &reader.entity(id).name;
        let suspicion = suspicion(reader, body);
        parts.extend(suspicion.map(|it| format!("{} aware of {}", percent(it.level), name(it.of))));
        parts.extend(search::under_way(reader, body.id).map(|(quarry, spot)| {
            format!("looking for {} next at {}", name(quarry), place(reader, Cell::of(spot)))
        }));
    }
    let glow = reader.stat(body, Stat::Glow);
    parts.extend((glow > 0.0).then(|| format!("glowing as far as {}", number(glow))));
    parts.extend(readouts(reader, body.id).flatten().map(|it| match it.share {
        Some(_) => format!("{} {}", it.name, it.text),
        None => format!("showing {}", it.text),
    }));
    if kind.looks.plain_colour().is_none() {
        parts
            .extend(colour(reader, body.id).unwrap_or_default().map(|it| format!("coloured {it}")));
    }
    parts.extend(look_faults(reader, body.id).map(|it| format!("not drawn in full, as {it}")));
    parts.extend(
        reader.door(body.id).map(|door| if door.is_open() { "open" } else { "shut" }.into()),
    );
    format!("{}.", parts.join("; "))
}

pub(super) fn listed(mut items: impl Iterator<Item = String>, most: usize) -> Option<String> {
    let first = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => Some(first).filter(|first| !first.is_empty()),
        more => Some(format!("{first} and {more} more")),
    }
}
