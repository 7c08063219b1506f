//! Some measurements in `docs/figures.md`. Run them with `scripts/bench`.

mod effects;
mod light;
mod recording;
mod searching;

use std::process::ExitCode;

const SECTIONS: [(&str, fn()); 4] = [
    ("effects", effects::measure),
    ("light", light::measure),
    ("recording", recording::measure),
    ("searching", searching::measure),
];

fn main() -> ExitCode {
    let asked: Vec<_> = std::env::args().skip(1).collect();
    if asked.iter().any(|word| SECTIONS.iter().all(|(name, _)| name != word)) {
        eprintln!("usage: bench [effects] [light] [recording] [searching]");
        return ExitCode::from(2);
    }
    for (name, measure) in SECTIONS {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            measure();
        }
    }
    ExitCode::SUCCESS
}
