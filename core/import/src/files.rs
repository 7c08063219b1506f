//! The text of a map, and of the files that it refers to.

use serde::de::DeserializeOwned;

use crate::problem::Problem;
use glassmind_lang::base::words::shorten;
use glassmind_lang::base::{NotText, Source, decode, limits};

/// Gives the bytes of the file at a path that starts from the map's folder, if there is one.
/// `*.ldtk` asks for the nearest file that ends so, which is how a map's project is found.
pub type Opener<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The name with no folder and no extension.
pub fn stem(path: &str) -> &str {
    let name = base_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub struct Document {
    pub name: String,
    pub text: String,
}

impl Document {
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > limits::MAP_BYTES {
            let message = format!("a map may be at most {} MB", limits::MAP_BYTES >> 20);
            return Err(Problem::new(name, message));
        }
        let text = decode(bytes).map_err(|bad| Problem {
            place: Some((bad.line, bad.column)),
            ..Problem::new(name, NotText::MESSAGE)
        })?;
        Ok(Self { name: name.into(), text })
    }

    pub fn stem(&self) -> &str {
        stem(&self.name)
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(&self.name, message)
    }

    pub fn problem_at(&self, byte: usize, message: impl Into<String>) -> Problem {
        let place = Source::new(&self.text).locate(self.text.floor_char_boundary(byte) as u32);
        Problem { place: Some((place.line, place.column)), ..self.problem(message) }
    }

    pub fn too_many_parts(&self) -> Problem {
        self.problem(format!("a map may have at most {} parts", limits::MAP_PARTS))
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        if self.text.matches('{').count() > limits::MAP_PARTS {
            return Err(self.too_many_parts());
        }
        // An old editor may leave Ctrl-Z at the end.
        serde_json::from_str(self.text.trim_end_matches('\u{1a}')).map_err(|error| {
            let full = error.to_string();
            let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
            let message = match cause {
                _ if error.is_eof() => "the file ends too soon; it may be cut short".into(),
                "recursion limit exceeded" => "this is nested too deeply".into(),
                _ => format!("this JSON is damaged: {}", in_plain_words(cause)),
            };
            let place = Some((error.line().max(1) as u32, error.column().max(1) as u32));
            Problem { place, ..self.problem(message) }
        })
    }
}

/// A parser's complaint, without the names of Rust's types.
fn in_plain_words(cause: &str) -> String {
    let (found, wanted) = match cause.rsplit_once("expected ") {
        Some((found, "usize" | "u32" | "u64" | "i64")) => (found, "expected a whole number"),
        Some((found, "f64")) => (found, "expected a number"),
        Some((found, wanted)) if wanted.starts_with("struct") => (found, "expected an object"),
        _ => (cause, ""),
    };
    shorten(found, 200) + wanted
}

/// Opens what a map refers to, and lists what is not there.
pub struct Files<'a> {
    open: Opener<'a>,
    bytes: usize,
    count: usize,
    pub missing: Vec<String>,
}

impl<'a> Files<'a> {
    pub fn new(open: Opener<'a>) -> Self {
        Self { open, bytes: 0, count: 0, missing: Vec::new() }
    }

    pub fn open(&mut self, path: &str) -> Result<Option<Document>, Problem> {
        let file = self.open_if_there(path)?;
        self.missing.extend(file.is_none().then(|| path.into()));
        Ok(file)
    }

    /// For a file that the map can do without.
    pub fn open_if_there(&mut self, path: &str) -> Result<Option<Document>, Problem> {
        self.count += 1;
        if self.count > limits::MAP_FILES || self.bytes > limits::MAP_BYTES {
            let (count, size) = (limits::MAP_FILES, limits::MAP_BYTES >> 20);
            let message = format!("a map may refer to at most {count} files, of {size} MB in all");
            return Err(Problem::new(path, message));
        }
        let Some(bytes) = (self.open)(path) else { return Ok(None) };
        self.bytes += bytes.len();
        Document::new(path, &bytes).map(Some)
    }
}

/// The path of a `reference` that is made in the file at `from`.
pub fn resolve(from: &str, reference: &str) -> String {
    let reference = reference.trim().replace('\\', "/");
    if reference.starts_with('/') || reference.contains(':') {
        return reference;
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in reference.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
