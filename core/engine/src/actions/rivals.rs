//! Who comes first when several are after one thing. The order of the cast never decides.

use crate::eval::{ARMS_LENGTH, Reader};
use crate::world::Entity;
use glassmind_lang::base::{Dice, EntityId, fingerprint};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Stat, Value};

/// Measures closer than this are a dead heat.
const MARGIN: f64 = 0.01;

/// One entity's lot in a contest; the lowest wins. It leaves everyone's dice as they are.
pub(super) fn lot(reader: Reader, id: EntityId, contest: u64) -> u64 {
    let dice = Dice::new(fingerprint(&(reader.state.seed, contest)), &reader.entity(id).name);
    dice.below(u32::MAX as usize) as u64
}

/// Whether `rival` comes before `actor` by a measure, or else by lot.
fn is_ahead(
    reader: Reader,
    [rival, actor]: [&Entity; 2],
    contest: u64,
    measure: &dyn Fn(&Entity) -> f64,
) -> bool {
    let [theirs, own] = [rival, actor].map(|it| (measure(it) / MARGIN).round());
    theirs < own
        || (theirs == own && lot(reader, rival.id, contest) < lot(reader, actor.id, contest))
}

/// Someone else who takes an item in this very tick, and has the better of `actor`.
pub(super) fn quicker_taker(reader: Reader, actor: EntityId, item: EntityId) -> Option<EntityId> {
    let is_taking = |rival: &&Entity| {
        let action = rival.mind.running().and_then(|stack| stack.action.as_ref());
        action.is_some_and(|it| it.builtin == Action::Take && it.args[0] == item.into())
            && reader.within_arms_length(rival.id, item)
    };
    let distance = |it: &Entity| it.position.distance(reader.entity(item).position);
    let near = reader.caches.census.around(reader.entity(item).position, ARMS_LENGTH);
    let mut takers = near.into_iter().map(|id| reader.entity(id)).filter(is_taking);
    let (me, contest) = (reader.entity(actor), reader.state.step);
    takers.find(|it| is_ahead(reader, [it, me], contest, &distance)).map(|rival| rival.id)
}

/// The items in sight that someone else in sight is fetching, and will get to sooner.
pub fn claimed(reader: Reader<'_>, actor: EntityId) -> impl Iterator<Item = EntityId> {
    let me = reader.entity(actor);
    me.in_sight.iter().filter_map(move |seen| {
        let rival = reader.entity(seen.who);
        let mut frames = rival.mind.running()?.frames.iter();
        let fetch = frames.find(|frame| reader.program.callee_name(frame.called) == "fetch")?;
        let &Value::Entity(item) = fetch.locals.first()? else { return None };
        let at = me.sighting(item)?.at;
        let time =
            |it: &Entity| it.position.distance(at) / reader.stat(it, Stat::Speed).max(MARGIN);
        is_ahead(reader, [rival, me], item.0.into(), &time).then_some(item)
    })
}
