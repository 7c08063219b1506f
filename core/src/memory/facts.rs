//! Facts by subject and key.

use super::{is_forgotten, last_sensed};
use crate::base::{EntityId, Text, time, words::fold};
use crate::eval::{Reader, Stage};
use crate::program::{Stat, Value};
use crate::world::{Dossier, Fact, Subject};

/// Apart for longer than this, a subject gets half the room.
const ESTRANGED: f64 = 14.0 * time::DAY;

pub fn dossier<'a>(reader: Reader<'a>, owner: EntityId, subject: Subject) -> Option<&'a Dossier> {
    let dossier = reader.entity(owner).memory.dossiers.get(&subject);
    dossier.filter(|_| !is_forgotten(&reader.state.entities, subject))
}

pub fn knows(reader: Reader, owner: EntityId, subject: Subject) -> bool {
    let was_sensed =
        matches!(subject, Subject::Entity(who) if last_sensed(reader, owner, who).is_some());
    was_sensed || dossier(reader, owner, subject).is_some()
}

pub fn recall(reader: Reader, owner: EntityId, subject: Subject, key: &str) -> Option<Value> {
    let (facts, key) = (&dossier(reader, owner, subject)?.facts, fold(key));
    facts.iter().find(|fact| *fact.key == key).map(|fact| fact.value.clone())
}

pub fn remember(stage: &mut Stage, owner: EntityId, subject: Subject, key: &str, value: Value) {
    if is_forgotten(&stage.state.entities, subject) {
        return;
    }
    let (key, now) = (Text::from(fold(key)), stage.state.clock);
    let dossiers = &mut stage.entity(owner).memory.dossiers;
    let facts =
        &mut dossiers.entry(subject).or_insert(Dossier { opened: now, ..Dossier::default() }).facts;
    facts.retain(|fact| fact.key != key);
    facts.push_back(Fact { key, value, written: now });
    trim(stage, owner, subject);
}

pub fn forget_fact(stage: &mut Stage, owner: EntityId, subject: Subject, key: &str) {
    if let Some(dossier) = stage.entity(owner).memory.dossiers.get_mut(&subject) {
        let key = fold(key);
        dossier.facts.retain(|fact| *fact.key != key);
    }
}

pub fn forget(stage: &mut Stage, owner: EntityId, subject: Subject) {
    let owner = stage.entity(owner);
    owner.memory.dossiers.remove(&subject);
    owner.memory.tracks.retain(|track| Subject::Entity(track.who) != subject);
    owner.in_sight.retain(|sighting| Subject::Entity(sighting.who) != subject);
}

/// How many facts `owner` keeps about a subject now.
pub fn capacity(reader: Reader, owner: EntityId, subject: Subject) -> usize {
    let full = reader.stat(reader.entity(owner), Stat::Memory) as usize;
    let Subject::Entity(who) = subject else { return full };
    let sensed = last_sensed(reader, owner, who).map(|track| track.when);
    let met = sensed.or(dossier(reader, owner, subject).map(|dossier| dossier.opened));
    let is_estranged =
        met.is_some_and(|met| reader.state.clock.saturating_sub(met) > time::ticks(ESTRANGED));
    if is_estranged && who != owner { full / 2 } else { full }
}

fn trim(stage: &mut Stage, owner: EntityId, subject: Subject) {
    let capacity = capacity(stage.reader(), owner, subject);
    if let Some(dossier) = stage.entity(owner).memory.dossiers.get_mut(&subject) {
        dossier.facts.drain(..dossier.facts.len().saturating_sub(capacity));
    }
}

pub(super) fn trim_all(stage: &mut Stage, owner: EntityId) {
    let (reader, entity) = (stage.reader(), &stage.state.entities[owner]);
    let surely_fit = reader.stat(entity, Stat::Memory) as usize / 2;
    let crowded =
        entity.memory.dossiers.iter().filter(|(_, dossier)| dossier.facts.len() > surely_fit);
    for subject in crowded.map(|(&subject, _)| subject).collect::<Vec<_>>() {
        trim(stage, owner, subject);
    }
}
