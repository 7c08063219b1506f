//! A way in a few plain lines.

use glassmind::eval::Reader;
use glassmind::{EntityId, Order, Point};
use glassmind_lang::base::words::capital;
use glassmind_lang::base::{Ticks, time};
use glassmind_lang::map::{Cell, Terrain};

/// A shorter pause is not worth a word.
const NOTABLE_WAIT: Ticks = 5;

/// What the player does from one order to the next.
pub struct Stretch {
    pub by: EntityId,
    pub tick: Ticks,
    /// Whether it comes before any order.
    pub is_opening: bool,
    /// None for walking and waiting.
    pub deed: Option<String>,
    /// The item that it goes to take.
    pub sought: Option<EntityId>,
    pub from: Point,
    pub to: Point,
    /// The ticks for which it stands idle at the end.
    pub idle: Ticks,
}

impl Stretch {
    /// Going for an item that is still there when another order takes over was only a walk.
    pub fn give_way_to(&mut self, next: &Order, reader: Reader) {
        let runs_on = matches!(next, Order::Command(..) | Order::Say(..));
        if !runs_on && self.sought.is_some_and(|item| reader.entity(item).is_on_map()) {
            self.deed = None;
        }
    }
}

/// `the iron key`, for `iron_key`. A name such as `g1` is no noun, and stays as it is.
fn definite(name: &str) -> String {
    let is_noun = name.len() > 2 && !name.contains(|it: char| it.is_numeric());
    let article = if name.starts_with("the_") { "" } else { "the " };
    if is_noun { format!("{article}{}", name.replace('_', " ")) } else { name.into() }
}

fn name(reader: Reader, id: EntityId) -> String {
    let name = &reader.entity(id).name;
    match name.split_once('#') {
        Some((kind, _)) => {
            let article = if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            format!("{article} {}", kind.replace('_', " "))
        }
        None if reader.kind(id).is_creature() => name.to_string(),
        None => definite(name),
    }
}

fn place(reader: Reader, at: Point) -> String {
    let (program, cell) = (reader.program, Cell::of(at));
    let room = program.room_at(cell).map(|room| definite(&program.rooms[room].name));
    let bush = (reader.state.grid.at(cell) == Terrain::Bush).then(|| "the bush".to_owned());
    match bush.or(room) {
        Some(landmark) => format!("{landmark} at {}", cell.centre()),
        None => cell.centre().to_string(),
    }
}

pub fn deed(reader: Reader, by: EntityId, order: &Order) -> Option<String> {
    let who = |id: &EntityId| name(reader, *id);
    Some(match order {
        Order::Take(item) => format!("take {}", who(item)),
        Order::PutDown(item) => format!("put down {}", who(item)),
        Order::Give(item, to) => format!("give {} to {}", who(item), who(to)),
        Order::Attack(victim) => format!("attack {}", who(victim)),
        Order::Ask(whom, topic) => format!("ask {} about {}", who(whom), topic.replace('_', " ")),
        Order::Say(text, _) => format!("say “{text}”"),
        Order::Command(command, aims) => {
            let args = glassmind::sim::aimed_command(reader, by, command, aims).ok()?.1;
            let aimed = args.iter().map(|arg| match glassmind::eval::entity(arg) {
                Ok(id) => format!(" {}", who(&id)),
                Err(_) => format!(
                    " at {}",
                    reader.point(arg).map_or(Point::default(), |at| Cell::of(at).centre())
                ),
            });
            format!("{}{}", command.replace('_', " "), Vec::from_iter(aimed).join(" and"))
        }
        _ => return None,
    })
}

/// Each line with the tick at which it starts and the place where it ends. One ends with a deed or
/// with a wait, but a wait at the very start leads into the first.
pub fn lines(reader: Reader, stretches: &[Stretch]) -> Vec<(Ticks, Point, String)> {
    let has_several = stretches.iter().any(|it| it.by != stretches[0].by);
    let goes_on = |a: &Stretch, b: &Stretch| {
        let is_repeated = a.deed.is_some() && a.deed == b.deed;
        let is_waiting = a.idle >= NOTABLE_WAIT && !a.is_opening;
        a.by == b.by && (is_repeated || (a.deed.is_none() && !is_waiting))
    };
    let line = |some: &[Stretch]| {
        let (first, last) = (&some[0], &some[some.len() - 1]);
        let wait = |it: &Stretch| {
            (it.idle >= NOTABLE_WAIT).then(|| format!("wait {}s", time::seconds(it.idle)))
        };
        let opening = wait(first).filter(|_| first.is_opening && some.len() > 1);
        let parts = [opening, walk(reader, some), repeated_deed(some), wait(last)];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        let (end, rest) = parts.split_last()?;
        let who =
            if has_several { format!("as {}, ", name(reader, first.by)) } else { String::new() };
        let then = if rest.is_empty() { "" } else { ", then " };
        Some((first.tick, last.to, capital(&format!("{who}{}{then}{end}.", rest.join(", ")))))
    };
    stretches.chunk_by(goes_on).filter_map(line).collect()
}

fn walk(reader: Reader, stretches: &[Stretch]) -> Option<String> {
    let is_walk = |it: &&Stretch| it.deed.is_none() && Cell::of(it.from) != Cell::of(it.to);
    let mut stops = Vec::from_iter(stretches.iter().filter(is_walk).map(|it| it.to));
    let end = stops.pop()?;
    let by = Vec::from_iter(stops.iter().map(|&at| Cell::of(at).centre().to_string()));
    let by = if by.is_empty() { String::new() } else { format!(" by {}", listed(&by)) };
    Some(format!("go{by} to {}", place(reader, end)))
}

fn repeated_deed(stretches: &[Stretch]) -> Option<String> {
    let deed = stretches.last()?.deed.as_ref()?;
    Some(match stretches.iter().filter(|it| it.deed.is_some()).count() {
        1 => deed.clone(),
        2 => format!("{deed} twice"),
        times => format!("{deed} {times} times"),
    })
}

/// `a, b and c`
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
