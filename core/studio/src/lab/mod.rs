//! Long jobs that a designer asks for: tests over many seeds, experiments, playtests, and
//! turning a run into a test. A job is cut into parts that may run anywhere, in any order, with the same outcomes.

mod experiment;
mod job;
mod numbers;
mod playtest;
mod record;
mod results;
mod values;

pub use experiment::{Experiment, Knob, Measure, Reading, Sample};
pub use job::{Bench, Job, Outcome};
pub use numbers::{Number, numbers};
pub use playtest::Playtest;
pub use record::{Recording, Run, is_same_world};
pub use results::{Results, Summary};
pub use values::{read_duration, read_seeds, read_values};
