//! A save as JSON text, with the scenario and the library that it ran.

use serde::{Deserialize, Serialize};

use super::capture::capture;
use super::json::{from_json, to_json};
use super::kept::KeptMemory;
use super::restore::Binder;
use super::unreadable::{Damage, Unreadable};
use super::{model, pursuers, rankings};
use crate::world::State;
use glassmind_lang::base::{EntityId, Project, Text, fingerprint};
use glassmind_lang::compile::compile;
use glassmind_lang::program::Compiled;

/// The shape of the file. In 1 the scenario is a lone text.
const FORMAT: u32 = 2;
/// Goes up whenever the same text and seed may give another run. Hashes compare within one.
const RULES: u32 = 3;
/// The rules under which a state is written, and so hashed, as it is now.
const SAME_SHAPE: std::ops::RangeInclusive<u32> = 1..=RULES;

#[derive(Serialize, Deserialize)]
struct SaveHeader {
    glassmind_save: u32,
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    glassmind_save: u32,
    rules: u32,
    hash: String,
    /// Of the scenario and the library, so that damage to them shows too.
    text_hash: String,
    scenario: Project,
    library: Text,
    world: model::World,
    /// Kept memory that the world only carries along, and so is outside its hash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unclaimed: Option<Text>,
    /// It only explains, so no hash covers it, and a save is whole without it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pursuers: Vec<pursuers::Pursuits>,
    /// The same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rankings: Vec<rankings::SavedRanking>,
}

fn hash(part: &impl Serialize) -> String {
    format!("{:016x}", fingerprint(part))
}

pub fn write(program: &Compiled, state: &State) -> String {
    let (scenario, library) = (program.project().clone(), program.library().text.clone());
    let world = capture(program, state);
    let file = SaveFile {
        glassmind_save: FORMAT,
        rules: RULES,
        hash: hash(&world),
        text_hash: hash(&(&scenario, &library)),
        scenario,
        library,
        world,
        unclaimed: state.unclaimed.clone(),
        pursuers: pursuers::write(program, state),
        rankings: rankings::write(program, state),
    };
    to_json(&file)
}

pub fn read(text: &str) -> Result<(Compiled, State), Unreadable> {
    let text = text.trim_start_matches('\u{feff}');
    let SaveHeader { glassmind_save: format } = from_json(text).map_err(Damage::Json)?;
    if format > FORMAT {
        return Err(Unreadable::NewerSave { format, newest: FORMAT });
    }
    let file: SaveFile = from_json(text).map_err(Damage::Json)?;
    let text_hash = match format {
        1 => hash(&(file.scenario.text(), &file.library)),
        _ => hash(&(&file.scenario, &file.library)),
    };
    if file.text_hash != text_hash {
        return Err(Damage::ScenarioHash.into());
    } else if SAME_SHAPE.contains(&file.rules) && file.hash != hash(&file.world) {
        return Err(Damage::StateHash.into());
    }
    let program = compile(&file.scenario, &file.library).map_err(Damage::Scenario)?;
    let mut binder = Binder::new(&program, &|_| false);
    let mut state = binder.restore(&file.world)?;
    rankings::bind(&binder, &mut state, file.rankings);
    if state.named.contains(&EntityId::NOBODY) {
        return Err(Damage::MissingEntity.into());
    }
    file.unclaimed
        .as_deref()
        .map(KeptMemory::read)
        .transpose()
        .map_err(|why| Damage::Memory(why.into()))?;
    state.unclaimed = file.unclaimed;
    pursuers::bind(&program, &mut state, &file.pursuers);
    Ok((program, state))
}
