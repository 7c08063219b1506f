//! Who belongs to what, and who knows that.

use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Happening, Side, Subject};
use glassmind_lang::base::{EntityId, Sorting, Text};
use glassmind_lang::program::{FactionId, Insider, Trigger, Value};

pub fn members(reader: Reader<'_>, faction: FactionId) -> impl Iterator<Item = EntityId> {
    reader.caches.census.members(faction).iter().copied()
}

pub fn size(reader: Reader, faction: FactionId) -> f64 {
    let counted = || reader.caches.census.members(faction).len().max(1) as f64;
    reader.program.factions[faction].size.unwrap_or_else(counted)
}

/// An entity's factions that reputation spreads through, which hobbies are not.
pub(crate) fn allegiances(reader: Reader<'_>, id: EntityId) -> impl Iterator<Item = FactionId> {
    reader
        .entity(id)
        .factions
        .iter()
        .copied()
        .filter(move |&faction| !reader.program.factions[faction].is_hobby)
}

/// The factions that one of an entity's own is an enemy of, each once.
pub fn foes(reader: Reader, of: impl Iterator<Item = FactionId>) -> Vec<FactionId> {
    let mut foes: Vec<_> =
        of.flat_map(|faction| &reader.program.factions[faction].enemies).copied().collect();
    foes.order();
    foes.dedup();
    foes
}

/// A secret faction is known to its members, to those that it lists, and to whoever has any
/// memory of it.
pub fn knows_of(reader: Reader, id: EntityId, faction: FactionId) -> bool {
    let is_member = |faction| reader.entity(id).factions.contains(&faction);
    let is_insider = |insider: &Insider| match *insider {
        Insider::Named(named) => reader.state.named[named] == id,
        Insider::Kind(kind) => reader.kind(id).is(kind),
        Insider::Faction(other) => is_member(other),
    };
    reader.program.factions[faction].known_to.as_ref().is_none_or(|insiders| {
        is_member(faction)
            || insiders.iter().any(is_insider)
            || memory::knows(reader, id.into(), Subject::Faction(faction))
    })
}

/// The factions that `judge` knows `other` to belong to.
pub(crate) fn known_allegiances(
    reader: Reader<'_>,
    judge: EntityId,
    other: EntityId,
) -> impl Iterator<Item = FactionId> {
    allegiances(reader, other).filter(move |&faction| knows_of(reader, judge, faction))
}

pub(crate) fn set_membership(stage: &mut Stage, id: EntityId, faction: FactionId, joins: bool) {
    let factions = &mut stage.entity(id).factions;
    if factions.contains(&faction) != joins {
        factions.retain(|&own| own != faction);
        factions.extend(joins.then_some(faction));
        let is_member = joins && stage.entity(id).is_present();
        stage.caches.census.set_member(id, faction, is_member);
        stage.emit(id, Happening::Membership { faction, joins });
    }
}

/// Reaches every living member but the sender, however far away.
pub(crate) fn announce(
    stage: &mut Stage,
    from: Option<EntityId>,
    faction: FactionId,
    text: Text,
    value: &Value,
) {
    for member in
        members(stage.reader(), faction).filter(|&member| Some(member) != from).collect::<Vec<_>>()
    {
        stage.signal(member, Trigger::Message, [from.into(), text.clone().into(), value.clone()]);
    }
    stage.emit(from, Happening::Announced { faction, text });
}

pub fn side(reader: Reader, judge: EntityId, other: EntityId) -> Option<Side> {
    memory::dossier(reader, judge.into(), Subject::Entity(other))?.side
}

/// Its combat lists decide, and else its `hostile to` or `friendly to` for the narrowest kind.
pub(crate) fn stance(reader: Reader, judge: EntityId, other: EntityId) -> Option<Side> {
    let stances = &reader.kind(judge).stances;
    let toward = |kind| stances.iter().rev().find(|stance| stance.0 == kind).map(|stance| stance.1);
    let by_kind = || reader.kind(other).lineage.iter().rev().copied().find_map(toward);
    side(reader, judge, other)
        .or_else(|| by_kind().map(|is_hostile| if is_hostile { Side::Enemy } else { Side::Ally }))
}

/// The combat list of one side.
pub(crate) fn marked(
    reader: Reader<'_>,
    judge: EntityId,
    wanted: Side,
) -> impl Iterator<Item = EntityId> {
    memory::of(reader, judge).dossiers.keys().filter_map(move |subject| match *subject {
        Subject::Entity(other) if side(reader, judge, other) == Some(wanted) => Some(other),
        _ => None,
    })
}
