//! A way in a few plain lines.

use glassmind::eval::Reader;
use glassmind::{EntityId, Order, Point};
use glassmind_lang::base::words::capital;
use glassmind_lang::base::{Ticks, time};
use glassmind_lang::map::Cell;

/// A shorter pause is not worth a word.
const NOTABLE_WAIT: Ticks = 5;

/// What the player does from one order to the next.
pub struct Stretch {
    pub by: EntityId,
    pub tick: Ticks,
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

fn name(reader: Reader, id: EntityId) -> String {
    let name = &reader.entity(id).name;
    name.split_once('#').map_or_else(
        || name.to_string(),
        |(kind, _)| {
            format!(
                "{} {kind}",
                if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
            )
        },
    )
}

fn place(reader: Reader, at: Point) -> String {
    let (program, cell) = (reader.program, Cell::of(at));
    let room = program.room_at(cell).map(|room| format!(" in {}", program.rooms[room].name));
    format!("{}{}", cell.centre(), room.unwrap_or_default())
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
/// with a wait.
pub fn lines(reader: Reader, stretches: &[Stretch]) -> Vec<(Ticks, Point, String)> {
    let has_several = stretches.iter().any(|it| it.by != stretches[0].by);
    let goes_on = |a: &Stretch, b: &Stretch| {
        let is_repeated = a.deed.is_some() && a.deed == b.deed;
        a.by == b.by && (is_repeated || (a.deed.is_none() && a.idle < NOTABLE_WAIT))
    };
    let line = |some: &[Stretch]| {
        let (first, last) = (&some[0], &some[some.len() - 1]);
        let has_moved = |it: &&Stretch| Cell::of(it.from) != Cell::of(it.to);
        let mut stops = Vec::from_iter(
            some.iter().filter(|it| it.deed.is_none()).filter(has_moved).map(|it| it.to),
        );
        let walk = stops.pop().map(|end| {
            let by = Vec::from_iter(stops.iter().map(|&at| Cell::of(at).centre().to_string()));
            let by = if by.is_empty() { String::new() } else { format!(" by {}", listed(&by)) };
            format!("walk{by} to {}", place(reader, end))
        });
        let deed = last.deed.as_ref().map(|deed| {
            match some.iter().filter(|it| it.deed.is_some()).count() {
                1 => deed.clone(),
                2 => format!("{deed} twice"),
                times => format!("{deed} {times} times"),
            }
        });
        let wait =
            (last.idle >= NOTABLE_WAIT).then(|| format!("wait {}s", time::seconds(last.idle)));
        let parts = Vec::from_iter([walk, deed, wait].into_iter().flatten());
        let who =
            if has_several { format!("as {}, ", name(reader, first.by)) } else { String::new() };
        let text = capital(&format!("{who}{}.", parts.join(", then ")));
        (!parts.is_empty()).then_some((first.tick, last.to, text))
    };
    stretches.chunk_by(goes_on).filter_map(line).collect()
}

/// `a, b and c`
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
