//! Reads files within a limit, and writes them whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use glassmind_lang::base::{NotText, decode};

use crate::Stop;

pub fn refusal(path: &Path, why: impl Display) -> Stop {
    Stop::BadInput(format!("{}: error: {why}", path.display()))
}

/// Reads no more than it takes to know that a file is over `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Stop> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(refusal(path, format!("cannot read it: {error}"))),
    }
}

/// The bytes of `what`, such as "a lesson", and the text that they stand for.
pub fn read_text(path: &Path, what: &str, limit: usize) -> Result<(Vec<u8>, String), Stop> {
    let bytes = read(path, most_bytes(limit))?;
    let text = text(path, what, limit, &bytes)?;
    Ok((bytes, text))
}

/// A file in UTF-16 is twice the size of its text.
pub fn most_bytes(limit: usize) -> usize {
    2 * limit + 2
}

/// The text of a file that has been read.
pub fn text(path: &Path, what: &str, limit: usize, bytes: &[u8]) -> Result<String, Stop> {
    let refuse = |line, column, why: &str| {
        Stop::BadInput(format!("{}:{line}:{column}: error: {why}", path.display()))
    };
    if bytes.len() > most_bytes(limit) {
        return Err(refuse(1, 1, &format!("{what} may be at most {} MB", limit >> 20)));
    }
    decode(bytes).map_err(|bad| refuse(bad.line, bad.column, NotText::MESSAGE))
}

/// The file that [`write`] would replace, if there is one. Fails where that could not write.
pub fn replaceable(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match path.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) => Ok(Some(old)),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(_) if path.is_symlink() => Err(io::Error::other("it is a link to nothing")),
        Err(_) if Path::new(".").join(path).parent().is_some_and(Path::is_dir) => Ok(None),
        Err(_) => Err(io::Error::other("there is no such folder")),
    }
}

/// Writes beside the file and then renames, so that a failure leaves what was there whole. A file
/// keeps its permissions, and a symbolic link to it stays a link.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = replaceable(path)?;
    let path = if old.is_some() { path.canonicalize()? } else { path.into() };
    let unfinished = path.with_file_name(format!(".glassmind-{}.part", std::process::id()));
    let fill = |mut file: File| {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.sync_all()
    };
    fill(File::create_new(&unfinished)?)
        .and_then(|()| fs::rename(&unfinished, &path))
        .inspect_err(|_| _ = fs::remove_file(&unfinished))
}
