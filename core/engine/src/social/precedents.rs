//! The deeds that a witness keeps in mind, because they change what later ones mean.

use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Deed, Holder, Moment};
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Ticks};
use glassmind_lang::program::{Conduct, Stat};

/// For this long after an attacker's last blow, whoever strikes it is only striking back.
const PROVOKED_FOR: Ticks = 15 * TICKS_PER_SECOND;

pub fn is_violent(deed: &Deed) -> bool {
    matches!(deed.conduct, Conduct::Harm | Conduct::Killing)
}

fn still_counts(reader: Reader, &(deed, when): &(Deed, Moment)) -> bool {
    match deed.item {
        Some(item) => reader.entity(item).is_present(),
        None => reader.state.age(when) <= PROVOKED_FOR,
    }
}

/// Those that still count, oldest first, each with its time.
pub fn kept(reader: Reader<'_>, witness: Holder) -> impl Iterator<Item = (Deed, Moment)> {
    let deeds = memory::of(reader, witness).deeds.iter();
    deeds.filter(move |kept| still_counts(reader, kept)).copied()
}

pub(super) fn keep(stage: &mut Stage, witness: EntityId, deed: Deed) {
    let reader = stage.reader();
    let room = reader.stat(reader.entity(witness), Stat::Memory) as usize;
    let mut deeds: Vec<_> = kept(reader, witness.into()).filter(|old| old.0 != deed).collect();
    deeds.push((deed, reader.state.now()));
    deeds.drain(..deeds.len().saturating_sub(room));
    memory::of_mut(stage, witness).deeds = deeds;
}

/// Whether it has seen this item given to this creature before.
pub(super) fn is_repeated_gift(reader: Reader, witness: EntityId, deed: &Deed) -> bool {
    let is_same = |old: Deed| Deed { by: deed.by, ..old } == *deed;
    deed.conduct == Conduct::Gift && kept(reader, witness.into()).any(|old| is_same(old.0))
}

/// Whether it has just seen the one who is hurt start a fight.
pub(super) fn is_provoked(reader: Reader, witness: EntityId, deed: &Deed) -> bool {
    let is_by_victim = |old: Deed| is_violent(&old) && deed.to == old.by.into();
    is_violent(deed) && kept(reader, witness.into()).any(|old| is_by_victim(old.0))
}

/// Whether it minded seeing an item stolen, and nobody has come by it honestly since.
pub fn knows_stolen(reader: Reader, witness: EntityId, item: EntityId) -> bool {
    let owner = reader.var_named(item, "owner");
    let owner = owner.and_then(|var| Holder::of(&reader.entity(item).vars[var]));
    kept(reader, witness.into()).any(|(deed, _)| {
        (deed.conduct, deed.item) == (Conduct::Theft, Some(item))
            && (owner == Some(deed.to) || owner == Some(deed.by.into()))
    })
}
