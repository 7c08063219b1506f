//! `glassmind fmt`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use glassmind_ide::assist::format;
use glassmind_lang::base::encode_like;

use crate::scenario::{self, OnDisk};
use crate::{Stop, files};

/// A file that cannot be formatted does not hold up the others.
pub fn fmt(paths: &[PathBuf], only_checks: bool, out: &mut impl Write) -> Result<(), Stop> {
    let (mut changed, mut mistakes) = (Vec::new(), Vec::new());
    for path in &with_included(paths) {
        match format_file(path, only_checks) {
            Ok(what) => changed.extend(what.map(|what| format!("{}: {what}\n", path.display()))),
            Err(Stop::BadInput(message)) => mistakes.push(message),
            Err(other) => return Err(other),
        }
    }
    let written = out.write_all(changed.concat().as_bytes()).and_then(|()| out.flush());
    if !mistakes.is_empty() {
        Err(Stop::BadInput(mistakes.join("\n\n")))
    } else if only_checks && !changed.is_empty() {
        Err(Stop::Unformatted)
    } else {
        Ok(written?)
    }
}

/// Each file once. One that cannot be read is among them, and is refused in its turn.
fn with_included(paths: &[PathBuf]) -> Vec<PathBuf> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    for opened in paths {
        _ = OnDisk::read(opened, &mut |path| match path.canonicalize() {
            Ok(real) => all.extend(seen.insert(real).then(|| path.to_owned())),
            Err(_) => all.extend((path == opened).then(|| path.to_owned())),
        });
    }
    all
}

/// Gives what there is to say of the file, if it was not formatted already.
fn format_file(path: &Path, only_checks: bool) -> Result<Option<&'static str>, Stop> {
    let (bytes, text) = scenario::read_text(path)?;
    let formatted = format(&text).map_err(|errors| {
        let each = errors.iter().map(|error| scenario::render(path, &text, error));
        Stop::BadInput(each.collect::<Vec<_>>().join("\n\n"))
    })?;
    if formatted == text {
        return Ok(None);
    } else if only_checks {
        return Ok(Some("not formatted"));
    }
    files::write(path, &encode_like(&bytes, &formatted))
        .map_err(|error| files::refusal(path, format!("cannot write it: {error}")))?;
    Ok(Some("formatted"))
}
