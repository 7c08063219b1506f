//! The state of a heavy view, which lives in a program that is fetched when it is first opened.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// It knows of the page only what it is briefed on, and changes the page only by its answers.
pub trait Guest: Default + 'static {
    /// Sent whenever the page is drawn, so the same one must not be answered twice.
    type Brief: DeserializeOwned;
    /// What the user can do in the view.
    type Action: 'static;
    type Answer: Serialize;

    fn hear(&mut self, brief: Self::Brief);
    fn update(&mut self, action: Self::Action);
    fn take_answers(&mut self) -> Vec<Self::Answer>;
}
