//! What a name means, where it is declared and used, and renaming it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::{fs, io};

use glassmind_ide::assist;
use glassmind_ide::positions::Columns;
use glassmind_lang::base::Span;
use glassmind_lang::program::LIBRARY;
use ls_types::{
    GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents, HoverParams, Location,
    PrepareRenameResponse, ReferenceParams, RenameParams, TextDocumentPositionParams, TextEdit,
    Uri, WorkspaceEdit,
};
use tempfile::TempDir;

use super::caret::Caret;
use super::convert::{self, Answer};
use super::workspace::Workspace;

pub fn hover(workspace: &Workspace, params: HoverParams) -> Answer<Hover> {
    let caret = Caret::new(workspace, &params.text_document_position_params)?;
    Ok(assist::hover(&caret.files, caret.at).map(|(word, help)| Hover {
        contents: HoverContents::Markup(convert::markdown(&help)),
        range: Some(convert::range(&caret.columns, word)),
    }))
}

/// The library as a read-only file, which any editor can show. It goes when the server ends.
#[derive(Default)]
pub struct LibraryCopy(OnceCell<TempDir>);

impl LibraryCopy {
    fn path(&self) -> io::Result<PathBuf> {
        let folder = match self.0.get() {
            Some(folder) => folder,
            None => TempDir::with_prefix("glassmind-").map(|new| self.0.get_or_init(|| new))?,
        };
        let path = folder.path().join("library.glass");
        if !path.exists() {
            fs::write(&path, LIBRARY)?;
            let mut permissions = path.metadata()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        Ok(path)
    }
}

pub fn definition(
    workspace: &Workspace,
    library: &LibraryCopy,
    params: GotoDefinitionParams,
) -> Answer<GotoDefinitionResponse> {
    let place = &params.text_document_position_params;
    let caret = Caret::new(workspace, place)?;
    let Some(span) = assist::definition(&caret.files, caret.at) else { return Ok(None) };
    let path = match caret.gathered.path(span.file) {
        Some(path) => path.clone(),
        None if span.file == caret.at.file => convert::path(&place.text_document.uri),
        None => library
            .path()
            .map_err(|error| format!("cannot write a copy of the library: {error}"))?,
    };
    let range = convert::range(&Columns::new(&caret.files[span.file].text), span.bytes());
    Ok(workspace.uri(&path).map(|uri| Location::new(uri, range).into()))
}

pub fn references(workspace: &Workspace, params: ReferenceParams) -> Answer<Vec<Location>> {
    let caret = Caret::with_kin(workspace, &params.text_document_position)?;
    Ok(Some(mentions(workspace, &caret, params.context.include_declaration)))
}

fn mentions(workspace: &Workspace, caret: &Caret, with_declarations: bool) -> Vec<Location> {
    let all = assist::references(&caret.files, caret.at).into_iter();
    let spans: Vec<_> = all.filter(|it| with_declarations || !it.1).map(|it| it.0).collect();
    let in_file = |spans: &[Span]| {
        let uri = workspace.uri(caret.gathered.path(spans[0].file)?)?;
        let columns = Columns::new(&caret.files[spans[0].file].text);
        let locate =
            |span: &Span| Location::new(uri.clone(), convert::range(&columns, span.bytes()));
        Some(Vec::from_iter(spans.iter().map(locate)))
    };
    spans.chunk_by(|one, next| one.file == next.file).filter_map(in_file).flatten().collect()
}

pub fn prepare_rename(
    workspace: &Workspace,
    place: TextDocumentPositionParams,
) -> Answer<PrepareRenameResponse> {
    let caret = Caret::new(workspace, &place)?;
    let placeholder = assist::renamable(&caret.files, caret.at)?;
    let range =
        assist::hover(&caret.files, caret.at).map(|it| convert::range(&caret.columns, it.0));
    Ok(range.map(|range| PrepareRenameResponse::RangeWithPlaceholder { range, placeholder }))
}

pub fn rename(workspace: &Workspace, params: RenameParams) -> Answer<WorkspaceEdit> {
    let caret = Caret::with_kin(workspace, &params.text_document_position)?;
    // The editor wants the places, and not the texts that this gives unless it refuses.
    assist::rename(&caret.files, caret.at, &params.new_name)?;
    let mut changes = HashMap::<Uri, Vec<_>>::new();
    for Location { uri, range } in mentions(workspace, &caret, true) {
        changes.entry(uri).or_default().push(TextEdit::new(range, params.new_name.trim().into()));
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}
