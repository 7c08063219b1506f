//! Who is selected, and its numbers.

use glassmind::EntityId;
use glassmind_lang::base::words::{number, shorten};
use glassmind_lang::program::{Stat, Value};
use yew::prelude::*;

use crate::ui::Store;
use crate::ui::widgets::{entity_link, portrait};

const MOST_ITEMS: usize = 6;

pub fn view(store: &Store, id: EntityId) -> Html {
    let model = store.model();
    let (reader, describe) = (model.reader(), model.reader().describe());
    let (entity, kind) = (reader.entity(id), reader.kind(id));
    let chip = |name: &str, value: Html| html! { <li><span>{ name }</span>{ value }</li> };
    let stats = [Stat::Hp, Stat::Speed].into_iter().filter(|_| kind.is_creature());
    let stats = stats.map(|stat| chip(stat.name(), number(reader.stat(entity, stat)).into()));
    let root = kind.lineage.first().map(|&root| &reader.program.kinds[root]);
    // What every entity has only earns its room once it holds something.
    let is_telling = |(var, value): &(_, &Value)| {
        !root.is_some_and(|root| root.vars.contains(*var))
            || ![Value::None, 0.0.into()].contains(value)
    };
    let vars = kind.vars.iter().zip(&entity.vars).filter(is_telling);
    let vars = vars.map(|(&var, value)| {
        chip(&reader.program.vars[var], shorten(&describe.literal(value), 28).into())
    });
    let statuses = entity
        .statuses
        .iter()
        .map(|held| chip("is", (&*reader.program.statuses[held.status].name).into()));
    let factions = entity
        .factions
        .iter()
        .map(|&faction| chip("of", (&*reader.program.factions[faction].title).into()));
    let carried = entity
        .carried
        .iter()
        .take(MOST_ITEMS)
        .map(|&item| chip("carries", entity_link(store, reader, item)));
    let condition = match (entity.is_present(), entity.is_alive()) {
        (false, _) => " · removed",
        (true, false) => " · dead",
        (true, true) => "",
    };
    html! {
        <header class="summary">
            { portrait(reader, id) }
            <h2>{ &*entity.name }</h2>
            <p>
                { format!("{}{condition} · at ({:.1}, {:.1})", kind.name, entity.position.x,
                    entity.position.y) }
            </p>
            <ul class="facts">
                { for stats.chain(vars).chain(statuses).chain(factions).chain(carried) }
                if entity.carried.len() > MOST_ITEMS {
                    { chip("and", format!("{} more", entity.carried.len() - MOST_ITEMS).into()) }
                }
            </ul>
        </header>
    }
}
