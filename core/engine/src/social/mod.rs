//! Factions, opinion, the judging of deeds, and talk.

pub(crate) mod conduct;
mod culture;
pub mod factions;
pub mod opinion;
pub mod precedents;
pub(crate) mod scripts;
pub mod talk;
