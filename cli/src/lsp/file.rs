//! One text, open or on the disk, and the files that it leads to.

use std::path::{Path, PathBuf};

use glassmind_ide::assist::Ties;
use glassmind_lang::base::Text;
use glassmind_lang::program::LIBRARY;

use crate::{Stop, scenario};

pub struct File {
    pub text: Text,
    pub ties: Ties,
    /// Where each of its includes leads.
    pub includes: Vec<PathBuf>,
    /// The highest folder that they pass through.
    pub top: PathBuf,
}

/// None if there is no such file, and the reason if it cannot be read.
pub type Read = Option<Result<File, String>>;

impl File {
    pub fn new(path: &Path, text: &str) -> Self {
        let (ties, folder) = (Ties::of("", text), path.parent().unwrap_or(path));
        let (mut includes, mut top) = (Vec::new(), folder);
        for include in ties.includes.iter().filter(|_| path.is_absolute()) {
            let downward = include.trim_start_matches("../");
            let ups = (include.len() - downward.len()) / "../".len();
            let start = folder.ancestors().take(ups + 1).last().unwrap_or(folder);
            includes.push(start.join(downward));
            top = if top.starts_with(start) { start } else { top };
        }
        Self { text: text.into(), ties, includes, top: top.into() }
    }

    pub fn read(path: &Path) -> Read {
        path.is_file().then(|| match scenario::read_text(path) {
            Ok((_, text)) => Ok(Self::new(path, &text)),
            Err(Stop::BadInput(why)) => Err(why),
            Err(_) => Err(format!("{} cannot be read", path.display())),
        })
    }

    /// Whether it is the copy that a definition in the library leads to.
    pub fn is_library(&self) -> bool {
        &*self.text == LIBRARY
    }
}
