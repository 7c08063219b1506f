//! What ties a generated file to its map: a tag on each declaration, and comments at its end.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::picks::Picks;
use crate::problem::Problem;
use glassmind_lang::base::{Project, Source, fingerprint};

const FORMAT: u32 = 1;
pub(crate) const HEADING: &str = "// Imported from ";
pub(crate) const ADVICE: &str =
    "// An update writes this file anew. Add to it from another, with `include` and `extend`.";
const NOTICE: &str = "// The next update reads these lines.";
pub const LEVEL: &str = "// level: ";
/// A picture's key, and how many cells wide and high it is.
pub const ART: &str = "// art: ";
/// The key of the tilesets, templates and images that came with the map.
pub const SOURCES: &str = "// sources: ";
const MARKS: &str = "// marks: ";
pub(crate) const TAG: &str = "// @";
const MARKS_IN_A_LINE: usize = 10;

/// The rest of the first line in a project that starts so.
pub fn line<'a>(project: &'a Project, start: &str) -> Option<&'a str> {
    project.files().find_map(|(_, text)| line_in(text, start))
}

/// Whatever ends them. A CRLF gives an empty one too.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
}

fn line_in<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    lines(text).find_map(|line| record(line, start))
}

/// What follows a line's start, if that is JSON or a hash. A designer may also write `// art: to do`.
fn record<'a>(line: &'a str, start: &str) -> Option<&'a str> {
    let rest = line.strip_prefix(start)?;
    let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
    (rest.starts_with('{') || digits >= 8).then(|| rest.trim_end())
}

pub(crate) fn is_generated(comment: &str) -> bool {
    [HEADING, ADVICE, NOTICE].iter().any(|it| comment.starts_with(it))
        || [LEVEL, ART, SOURCES, MARKS].iter().any(|it| record(comment, it).is_some())
}

/// A short hash of something that the importer wrote, by which it later knows what it did not.
pub(crate) fn mark(tag: &str, written: &(impl Serialize + ?Sized)) -> u32 {
    fingerprint(&(tag, written)) as u32
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Link {
    format: u32,
    /// The name of the map's file, and of the level in it.
    pub map: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    #[serde(default)]
    pub picks: Picks,
    /// Of the generated file, in its project.
    #[serde(skip)]
    pub path: String,
    #[serde(skip)]
    pub art: Option<String>,
    #[serde(skip)]
    pub sources: Option<String>,
    #[serde(skip)]
    pub(crate) marks: BTreeSet<u32>,
}

impl Link {
    /// For a file that is yet to be written.
    pub(crate) fn at(path: &str) -> Self {
        Self { format: FORMAT, path: path.into(), ..Self::default() }
    }

    /// None if no file of the project is a level.
    pub fn find(project: &Project) -> Result<Option<Self>, Problem> {
        let mut levels = project.files().filter_map(|it| Some((it, line_in(it.1, LEVEL)?)));
        let Some(((path, text), json)) = levels.next() else { return Ok(None) };
        let refuse = |why| {
            let line = Source::new(text).line(text.find(json).unwrap_or(0) as u32);
            Problem { place: Some((line, 1)), ..Problem::new(path, why) }
        };
        let link = serde_json::from_str(json).ok().filter(|link: &Self| link.format <= FORMAT);
        let link =
            link.ok_or_else(|| refuse("this line is damaged, or a newer Glassmind wrote it"))?;
        let marks = lines(text).filter_map(|line| record(line, MARKS));
        let marks = marks.flat_map(str::split_whitespace).map(|it| u32::from_str_radix(it, 16));
        Ok(Some(Self {
            path: path.into(),
            art: line_in(text, ART).map(Into::into),
            sources: line_in(text, SOURCES).map(Into::into),
            marks: marks.flatten().collect(),
            ..link
        }))
    }

    pub(crate) fn write(self) -> String {
        let json = serde_json::to_string(&self).expect("plain data serialises");
        // Some editors would take these for the end of the line.
        let json = json.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
        let marks: Vec<_> = self.marks.iter().map(|mark| format!("{mark:08x}")).collect();
        let lines = [
            (NOTICE, Some(String::new())),
            (LEVEL, Some(json)),
            (ART, self.art),
            (SOURCES, self.sources),
        ];
        let marks = marks.chunks(MARKS_IN_A_LINE).map(|some| (MARKS, Some(some.join(" "))));
        lines
            .into_iter()
            .chain(marks)
            .filter_map(|(start, rest)| Some(format!("{start}{}\n", rest?)))
            .collect()
    }
}
