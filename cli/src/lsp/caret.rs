//! A place in the editor, as a place in a scenario.

use std::path::Path;

use glassmind_ide::assist::{Position, with_library};
use glassmind_ide::positions::Columns;
use glassmind_lang::base::{FileId, Files};
use glassmind_lang::program::LIBRARY;
use ls_types::TextDocumentPositionParams;

use super::convert;
use super::workspace::{Gathered, Workspace};

pub struct Caret {
    pub gathered: Gathered,
    pub files: Files,
    pub at: Position,
    /// Of the file that it is in.
    pub columns: Columns,
}

impl Caret {
    /// In the first of the scenarios that have its file.
    pub fn new(workspace: &Workspace, place: &TextDocumentPositionParams) -> Result<Self, String> {
        Self::among(workspace, place, Workspace::scenario)
    }

    /// The same, with the files of the scenarios that a change there could reach.
    pub fn with_kin(
        workspace: &Workspace,
        place: &TextDocumentPositionParams,
    ) -> Result<Self, String> {
        Self::among(workspace, place, Workspace::scenario_and_kin)
    }

    fn among(
        workspace: &Workspace,
        place: &TextDocumentPositionParams,
        gather: fn(&Workspace, &Path) -> Option<Gathered>,
    ) -> Result<Self, String> {
        let uri = &place.text_document.uri;
        let (path, file) = (convert::path(uri), workspace.file_at(uri)?);
        let scenario =
            workspace.scenarios_with(&path).first().and_then(|top| gather(workspace, top));
        let gathered = scenario.ok_or("this file is part of no scenario")?;
        let (files, id) = match gathered.id(&path).filter(|_| !file.is_library()) {
            Some(id) => (Files::of(&gathered.project, LIBRARY), id),
            None => (with_library(""), FileId::LIBRARY),
        };
        let columns = Columns::new(&file.text);
        let at = Position { file: id, offset: convert::offset(&columns, place.position) };
        Ok(Self { gathered, files, at, columns })
    }

    pub fn text(&self) -> &str {
        &self.files[self.at.file].text
    }
}
