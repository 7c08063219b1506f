//! `glassmind test`

use std::io::Write;
use std::path::PathBuf;

use glassmind::unstable::testing::{Failure, run_tests};

use crate::{Stop, scenario};

pub fn test(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Stop> {
    let (mut programs, mut mistakes) = (Vec::new(), Vec::new());
    for path in paths {
        match scenario::load(path) {
            Ok(program) => programs.push((path.display(), program)),
            Err(Stop::BadInput(message)) => mistakes.push(message),
            Err(other) => return Err(other),
        }
    }
    if !mistakes.is_empty() {
        return Err(Stop::BadInput(mistakes.join("\n\n")));
    }
    let (mut passed, mut failed) = (0, 0);
    for (path, program) in &programs {
        for report in run_tests(program) {
            let Some(Failure { line, column, seed, tick, message, values }) = report.failure else {
                passed += 1;
                continue;
            };
            failed += 1;
            writeln!(
                out,
                "{path}:{line}:{column}: FAILED \"{}\" with seed {seed} at tick {tick}",
                report.name
            )?;
            std::iter::once(&message)
                .chain(&values)
                .try_for_each(|line| writeln!(out, "    {line}"))?;
            out.flush()?;
        }
    }
    writeln!(out, "{passed} passed, {failed} failed")?;
    if failed == 0 { Ok(()) } else { Err(Stop::TestsFailed) }
}
