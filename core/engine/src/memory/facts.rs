//! Facts by subject and key.

use super::{is_forgotten, last_sensed, of, of_mut};
use crate::eval::{Reader, Stage};
use crate::world::{Dossier, Fact, Holder, Subject, Track};
use glassmind_lang::base::{Text, time, words::fold};
use glassmind_lang::program::{Stat, Value};

/// Apart for longer than this, a subject gets half the room.
const ESTRANGED: f64 = 14.0 * time::DAY;

pub fn dossier<'a>(reader: Reader<'a>, holder: Holder, subject: Subject) -> Option<&'a Dossier> {
    of(reader, holder)
        .dossiers
        .get(&subject)
        .filter(|_| !is_forgotten(&reader.state.entities, subject))
}

/// The dossier to write in. There is none for a subject that has been forgotten for good.
pub fn open<'s>(stage: &'s mut Stage, holder: Holder, subject: Subject) -> Option<&'s mut Dossier> {
    let blank = Dossier { opened: stage.state.now(), ..Dossier::default() };
    (!is_forgotten(&stage.state.entities, subject))
        .then(|| of_mut(stage, holder).dossiers.entry(subject).or_insert(blank))
}

fn track(reader: Reader, holder: Holder, subject: Subject) -> Option<Track> {
    let Subject::Entity(who) = subject else { return None };
    last_sensed(reader, holder.entity()?, who)
}

pub fn knows(reader: Reader, holder: Holder, subject: Subject) -> bool {
    track(reader, holder, subject).is_some() || dossier(reader, holder, subject).is_some()
}

pub fn recall(reader: Reader, holder: Holder, subject: Subject, key: &str) -> Option<Value> {
    let (facts, key) = (&dossier(reader, holder, subject)?.facts, fold(key));
    facts.iter().find(|fact| *fact.key == key).map(|fact| fact.value.clone())
}

pub fn remember(stage: &mut Stage, holder: Holder, subject: Subject, key: &str, value: Value) {
    let fact = Fact { key: Text::from(fold(key)), value, written: stage.state.now() };
    if let Some(dossier) = open(stage, holder, subject) {
        dossier.facts.retain(|old| old.key != fact.key);
        dossier.facts.push_back(fact);
        trim(stage, holder, subject);
    }
}

pub fn forget_fact(stage: &mut Stage, holder: Holder, subject: Subject, key: &str) {
    if let Some(dossier) = of_mut(stage, holder).dossiers.get_mut(&subject) {
        let key = fold(key);
        dossier.facts.retain(|fact| *fact.key != key);
    }
}

pub fn forget(stage: &mut Stage, holder: Holder, subject: Subject) {
    let memory = of_mut(stage, holder);
    memory.dossiers.remove(&subject);
    memory.tracks.retain(|track| Subject::Entity(track.who) != subject);
    memory.deeds.retain(|(deed, _)| Subject::Entity(deed.by) != subject);
    if let Some(body) = holder.entity() {
        stage.entity(body).in_sight.retain(|sighting| Subject::Entity(sighting.who) != subject);
        stage.entity(body).awareness.retain(|awareness| Subject::Entity(awareness.of) != subject);
    }
}

fn full_capacity(reader: Reader, holder: Holder) -> usize {
    holder
        .entity()
        .map_or(Stat::Memory.default(), |id| reader.stat(reader.entity(id), Stat::Memory))
        as usize
}

/// How many facts are kept about a subject now.
pub fn capacity(reader: Reader, holder: Holder, subject: Subject) -> usize {
    let sensed = track(reader, holder, subject).map(|track| track.when);
    let met = sensed.or(dossier(reader, holder, subject).map(|dossier| dossier.opened));
    let is_someone_else = matches!(subject, Subject::Entity(who) if Some(who) != holder.entity());
    let is_estranged =
        is_someone_else && met.is_some_and(|met| reader.state.age(met) > time::ticks(ESTRANGED));
    full_capacity(reader, holder) / if is_estranged { 2 } else { 1 }
}

fn trim(stage: &mut Stage, holder: Holder, subject: Subject) {
    let capacity = capacity(stage.reader(), holder, subject);
    if let Some(dossier) = of_mut(stage, holder).dossiers.get_mut(&subject) {
        dossier.facts.drain(..dossier.facts.len().saturating_sub(capacity));
    }
}

pub(super) fn trim_all(stage: &mut Stage, holder: Holder) {
    let surely_fit = full_capacity(stage.reader(), holder) / 2;
    let crowded = of(stage.reader(), holder)
        .dossiers
        .iter()
        .filter(|(_, dossier)| dossier.facts.len() > surely_fit);
    for subject in crowded.map(|(&subject, _)| subject).collect::<Vec<_>>() {
        trim(stage, holder, subject);
    }
}
