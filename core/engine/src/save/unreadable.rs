//! Why a save or a persistent memory cannot be opened.

use std::fmt::{self, Display, Formatter};

use glassmind_lang::base::{Diagnostic, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    SaveTooLarge,
    NewerSave {
        format: u32,
        newest: u32,
    },
    DamagedSave(Damage),
    NewerMemory {
        format: u32,
        newest: u32,
    },
    /// With what the JSON reader had to say.
    DamagedMemory(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Damage {
    /// With what the JSON reader had to say.
    Json(String),
    ScenarioHash,
    StateHash,
    Scenario(Vec<Diagnostic>),
    Map(Box<Diagnostic>),
    Clock,
    EntityOrder,
    MissingEntity,
    Memory(Box<Unreadable>),
}

impl From<Damage> for Unreadable {
    fn from(damage: Damage) -> Self {
        Self::DamagedSave(damage)
    }
}

impl Display for Unreadable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::SaveTooLarge => {
                write!(f, "a save may be at most {} MB", limits::SAVE_BYTES >> 20)
            }
            Self::NewerSave { format, newest } => write!(
                f,
                "this save is in format {format}, and this Glassmind reads {newest}; open it in a \
                 newer one"
            ),
            Self::DamagedSave(damage) => write!(f, "this is not a whole Glassmind save: {damage}"),
            Self::NewerMemory { format, newest } => {
                write!(f, "this memory is in format {format}, and this Glassmind reads {newest}")
            }
            Self::DamagedMemory(why) => write!(f, "this is not a whole Glassmind memory: {why}"),
        }
    }
}

impl Display for Damage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json(why) => f.write_str(why),
            Self::ScenarioHash => f.write_str("its scenario does not match its hash"),
            Self::StateHash => f.write_str("its state does not match its hash"),
            Self::Scenario(found) => {
                let first = found.first().map(ToString::to_string).unwrap_or_default();
                write!(f, "its scenario has a mistake at {first}")
            }
            Self::Map(mistake) => f.write_str(mistake.message()),
            Self::Clock => f.write_str("its clock is past any that a run can reach"),
            Self::EntityOrder => f.write_str("its entities are out of order"),
            Self::MissingEntity => f.write_str("its scenario names an entity that its state lacks"),
            Self::Memory(why) => why.fmt(f),
        }
    }
}
