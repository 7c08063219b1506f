//! What becomes of the files that the user picks or drops.

use glassmind::unstable::base::{decode, limits};
use glassmind::{Input, Program};

use super::{Dialog, Model, Study};

/// Names and bytes.
pub type MapFiles = std::rc::Rc<[(String, Vec<u8>)]>;

#[derive(Debug, PartialEq)]
pub struct PickedFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Scenario,
    Save,
    Memory,
    Lesson,
}

impl PickedFile {
    /// The most that a file of this name may hold.
    pub fn most_bytes(name: &str) -> usize {
        // Twice the limit on its text, since it may be in UTF-16.
        if has_extension(name, "glass") { 2 * limits::FILE_BYTES } else { limits::SAVE_BYTES }
    }

    fn stem(&self) -> &str {
        let stem = self.name.rsplit_once('.').map_or(&*self.name, |(stem, _)| stem);
        stem.strip_suffix(".glass").unwrap_or(stem)
    }

    /// None if it is not one of Glassmind's own. Content counts for more than the name, which a
    /// mail program or an editor may have changed.
    fn sort(&self) -> Option<(Sort, String)> {
        let text = decode(&self.bytes)?;
        let first_key = text.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
        let sort = if first_key.starts_with("\"glassmind_memory\"") {
            Sort::Memory
        } else if first_key.starts_with("\"glassmind_save\"")
            || has_extension(&self.name, "glassave")
        {
            Sort::Save
        } else if has_extension(&self.name, "glass")
            || has_extension(&self.name, "glass.txt")
            || !text.trim().is_empty() && Program::compile(&text).is_ok()
        {
            Sort::Scenario
        } else if has_extension(&self.name, "md") && text.contains("```glass") {
            Sort::Lesson
        } else {
            return None;
        };
        Some((sort, text))
    }
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.to_ascii_lowercase().ends_with(&format!(".{extension}"))
}

impl Model {
    pub(super) fn open_files(&mut self, files: &[PickedFile]) {
        let mut others = Vec::new();
        for file in files {
            match file.sort() {
                Some((Sort::Scenario, text)) if text.len() > limits::FILE_BYTES => {
                    self.complain(too_large(&file.name, limits::FILE_BYTES));
                }
                Some((Sort::Scenario, text)) => {
                    self.create(file.stem(), &text.replace("\r\n", "\n"));
                }
                Some((Sort::Lesson, text)) => {
                    self.study(Study::Arrive(file.stem().into(), Ok(text)));
                }
                Some((Sort::Save, text)) => self.resume(&text),
                Some((Sort::Memory, text)) => {
                    if self.input(Input::Memories(Some(text))) {
                        self.inform(format!("They now remember what is in {}.", file.name));
                    }
                }
                None if ["glass", "glassave"].iter().any(|it| has_extension(&file.name, it)) => {
                    self.complain(format!("Not opened: {} is not text.", file.name));
                }
                None => others.push(file),
            }
        }
        if !others.is_empty() {
            // One byte too many is enough for the importer to refuse a file.
            let start = |bytes: &[u8]| bytes[..bytes.len().min(limits::MAP_BYTES + 1)].to_vec();
            self.map_files = others.iter().map(|it| (it.name.clone(), start(&it.bytes))).collect();
            self.dialog = Some(Dialog::Import);
        }
    }
}

pub fn too_large(name: &str, most_bytes: usize) -> String {
    format!("Not opened: {name} is over the limit of {} MB.", most_bytes >> 20)
}
