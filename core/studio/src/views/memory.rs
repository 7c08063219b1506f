//! A memory as the rows of a table.

use glassmind::eval::Reader;
use glassmind::memory;
use glassmind::social::{opinion, precedents};
use glassmind::world::{Dossier, Feeling, Holder, Moment, Sense, Side, Subject, Track};
use glassmind_lang::base::words::signed;
use glassmind_lang::base::{EntityId, Point, Sorting, Ticks};
use glassmind_lang::program::Value;
use serde::{Deserialize, Serialize};

/// The weight of the largest value that is offered for editing.
const MOST_TYPED: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryRow {
    pub about: String,
    pub key: String,
    pub value: String,
    /// A fact's whole value as it would be typed, unless it is very large.
    pub typed: Option<String>,
    /// None for what is not dated.
    pub age: Option<Ticks>,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    /// From `remember`. For the oldest about each subject, how many more fit before it is dropped.
    Fact {
        room_left: Option<usize>,
    },
    Opinion,
    News,
    Track,
}

/// Where each entity that it knows of was last sensed, the latest first.
pub fn tracks(reader: Reader, owner: EntityId) -> Vec<Track> {
    let entity = reader.entity(owner);
    let mut subjects: Vec<_> = entity.in_sight.iter().map(|seen| seen.who).collect();
    subjects.order();
    let remembered = memory::of(reader, owner).tracks.iter().rev().map(|track| track.who);
    subjects.extend(remembered.filter(|&who| entity.sighting(who).is_none()));
    subjects.into_iter().filter_map(|who| memory::last_sensed(reader, owner, who)).collect()
}

pub fn memory_rows(reader: Reader, holder: Holder) -> Vec<MemoryRow> {
    let (mut rows, memory) = (Rows { reader, rows: Vec::new() }, memory::of(reader, holder));
    for &subject in memory.dossiers.keys() {
        memory::dossier(reader, holder, subject)
            .inspect(|dossier| rows.dossier(holder, subject, dossier));
    }
    for news in memory.news.iter().rev() {
        let source = news
            .source
            .map_or("found out".into(), |source| format!("from {}", reader.entity(source).name));
        rows.add(&news.topic, &source, news.text.to_string(), Some(news.when), Sort::News);
    }
    for (deed, when) in precedents::kept(reader, holder) {
        let what = reader.describe().deed(&deed);
        rows.add(&reader.entity(deed.by).name, "witnessed", what, Some(when), Sort::Opinion);
    }
    for track in holder.entity().into_iter().flat_map(|owner| tracks(reader, owner)) {
        let how = match track.how {
            Sense::Sight => "seen at",
            Sense::Glimpse => "glimpsed at",
            Sense::Speech => "heard at",
            Sense::Blow => "struck from",
            Sense::Report => "reported at",
            Sense::Corpse => "dead at",
        };
        let rounded =
            Point::new((track.at.x * 10.0).round() / 10.0, (track.at.y * 10.0).round() / 10.0);
        rows.add(
            &reader.entity(track.who).name,
            how,
            rounded.to_string(),
            Some(track.when),
            Sort::Track,
        );
    }
    rows.rows
}

/// How the memory is kept, if there is anything to say about that.
pub fn memory_note(reader: Reader, holder: Holder) -> Option<String> {
    let keeper = |id| memory::keeper(reader, id);
    let others = holder.entity().filter(|&id| reader.kind(id).shares_memory.is_some()).map(|id| {
        let sharers = reader
            .state
            .entities
            .present()
            .filter(|other| other.id != id && keeper(other.id) == keeper(id));
        sharers.map(|other| &*other.name).take(3).collect::<Vec<_>>().join(", ")
    });
    let shared =
        others.filter(|others| !others.is_empty()).map(|others| format!("Shared with {others}."));
    let lasting = memory::is_persistent(reader, holder)
        .then(|| "Kept through a reset or a reload.".to_owned());
    Some(shared.into_iter().chain(lasting).collect::<Vec<_>>().join(" "))
        .filter(|note| !note.is_empty())
}

/// Unlike a value in a message, it is neither cut short nor rounded.
fn typed(reader: Reader, value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Point(point) => format!("({}, {})", point.x, point.y),
        Value::Text(text) => format!(
            "\"{}\"",
            text.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('{', "\\{")
                .replace('\n', "\\n")
        ),
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(|item| typed(reader, item)).collect::<Vec<_>>().join(", ")
        ),
        other => reader.describe().plain(other),
    }
}

struct Rows<'a> {
    reader: Reader<'a>,
    rows: Vec<MemoryRow>,
}

impl Rows<'_> {
    fn add(&mut self, about: &str, key: &str, value: String, when: Option<Moment>, sort: Sort) {
        let age = when.map(|when| self.reader.state.age(when));
        self.rows.push(MemoryRow {
            about: about.into(),
            key: key.into(),
            value,
            typed: None,
            age,
            sort,
        });
    }

    fn dossier(&mut self, holder: Holder, subject: Subject, dossier: &Dossier) {
        let (reader, describe) = (self.reader, self.reader.describe());
        let about = describe.plain(&subject.value());
        let room = memory::capacity(reader, holder, subject).saturating_sub(dossier.facts.len());
        for (index, fact) in dossier.facts.iter().enumerate().rev() {
            let sort = Sort::Fact { room_left: (index == 0).then_some(room) };
            self.add(&about, &fact.key, describe.literal(&fact.value), Some(fact.written), sort);
            if let Some(row) = self.rows.last_mut().filter(|_| fact.value.weight() <= MOST_TYPED) {
                row.typed = Some(typed(reader, &fact.value));
            }
        }
        for (feeling, record) in Feeling::ALL
            .into_iter()
            .zip(&dossier.records)
            .filter(|(_, record)| !record.changes.is_empty())
        {
            let value = signed(
                (opinion::recorded(reader, feeling, holder, subject) * 100.0).round() / 100.0,
            );
            self.add(&about, feeling.name(), value, Some(record.at), Sort::Opinion);
        }
        if let Some(side) = dossier.side {
            self.add(
                &about,
                "in a fight",
                if side == Side::Enemy { "enemy" } else { "ally" }.into(),
                None,
                Sort::Opinion,
            );
        }
        if !dossier.told.is_empty() {
            let topics: Vec<_> = dossier.told.iter().map(|topic| &**topic).collect();
            self.add(&about, "was told of", topics.join(", "), None, Sort::News);
        }
    }
}
