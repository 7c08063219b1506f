//! `glassmind lesson`

use std::io::Write;
use std::path::{Path, PathBuf};

use glassmind::unstable::base::words::counted;
use glassmind::unstable::base::{decode, limits};
use glassmind::unstable::lessons::{Lesson, Mistake};

use crate::{Stop, scenario};

pub fn check(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Stop> {
    let mut is_sound = true;
    for path in paths {
        let text = decode(&scenario::read(path, limits::FILE_BYTES)?).ok_or_else(|| {
            Stop::BadInput(format!("{}:1:1: this is not a text file", path.display()))
        })?;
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
