//! What becomes of the files that the user picks or drops.

use glassmind::recording::is_recording;
use glassmind::{Input, Program, Project};
use glassmind_ide::edit::Stroke;
use glassmind_import::art::KEPT_BYTES;
use glassmind_lang::base::paths::{file_name, tidy};
use glassmind_lang::base::{decode, limits};

use super::assembling::{self, Arrival};
use super::{Dialog, Model, Study};

const OWN_EXTENSIONS: [&str; 4] = ["glass", "glassave", "md", "txt"];
const MAP_EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "ldtk", "ldtkl", "map"];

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
        if has_extension(name, "glass") {
            2 * limits::FILE_BYTES
        } else if Self::is_zip(name) {
            limits::ZIP_BYTES + KEPT_BYTES
        } else {
            limits::SAVE_BYTES
        }
    }

    pub fn is_zip(name: &str) -> bool {
        has_extension(name, "zip")
    }

    /// None if it is not one of Glassmind's own. Content counts for more than the name, which a
    /// mail program or an editor may have changed.
    fn sort(&self, text: String) -> Option<(Sort, String)> {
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

fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".glass").unwrap_or(stem)
}

fn arrival(path: &str, text: &str) -> Arrival {
    (path.into(), text.replace("\r\n", "\n").into())
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.to_ascii_lowercase().ends_with(&format!(".{extension}"))
}

impl Model {
    pub(super) fn open_files(&mut self, files: &[PickedFile]) {
        let (mut scenarios, mut others) = (Vec::new(), Vec::new());
        for file in files {
            if is_recording(&file.bytes) || has_extension(&file.name, "glassrec") {
                self.open_recording(&file.bytes);
                continue;
            }
            let is_ours = OWN_EXTENSIONS.iter().any(|it| has_extension(&file.name, it));
            let sorted = match decode(&file.bytes) {
                Ok(text) => file.sort(text),
                Err(bad) if is_ours => {
                    self.complain(format!("Not opened: {}, {bad}.", file.name));
                    continue;
                }
                // It may be a picture that came with a map. The importer refuses a map alike.
                Err(_) => None,
            };
            match sorted {
                Some((Sort::Scenario, text)) if text.len() > limits::FILE_BYTES => {
                    self.complain(too_large(&file.name, limits::FILE_BYTES));
                }
                Some((Sort::Scenario, text)) => {
                    scenarios.push(arrival(&format!("{}.glass", stem(&file.name)), &text));
                }
                Some((Sort::Lesson, text)) => {
                    self.study(Study::Arrive(stem(&file.name).into(), Ok(text)));
                }
                Some((Sort::Save, text)) => self.resume(&text),
                Some((Sort::Memory, text)) => {
                    if self.input(Input::Memories(Some(text))) {
                        self.inform(format!("They now remember what is in {}.", file.name));
                    }
                }
                None => others.push(file),
            }
        }
        // One byte too many is enough for the importer to refuse a file.
        let start = |bytes: &[u8]| bytes[..bytes.len().min(limits::MAP_BYTES + 1)].to_vec();
        let mut imported: Vec<_> =
            others.iter().map(|it| (it.name.clone(), start(&it.bytes))).collect();
        let is_map = |name: &str| MAP_EXTENSIONS.iter().any(|it| has_extension(name, it));
        // Those that come with a map have kinds for its objects.
        if self.dialog == Some(Dialog::Import) || others.iter().any(|it| is_map(&it.name)) {
            imported
                .extend(scenarios.iter().map(|it| (it.0.to_string(), it.1.as_bytes().to_vec())));
        } else {
            self.open_scenarios(&scenarios);
        }
        if !imported.is_empty() {
            self.open_importer(imported.into());
        }
    }

    /// They join the open scenario if that is waiting for them, or else make one if they include
    /// each other, or else are a scenario each.
    fn open_scenarios(&mut self, files: &[Arrival]) {
        let (completed, left) = assembling::completed(&self.draft.project, files);
        if left.is_empty() && !files.is_empty() {
            self.rewrite(&completed, Stroke::Whole);
            let names: Vec<_> = files.iter().map(|file| &*file.0).collect();
            return self.inform(format!("Added {} to this scenario.", names.join(", ")));
        }
        match assembling::of_names(files) {
            Some(Ok(project)) => self.create(stem(file_name(project.path())), &project),
            Some(Err(why)) => self.complain(format!("Not opened: {why}.")),
            None => files
                .iter()
                .for_each(|(name, text)| self.create(stem(name), &Project::new(name, text))),
        }
    }

    pub(super) fn open_zip(&mut self, name: &str, files: &[PickedFile]) {
        let read = |file: &PickedFile| match decode(&file.bytes) {
            Ok(text) => Ok(arrival(&tidy(&file.name.replace('\\', "/")), &text)),
            Err(bad) => Err(format!("{}, {bad}", file.name)),
        };
        let files: Result<Vec<_>, _> = files.iter().map(read).collect();
        match files.and_then(|files| assembling::of_paths(&files)) {
            Ok(project) => self.create(stem(name), &project),
            Err(why) => self.complain(format!("Not opened: {name}: {why}.")),
        }
    }
}

pub fn too_large(name: &str, most_bytes: usize) -> String {
    format!("Not opened: {name} is over the limit of {} MB.", most_bytes >> 20)
}
