//! `glassmind lesson`

use std::io::Write;
use std::path::{Path, PathBuf};

use glassmind_lang::base::limits;
use glassmind_lang::base::words::counted;
use glassmind_studio::lessons::{Lesson, Mistake, Proof, Vocabulary, read_index};

use crate::{Stop, files, one_line};

pub fn check(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Stop> {
    let (mut is_sound, mut refusals) = (true, Vec::new());
    for path in paths {
        let is_index = path.file_name().is_some_and(|name| name == "index.md");
        match if is_index { check_course(path, out) } else { check_lesson(path, out) } {
            Ok(()) => {}
            Err(Stop::TestsFailed) => is_sound = false,
            Err(Stop::BadInput(message)) => refusals.push(message),
            Err(other) => return Err(other),
        }
        out.flush()?;
    }
    if !refusals.is_empty() {
        return Err(Stop::BadInput(refusals.join("\n")));
    }
    if is_sound { Ok(()) } else { Err(Stop::TestsFailed) }
}

fn check_lesson(path: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let lesson = read(path)?;
    let Proof { mistakes, notes } = lesson.prove();
    for note in notes {
        let message = format!("note: {}", note.message);
        writeln!(out, "{}", located(path, &Mistake { message, ..note }))?;
    }
    let steps = &lesson.steps;
    let counts = [
        counted(steps.len(), "step"),
        counted(steps.iter().map(|step| step.claims.len()).sum(), "claim"),
        counted(lesson.challenges().count(), "challenge"),
        counted(steps.iter().map(|step| step.wrong_answers().count()).sum(), "wrong answer"),
    ];
    conclude(path, mistakes.iter().map(|it| located(path, it)).collect(), &counts.join(", "), out)
}

/// What holds between the lessons that an index lists. Each lesson is proved by itself.
fn check_course(index: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let (_, text) = files::read_text(index, "a list of lessons", limits::FILE_BYTES)?;
    let listings = read_index(&text).map_err(|it| Stop::BadInput(located(index, &it)))?;
    let (mut shown, mut mistakes) = (Vocabulary::default(), Vec::new());
    for listing in &listings {
        let path = index.with_file_name(format!("{}.md", listing.name));
        mistakes.extend(shown.learn(&read(&path)?).iter().map(|it| located(&path, it)));
    }
    conclude(index, mistakes, &counted(listings.len(), "lesson"), out)
}

fn read(path: &Path) -> Result<Lesson, Stop> {
    let (_, text) = files::read_text(path, "a lesson", limits::FILE_BYTES)?;
    Lesson::read(&text).map_err(|mistakes| {
        Stop::BadInput(Vec::from_iter(mistakes.iter().map(|it| located(path, it))).join("\n"))
    })
}

fn conclude(
    path: &Path,
    mistakes: Vec<String>,
    counts: &str,
    out: &mut impl Write,
) -> Result<(), Stop> {
    mistakes.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if !mistakes.is_empty() {
        return Err(Stop::TestsFailed);
    }
    Ok(writeln!(out, "{}: {counts}, no mistakes", path.display())?)
}

fn located(path: &Path, mistake: &Mistake) -> String {
    format!("{}:{}:1: {}", path.display(), mistake.line, one_line(&mistake.message))
}
