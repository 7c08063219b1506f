//! The Goals view: which mind or chart it shows, what is selected there, and how that is lit.

mod drawing;
mod gestures;
mod lights;
mod view;

pub use gestures::{BoardGesture, GoalsChange};
pub use view::{GoalsView, ShownGoals, Subject};
