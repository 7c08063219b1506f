//! The Goals view: which mind or chart it shows, what is selected there, and how that is lit.

mod drawing;
mod exhibit;
mod gestures;
mod lights;
mod view;

pub use exhibit::Exhibit;
pub use gestures::{BoardGesture, GoalsChange};
pub use view::{GoalsView, ShownGoals, Subject};
