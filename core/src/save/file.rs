//! A save as JSON text, with the scenario and the library that it ran.

use serde::{Deserialize, Serialize};

use super::capture::capture;
use super::model;
use super::restore::Binder;
use crate::base::{EntityId, Text, fingerprint};
use crate::program::{Program, compile};
use crate::world::State;

/// The shape of the file.
const FORMAT: u32 = 1;
/// Goes up whenever the same text and seed may give another run. Hashes compare within one.
const RULES: u32 = 2;
/// The rules under which a state is written, and so hashed, as it is now.
const SAME_SHAPE: std::ops::RangeInclusive<u32> = 1..=RULES;

#[derive(Serialize, Deserialize)]
struct Header {
    glassmind_save: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    glassmind_save: u32,
    rules: u32,
    hash: String,
    /// Of the scenario and the library, so that damage to them shows too.
    text_hash: String,
    scenario: Text,
    library: Text,
    world: model::World,
}

fn hash(part: &impl Serialize) -> String {
    format!("{:016x}", fingerprint(part))
}

pub fn write(program: &Program, state: &State) -> String {
    let (scenario, library) = (program.scenario.text.clone(), program.library.text.clone());
    let world = capture(program, state);
    let file = File {
        glassmind_save: FORMAT,
        rules: RULES,
        hash: hash(&world),
        text_hash: hash(&(&scenario, &library)),
        scenario,
        library,
        world,
    };
    serde_json::to_string(&file).expect("plain data serialises")
}

pub fn read(text: &str) -> Result<(Program, State), String> {
    let text = text.trim_start_matches('\u{feff}');
    let damaged =
        |cause: &dyn std::fmt::Display| format!("this is not a whole Glassmind save: {cause}");
    let Header { glassmind_save: format } =
        serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if format > FORMAT {
        return Err(format!(
            "this save is in format {format}, and this Glassmind reads {FORMAT}; open it in a newer one"
        ));
    }
    let file: File = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if file.text_hash != hash(&(&file.scenario, &file.library)) {
        return Err(damaged(&"its scenario does not match its hash"));
    } else if SAME_SHAPE.contains(&file.rules) && file.hash != hash(&file.world) {
        return Err(damaged(&"its state does not match its hash"));
    }
    let program = compile(&file.scenario, &file.library).map_err(|found| {
        damaged(&format!(
            "its scenario has a mistake at {}",
            found.first().map(ToString::to_string).unwrap_or_default()
        ))
    })?;
    let state =
        Binder::new(&program, &|_| false).restore(&file.world).map_err(|cause| damaged(&cause))?;
    if state.named.contains(&EntityId::NOBODY) {
        return Err(damaged(&"its scenario names an entity that its state lacks"));
    }
    Ok((program, state))
}
