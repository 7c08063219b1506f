//! The page's components, one to a file. Each reads the [`Store`] and sends it actions.

mod about;
mod address;
mod app;
mod code;
mod debug;
mod dialogs;
mod editors;
mod embed_bar;
mod event_log;
mod files;
mod flings;
mod gallery;
mod import;
mod inspector;
mod keyboard;
mod lanes;
mod lesson;
mod player_bar;
mod roster;
mod scenarios;
mod script;
mod share;
mod shortcuts;
mod store;
mod tests;
mod top_bar;
mod transport;
mod widgets;
mod world;

pub use app::App;
use store::{Store, use_store};
