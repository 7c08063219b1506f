//! A moment of a run, packed small enough for the fragment of a web address.
//!
//! A link holds the way to its moment: the first world and every input. Where it fits, it also
//! holds a save of the moment, which still opens once the rules have changed.

mod changes;
mod packing;
mod story;

pub use packing::{Pack, pack, unpack};
pub use story::{Story, deletes_nothing};

use serde::{Deserialize, Serialize};

use crate::timeline::Stamped;
use changes::Change;
use glassmind::save::{from_json, to_json};
use glassmind::{Program, Project, World};
use glassmind_lang::base::limits;
use glassmind_lang::program::LIBRARY;

/// A save is left out of a link that it would make longer than this.
const COMFORTABLE_LENGTH: usize = 32_000;
/// A world of more entities than this has no save that small.
const COMFORTABLE_ENTITIES: usize = 200;

/// The first line of a link's text. The next two are saves of its first world and its moment,
/// either of which may be empty.
#[derive(Serialize, Deserialize)]
struct Header {
    /// What the first world is made from, if it has no save.
    scenario: Option<Project>,
    seed: u64,
    changes: Vec<Change>,
    tick: u64,
    hash: u64,
    selected: Option<String>,
}

#[derive(Debug)]
pub struct Link {
    /// The world from which `inputs` lead to `tick`.
    pub first: World,
    pub inputs: Vec<Stamped>,
    pub tick: u64,
    /// Of the moment, as the sender had it.
    pub hash: u64,
    /// An entity's name.
    pub selected: Option<String>,
    /// The moment itself.
    pub saved: Option<World>,
}

impl Link {
    /// In characters that need no escaping in an address.
    pub fn write(story: &Story, selected: Option<&str>) -> Result<String, String> {
        Self::write_with(story, selected, &pack)
    }

    pub fn write_with(story: &Story, selected: Option<&str>, pack: Pack) -> Result<String, String> {
        let Story { first, inputs, last: now } = story;
        let (program, seed) = (first.program(), first.state().seed);
        let is_fresh = first.tick() == 0
            && *program.code().library().text == *LIBRARY
            && first.hash() == World::with_seed(program, seed).hash();
        let mut header = Header {
            scenario: is_fresh.then(|| program.project().clone()),
            seed,
            changes: changes::write(program.project(), inputs),
            tick: now.tick(),
            hash: now.hash(),
            selected: selected.map(String::from),
        };
        let pack = |header: &Header, first: &str, moment: &str| {
            let header = to_json(header);
            pack(&[&header, first, moment].join("\n"))
        };

        let first_save = if is_fresh { String::new() } else { first.save() };
        let has_moved = now.tick() > first.tick() || !inputs.is_empty();
        let is_small = now.state().entities.all().len() <= COMFORTABLE_ENTITIES;
        let mut link = None;
        let edited = changes::projects(program.project(), inputs);
        if edited.map(|it| it.bytes()).sum::<usize>() <= limits::LINK_BYTES {
            link = (has_moved && is_small)
                .then(|| pack(&header, &first_save, &now.save()))
                .flatten()
                .filter(|link| link.len() <= COMFORTABLE_LENGTH)
                .or_else(|| pack(&header, &first_save, ""));
        }
        // If the way there is too long to tell, the moment becomes the link's first world.
        (header.scenario, header.changes) = (None, Vec::new());
        link.or_else(|| pack(&header, &now.save(), "")).ok_or_else(|| {
            format!("it would be over the limit of {} characters", limits::LINK_LENGTH)
        })
    }

    pub fn read(link: &str) -> Result<Self, String> {
        Self::from_text(&unpack(link)?)
    }

    /// Reads what a link holds, once that is unpacked.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let mut lines = text.split('\n');
        let mut line = || lines.next().unwrap_or_default();
        let (header, first, moment) = (line(), line(), line());
        let header: Header =
            from_json(header).map_err(|error| format!("it is damaged: {error}"))?;
        let fresh = |project: &Project| {
            let program = Program::compile_project(project).map_err(|error| {
                let error = error.to_string();
                format!(
                    "its scenario has a mistake at {}",
                    error.lines().next().unwrap_or_default()
                )
            })?;
            Ok(World::with_seed(&program, header.seed))
        };
        let first = header.scenario.as_ref().map_or_else(|| World::resume(first), fresh);
        let saved = (!moment.is_empty()).then(|| World::resume(moment)).transpose()?;
        let (first, changes) = match (first, &saved) {
            (Ok(first), _) => (first, header.changes),
            (Err(_), Some(saved)) => (saved.clone(), Vec::new()),
            (Err(why), None) => return Err(why),
        };
        let inputs = changes::read(first.program().project(), changes)?;
        let steps = inputs.iter().map(|input| input.step);
        if ![first.tick()].into_iter().chain(steps).chain([header.tick]).is_sorted()
            || saved.as_ref().is_some_and(|saved| saved.tick() != header.tick)
        {
            return Err("it is damaged: its ticks are out of order".into());
        }
        let Header { tick, hash, selected, .. } = header;
        Ok(Self { first, inputs, tick, hash, selected, saved })
    }

    /// The scenario as it is at the moment.
    pub fn project(&self) -> Project {
        let first = self.first.program().project();
        changes::projects(first, &self.inputs).last().unwrap_or_else(|| first.clone())
    }
}
