//! An actor's memory as the rows of a table.

use crate::base::{EntityId, Ticks};
use crate::eval::Reader;
use crate::memory;
use crate::program::Value;
use crate::world::{Sense, Subject, Track};

#[derive(Clone, Debug, PartialEq)]
pub struct MemoryRow {
    pub subject: Subject,
    pub about: String,
    /// A fact's key, or how the subject was last sensed.
    pub key: String,
    pub value: String,
    pub age: Ticks,
    pub is_fact: bool,
}

/// Where each entity that it knows of was last sensed, the latest first.
pub fn tracks(reader: Reader, owner: EntityId) -> Vec<Track> {
    let entity = reader.entity(owner);
    let mut subjects: Vec<_> = entity.in_sight.iter().map(|seen| seen.who).collect();
    subjects.sort_unstable();
    subjects.extend(
        entity
            .memory
            .tracks
            .iter()
            .rev()
            .map(|track| track.who)
            .filter(|&who| entity.sighting(who).is_none()),
    );
    subjects.into_iter().filter_map(|who| memory::last_sensed(reader, owner, who)).collect()
}

pub fn memory_rows(reader: Reader, owner: EntityId) -> Vec<MemoryRow> {
    let (describe, now) = (reader.describe(), reader.state.clock);
    let row = |subject: Subject, key: &str, value: &Value, when: Ticks, is_fact| {
        let (about, value) = (describe.plain(&subject.value()), describe.literal(value));
        MemoryRow { subject, about, key: key.into(), value, age: now.saturating_sub(when), is_fact }
    };
    let mut rows = Vec::new();
    for &subject in reader.entity(owner).memory.dossiers.keys() {
        let facts = memory::dossier(reader, owner, subject)
            .into_iter()
            .flat_map(|dossier| dossier.facts.iter().rev());
        rows.extend(facts.map(|fact| row(subject, &fact.key, &fact.value, fact.written, true)));
    }
    for track in tracks(reader, owner) {
        let how = match track.how {
            Sense::Sight => "seen at",
            Sense::Speech => "heard at",
            Sense::Blow => "struck from",
            Sense::Report => "reported at",
        };
        let rounded = crate::base::Point::new(
            (track.at.x * 10.0).round() / 10.0,
            (track.at.y * 10.0).round() / 10.0,
        );
        rows.push(row(Subject::Entity(track.who), how, &rounded.into(), track.when, false));
    }
    rows
}
