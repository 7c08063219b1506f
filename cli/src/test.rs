//! `glassmind test`

use std::io::{self, Write};
use std::path::{Display, PathBuf};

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
    let (mut passed, mut failed, mut written) = (0, 0, Ok(()));
    for (path, program) in &programs {
        if program.code().tests.is_empty() {
            eprintln!("{path}: warning: it has no tests");
        }
        for report in run_tests(program) {
            let Some(failure) = report.failure else {
                passed += 1;
                continue;
            };
            failed += 1;
            written = written.and_then(|()| show(path, &report.name, failure, out));
        }
    }
    written = written.and_then(|()| writeln!(out, "{passed} passed, {failed} failed"));
    // A failure decides the exit code even if nobody reads the output to its end.
    if failed == 0 { Ok(written?) } else { Err(Stop::TestsFailed) }
}

fn show(path: &Display, name: &str, failure: Failure, out: &mut impl Write) -> io::Result<()> {
    let Failure { line, column, seed, tick, message, values } = failure;
    writeln!(out, "{path}:{line}:{column}: FAILED \"{name}\" with seed {seed} at tick {tick}")?;
    std::iter::once(&message).chain(&values).try_for_each(|line| writeln!(out, "    {line}"))?;
    out.flush()
}
