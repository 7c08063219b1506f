//! Lessons: short texts whose controls fill the blanks of a scenario, and challenges that the
//! lesson's own tests judge. A lesson is a Markdown file, which `docs/lessons.md` describes.

mod checking;
mod controls;
mod lesson;
mod mistake;
mod progress;
mod reading;
mod search;
mod template;

pub use controls::{Control, Widget, toggle_cell};
pub use lesson::{Challenge, LAYERS, Lesson, Part, Staging, Step, TABS};
pub use mistake::Mistake;
pub use progress::{Attempt, Progress, Record};
pub use reading::{Listing, read_index};
pub use search::{Reached, Search};
pub use template::{Answers, Template};
