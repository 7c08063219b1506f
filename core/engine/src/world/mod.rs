//! Everything that changes as a scenario runs. It is plain data, so any tick can be copied or
//! saved; the rules that change it are in the folders that follow this one.

mod atlas;
mod belief;
mod caches;
mod census;
mod companion;
mod describe;
mod doors;
mod entities;
mod entity;
mod event;
mod failure;
mod fault;
mod footing;
mod game;
mod ids;
mod memory;
mod mind;
mod optics;
mod powers;
mod pursuer;
mod ranking;
mod refusal;
mod senses;
mod state;
mod tracks;

mod viewers;
mod wording;

pub use atlas::*;
pub use belief::*;
pub use caches::*;
pub use census::*;
pub use companion::*;
pub use describe::*;
pub use doors::*;
pub use entities::*;
pub use entity::*;
pub use event::*;
pub use failure::*;
pub use fault::*;
pub use footing::*;
pub use game::*;
pub use ids::*;
pub use memory::*;
pub use mind::*;
pub use optics::*;
pub use powers::*;
pub use pursuer::*;
pub use ranking::*;
pub use refusal::*;
pub use senses::*;
pub use state::*;
pub use tracks::*;
pub use viewers::*;
