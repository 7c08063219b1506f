//! The user's own scenarios, each under a key of its own on the shelf.

use glassmind::save::{from_json, to_json};
use glassmind_lang::base::{Project, SortedMap, fingerprint};
use serde::{Deserialize, Serialize};

use super::Shelf;

/// In 1 `text` and `ran` are lone texts.
const FORMAT: u32 = 2;
/// The scenario's id follows.
const KEY: &str = "glassmind.scenario.";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    glassmind_scenario: u32,
    /// Of the file that it came from, or empty.
    pub name: String,
    #[serde(rename = "text")]
    pub project: Project,
    /// What was running, if that was another. It runs again if `project` has mistakes.
    pub ran: Option<Project>,
    /// Milliseconds since 1970.
    pub edited: f64,
}

pub struct Collection {
    shelf: &'static dyn Shelf,
    /// What the shelf refused, which lasts only as long as the page.
    unsaved: SortedMap<String, Record>,
    /// A fingerprint of what this tab last saw on the shelf, by id.
    seen: SortedMap<String, u64>,
}

impl Collection {
    pub fn new(shelf: &'static dyn Shelf) -> Self {
        Self { shelf, unsaved: SortedMap::new(), seen: SortedMap::new() }
    }

    /// With their ids, the last edited first.
    pub fn list(&self) -> Vec<(String, Record)> {
        let keys = self.shelf.keys();
        let stored = keys.iter().filter_map(|key| key.strip_prefix(KEY));
        let ids = stored.filter(|id| self.is_saved(id)).chain(self.unsaved.keys().map(|id| &**id));
        let mut list: Vec<(String, Record)> = Vec::new();
        for (id, record) in ids.filter_map(|id| Some((id, self.peek(id).ok()?))) {
            let place = list.partition_point(|(_, other)| other.edited > record.edited);
            list.insert(place, (id.into(), record));
        }
        list
    }

    pub fn is_saved(&self, id: &str) -> bool {
        !self.unsaved.contains_key(id)
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Whether another tab has changed it since this one took it out.
    pub fn is_stale(&self, id: &str) -> bool {
        self.mark(id).is_some_and(|mark| self.seen.get(id) != Some(&mark))
    }

    /// Reads a scenario in order to change it.
    pub fn take_out(&mut self, id: &str) -> Result<Record, &'static str> {
        if self.is_saved(id) {
            self.see(id);
        }
        self.peek(id)
    }

    /// Gives the id that it is kept under. That is a new one if there was none, or if another tab
    /// has changed the scenario since this one took it out.
    pub fn put(
        &mut self,
        id: Option<&str>,
        name: &str,
        project: &Project,
        ran: Option<&Project>,
    ) -> String {
        self.shelf.protect();
        let kept_as =
            id.filter(|id| !self.is_stale(id)).map_or_else(|| self.free_id(), String::from);
        let record = Record {
            glassmind_scenario: FORMAT,
            name: name.into(),
            project: project.clone(),
            ran: ran.filter(|&ran| ran != project).cloned(),
            edited: self.shelf.now(),
        };
        id.map(|id| self.unsaved.remove(id));
        self.store(&kept_as, record);
        kept_as
    }

    pub fn delete(&mut self, id: &str) {
        self.unsaved.remove(id);
        self.shelf.store(&key(id), None);
        // There may be room for the others now.
        for (id, record) in std::mem::take(&mut self.unsaved) {
            if self.mark(&id) == self.seen.get(&id).copied() {
                self.store(&id, record);
            } else {
                self.unsaved.insert(id, record);
            }
        }
    }

    fn store(&mut self, id: &str, record: Record) {
        let json = to_json(&record);
        if self.shelf.store(&key(id), Some(&json)) {
            self.seen.insert(id.into(), fingerprint(&json));
        } else {
            self.unsaved.insert(id.into(), record);
        }
    }

    fn peek(&self, id: &str) -> Result<Record, &'static str> {
        if let Some(record) = self.unsaved.get(id) {
            return Ok(record.clone());
        }
        let json = self.shelf.load(&key(id)).ok_or("it is not kept in this browser")?;
        let record = from_json::<Record>(&json).ok();
        record
            .filter(|record| record.glassmind_scenario <= FORMAT)
            .ok_or("it is damaged, or a newer Glassmind wrote it")
    }

    fn mark(&self, id: &str) -> Option<u64> {
        self.shelf.load(&key(id)).map(|json| fingerprint(&json))
    }

    fn see(&mut self, id: &str) {
        self.mark(id).map(|mark| self.seen.insert(id.into(), mark));
    }

    fn free_id(&self) -> String {
        let mut ids = (self.shelf.now() as u64..).map(|number| format!("{number:x}"));
        ids.find(|id| self.is_saved(id) && self.mark(id).is_none()).unwrap_or_default()
    }
}

fn key(id: &str) -> String {
    format!("{KEY}{id}")
}
