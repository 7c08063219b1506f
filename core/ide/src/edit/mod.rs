//! Visual editing. A [`OpenScenario`] shows a scenario's text as rows, diagrams and handles, and turns
//! each choice that is made on those into an [`Edit`] of the text.

mod blueprint;
mod chart;
mod choices;
mod clauses;
mod declarations;
mod dial;
mod doors;
mod effects;
mod file;
mod form;
mod history;
mod light;
mod lines;
mod menu;
mod nodes;
mod offer;
mod parts;
mod phrase;
pub mod project;
mod scenario;
mod splice;
mod states;
mod steps;
mod suggester;
mod suggestion;
mod terrain;

pub use blueprint::{Blueprint, Grip, Handle, Start};
pub use chart::{Arrow, Chart, StateBox};
pub use declarations::{Declaration, Section};
pub use dial::Dial;
pub use form::{Form, Gauge};
pub use history::{History, Stroke};
pub use nodes::bytes;
pub use offer::{Menu, MenuAction, MenuTarget, Offer};
pub use phrase::{Piece, Row, Slot, Tone};
pub use scenario::OpenScenario;
pub use splice::Edit;
