//! Lessons: short texts whose controls fill the blanks of a scenario, and challenges that the
//! lesson's own tests judge. A lesson is a Markdown file, which `docs/lessons.md` describes.

mod blocks;
mod checking;
mod claims;
mod controls;
mod course;
mod judging;
mod lesson;
mod mistake;
mod progress;
mod proving;
mod reading;
mod search;
mod template;

pub use controls::{Control, Widget, toggle_cell};
pub use course::{Listing, Vocabulary, read_index};
pub use judging::{Exam, Flaw};
pub use lesson::{Challenge, Claim, LAYERS, Lesson, Part, Staging, Step, Supposition, TABS};
pub use mistake::Mistake;
pub use progress::{Attempt, Progress, Record};
pub use proving::Proof;
pub use search::{Reached, Search};
pub use template::{Answers, Template};
