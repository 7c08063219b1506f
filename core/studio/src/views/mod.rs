//! What the page shows, worked out from a world without changing it.

mod log;
mod memory;
mod narration;
mod odds;
mod powers;
mod scene;
mod seeking;
mod society;
mod stealth;
mod why;

pub use glassmind::explain::*;
pub use glassmind::senses::feelers;
pub use log::*;
pub use memory::*;
pub use narration::*;
pub use odds::ManoeuvreView;
pub use powers::*;
pub use scene::*;
pub use society::*;
pub use stealth::*;
pub use why::*;
