//! `glassmind test`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glassmind_lang::base::words::fold;
use glassmind_studio::testing::{Failure, run_test};

use crate::scenario::OnDisk;
use crate::watch::Watched;
use crate::{Stop, one_line};

#[derive(clap::Args)]
pub struct Options {
    /// .glass files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Run only the tests whose names hold this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run them again whenever one of the files, or one that they include, changes
    #[arg(long)]
    watch: bool,
}

pub fn test(options: &Options, out: &mut impl Write) -> Result<(), Stop> {
    loop {
        let mut watched = Watched::default();
        match run(options, &mut watched, out) {
            result if !options.watch => return result,
            Err(Stop::BadInput(message)) => eprintln!("{message}"),
            Err(Stop::Output(error)) => return Err(error.into()),
            _ => out.flush()?,
        }
        eprintln!("Watching for changes; Ctrl+C ends this.");
        eprintln!("\n{} has changed.", watched.wait().display());
    }
}

fn run(options: &Options, watched: &mut Watched, out: &mut impl Write) -> Result<(), Stop> {
    let (mut scenarios, mut mistakes) = (Vec::new(), Vec::new());
    for path in &options.files {
        let read = OnDisk::read(path, &mut |file| watched.add(file));
        match read.and_then(|files| Ok((files.compile()?, files))) {
            Ok(scenario) => scenarios.push(scenario),
            Err(Stop::BadInput(message)) => mistakes.push(message),
            Err(other) => return Err(other),
        }
    }
    if !mistakes.is_empty() {
        return Err(Stop::BadInput(mistakes.join("\n\n")));
    }
    let wanted = fold(options.filter.as_deref().unwrap_or_default());
    let (mut passed, mut failed, mut written) = (0, 0, Ok(()));
    for (program, files) in &scenarios {
        let tests = &program.code().tests;
        if tests.is_empty() {
            eprintln!("{}: warning: it has no tests", files.locate(None).display());
        }
        for index in (0..tests.len()).filter(|&index| fold(&tests[index].name).contains(&wanted)) {
            let report = run_test(program, index);
            let Some(failure) = report.failure else {
                passed += 1;
                for note in &report.notes {
                    let line = one_line(&format!("\"{}\" {note}", report.name));
                    written = written.and_then(|()| writeln!(out, "{line}"));
                }
                continue;
            };
            failed += 1;
            let path = files.locate(failure.file.as_deref());
            written = written.and_then(|()| show(&path, &report.name, failure, out));
        }
    }
    if let Some(filter) = options.filter.as_ref().filter(|_| passed + failed == 0) {
        return Err(Stop::BadInput(format!("error: no test's name holds `{}`", one_line(filter))));
    }
    written = written.and_then(|()| writeln!(out, "{passed} passed, {failed} failed"));
    // A failure decides the exit code even if nobody reads the output to its end.
    if failed == 0 { Ok(written?) } else { Err(Stop::TestsFailed) }
}

fn show(path: &Path, name: &str, failure: Failure, out: &mut impl Write) -> io::Result<()> {
    let (path, Failure { line, column, seed, tick, message, values, .. }) =
        (path.display(), failure);
    writeln!(out, "{path}:{line}:{column}: FAILED \"{name}\" with seed {seed} at tick {tick}")?;
    std::iter::once(&message)
        .chain(&values)
        .try_for_each(|line| writeln!(out, "    {}", one_line(line)))?;
    out.flush()
}
