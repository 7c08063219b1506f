//! A scenario's imported level: updating it, and its artwork.

use glassmind::Project;
use glassmind_ide::edit::Stroke;

use super::{Dialog, MapFiles, Model, Source, View};

/// How it stands with the open scenario's artwork.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Art {
    #[default]
    None,
    Saved,
    /// It lasts only as long as the page.
    Unsaved,
    /// The text names some, which this browser does not have.
    Missing,
}

impl Model {
    /// With no files, it asks for a newer version of the open scenario's map.
    pub(super) fn open_importer(&mut self, files: MapFiles) {
        (self.map_files, self.dialog) = (files, Some(Dialog::Import));
    }

    pub(super) fn take_level(&mut self, project: &Project) {
        self.dialog = None;
        self.rewrite(project, Stroke::Whole);
        if let Some(error) = self.draft.first_error() {
            self.reveal(error);
            self.complain("The level is updated, and will run once these lines are mended. Undo takes it back.".into());
        } else {
            self.view = View::Map;
            self.inform("The level is updated. Undo takes it back.".into());
        }
    }

    pub(super) fn find_art(&mut self, art: Art) {
        self.art = art;
        let text = match art {
            Art::Unsaved => {
                "The browser's storage is full or blocked. Download the scenario to keep its artwork."
            }
            Art::Missing if matches!(self.document.source, Source::Own(_)) => {
                "The level's artwork is not in this browser. Open the scenario's zip, or update the level with its images."
            }
            _ => return,
        };
        self.complain(text.into());
    }
}
