//! `glassmind lesson`

use std::io::Write;
use std::path::{Path, PathBuf};

use glassmind_lang::base::limits;
use glassmind_lang::base::words::counted;
use glassmind_studio::lessons::{Lesson, Mistake};

use crate::{Stop, files};

pub fn check(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Stop> {
    let mut is_sound = true;
    for path in paths {
        let (_, text) = files::read_text(path, "a lesson", limits::FILE_BYTES)?;
        let lesson =
            Lesson::read(&text).map_err(|mistake| Stop::BadInput(located(path, &mistake)))?;
        let mistakes = lesson.prove();
        for mistake in &mistakes {
            writeln!(out, "{}", located(path, mistake))?;
        }
        if mistakes.is_empty() {
            let steps = counted(lesson.steps.len(), "step");
            let challenges = counted(lesson.challenges().count(), "challenge");
            writeln!(out, "{}: {steps}, {challenges}, no mistakes", path.display())?;
        }
        is_sound &= mistakes.is_empty();
    }
    out.flush()?;
    if is_sound { Ok(()) } else { Err(Stop::TestsFailed) }
}

fn located(path: &Path, mistake: &Mistake) -> String {
    format!("{}:{}:1: {}", path.display(), mistake.line, mistake.message)
}
