//! The Code view's tabs: showing, adding, renaming and removing the scenario's files.

use glassmind::Project;
use glassmind_ide::edit::Stroke;
use glassmind_ide::edit::project::{add_file, remove_file, rename_file};
use glassmind_lang::base::FileId;

use super::Model;

/// All but the first two are about the file in front.
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    Show(FileId),
    Add {
        path: String,
        is_included: bool,
    },
    Rename(String),
    Remove,
    /// Makes it the opened file, and starts its world.
    Open,
}

impl Model {
    pub(super) fn update_files(&mut self, action: FileAction) {
        let (project, front) = (&self.draft.project.clone(), &self.draft.front_path().to_owned());
        match action {
            FileAction::Show(file) => self.draft.front = file,
            FileAction::Add { path, is_included } => match add_file(project, &path, is_included) {
                Ok(added) => {
                    self.rearrange(&added);
                    self.draft.front = FileId::at(project.files().len());
                }
                Err(why) => self.complain(format!("Not added: {why}.")),
            },
            FileAction::Rename(path) => match rename_file(project, front, &path) {
                Ok(renamed) => self.rearrange(&renamed),
                Err(why) => self.complain(format!("Not renamed: {why}.")),
            },
            FileAction::Remove if front == project.path() => {}
            FileAction::Remove => {
                self.rearrange(&remove_file(project, front));
                self.inform(format!("Removed {front}. Undo brings it back."));
            }
            FileAction::Open => {
                self.draft.change(&project.opening(front), Stroke::Whole);
                self.apply_draft(true);
            }
        }
    }

    /// The world follows, unless that would apply what is still being typed.
    fn rearrange(&mut self, project: &Project) {
        self.notice = None;
        if self.has_unapplied_edits() {
            self.draft.change(project, Stroke::Whole);
            self.draft.check();
        } else {
            self.rewrite(project, Stroke::Whole);
        }
    }
}
