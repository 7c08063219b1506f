//! `glassmind fmt`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glassmind::unstable::assist::format;

use crate::{Stop, scenario};

const BOM: &str = "\u{feff}";

/// A file that cannot be formatted does not hold up the others.
pub fn fmt(paths: &[PathBuf], only_checks: bool, out: &mut impl Write) -> Result<(), Stop> {
    let (mut changed, mut mistakes) = (Vec::new(), Vec::new());
    for path in paths {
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

/// Gives what there is to say of the file, if it was not formatted already.
fn format_file(path: &Path, only_checks: bool) -> Result<Option<&'static str>, Stop> {
    let refuse = |why: String| Stop::BadInput(format!("{}: error: {why}", path.display()));
    let (bytes, text) = scenario::read_text(path)?;
    let formatted =
        format(&text).map_err(|errors| Stop::BadInput(scenario::render(path, &text, &errors)))?;
    if formatted == text {
        return Ok(None);
    } else if only_checks {
        return Ok(Some("not formatted"));
    }
    let has_bom = bytes.starts_with(BOM.as_bytes());
    let formatted = [if has_bom { BOM } else { "" }, &formatted].concat();
    replace(path, &formatted).map_err(|error| refuse(format!("cannot write it: {error}")))?;
    let was_utf8 = bytes.ends_with(text.as_bytes());
    Ok(Some(if was_utf8 { "formatted" } else { "formatted, and now in UTF-8" }))
}

/// Writes beside the file and then renames, so that a failure leaves it whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let unfinished = path.with_added_extension("part");
    let mut file = fs::File::create_new(&unfinished)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.set_permissions(permissions));
    drop(file);
    written.and_then(|()| fs::rename(&unfinished, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&unfinished);
    })
}
