//! Orders and values, as a test says them.

use glassmind::eval::{Reader, Scope};
use glassmind::sim::{self, Order};
use glassmind::world::Role;
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, FileId, Point};
use glassmind_lang::program::builtins::Function;
use glassmind_lang::program::{Compiled, Value};
use glassmind_lang::syntax::quoted;

pub fn order(reader: Reader, actor: EntityId, order: &Order) -> Option<String> {
    let who = |id: &EntityId| source(reader, &(*id).into());
    let (goal, args) = match order {
        Order::GoTo(place) => ("go_to", point(*place)),
        Order::Head(heading) => ("move", format!("{heading}, {}", sim::ENDLESS)),
        Order::Stop => return Some(format!("{}.order()", who(&actor))),
        Order::Take(item) => ("fetch", who(item)),
        Order::PutDown(item) => ("put_down", who(item)),
        Order::Give(item, to) => ("deliver", format!("{}, {}", who(item), who(to))),
        Order::Attack(victim) => ("strike", who(victim)),
        Order::Ask(whom, topic) => ("ask_about", format!("{}, {}", who(whom), quoted(topic))),
        Order::Say(text, to) => {
            let to = to.map(|to| format!(" to {}", who(&to))).unwrap_or_default();
            return Some(format!("as {} {{ say {}{to} }}", who(&actor), quoted(text)));
        }
        Order::Command(name, aims) => {
            let args =
                sim::aimed_command(reader, actor, name, aims).map(|it| it.1).unwrap_or_default();
            return Some(format!("{}.{name}({})", who(&actor), sources(reader, &args)));
        }
        _ => return None,
    };
    Some(match is_taken(reader.program, goal) || is_taken(reader.program, "order") {
        true => format!("{}.order_built_in(\"{goal}\", {args})", who(&actor)),
        false => format!("{}.order({goal}, {args})", who(&actor)),
    })
}

/// Whether a scenario has a name of the language's for something of its own.
pub fn is_taken(program: &Compiled, name: &str) -> bool {
    let goals = program.goals.iter().filter(|it| it.span.file != FileId::LIBRARY);
    (goals.map(|it| &it.name))
        .chain(program.globals.iter().map(|it| &it.name))
        .chain(program.defines.iter().map(|it| &it.name))
        .chain(program.commands.iter().map(|it| &it.name))
        .chain(program.named.iter().map(|it| &it.name))
        .chain(program.kinds.iter().map(|it| &it.name))
        .chain(program.rooms.iter().map(|it| &it.name))
        .chain(program.statuses.iter().map(|it| &it.name))
        .chain(program.effects.iter().map(|it| &it.name))
        .chain(program.factions.iter().map(|it| &it.name))
        .any(|own| fold(own) == name)
}

pub fn call(reader: Reader, function: Function, of: Option<EntityId>, arg: Value) -> Value {
    let of = of.map(Value::from);
    reader
        .builtins
        .read(&reader, &Scope::default(), function, of.as_ref(), &[arg])
        .unwrap_or_default()
}

/// An expression that has exactly this value.
pub fn source(reader: Reader, value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => quoted(text),
        Value::Point(at) => point(*at),
        Value::List(items) => format!("[{}]", sources(reader, items)),
        &Value::Entity(id) if reader.entity(id).role == Role::Extra => {
            let kind = Value::from(reader.kind(id).lineage.last().copied().map(Value::Kind));
            let index = match call(reader, Function::All, None, kind.clone()) {
                Value::List(all) => all.iter().position(|one| one == value),
                _ => None,
            };
            format!("all({})[{}]", source(reader, &kind), index.unwrap_or(0))
        }
        _ => reader.describe().plain(value),
    }
}

fn sources(reader: Reader, values: &[Value]) -> String {
    values.iter().map(|value| source(reader, value)).collect::<Vec<_>>().join(", ")
}

pub fn point(Point { x, y }: Point) -> String {
    format!("({x}, {y})")
}
