//! Completes names, keywords and the paths of includes.

use std::path::Path;

use glassmind_ide::assist::{self, Completion};
use glassmind_lang::base::paths;
use ls_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation,
    InsertTextFormat, Range, TextEdit,
};

use super::caret::Caret;
use super::convert::{self, Answer};
use super::disk::Listing;
use super::workspace::Workspace;

/// What asks for completions when it is typed, besides a word.
pub const TRIGGERS: [&str; 3] = [".", "\"", "/"];

pub fn complete(
    workspace: &Workspace,
    takes_snippets: bool,
    params: CompletionParams,
) -> Answer<CompletionResponse> {
    let place = &params.text_document_position;
    let caret = Caret::new(workspace, place)?;
    let (text, offset) = (caret.text(), caret.at.offset);
    if let Some((before, after)) = assist::typed_path(text, offset) {
        let replaced = offset - paths::file_name(before).len()..offset + after.len();
        let (from, range) =
            (convert::path(&place.text_document.uri), convert::range(&caret.columns, replaced));
        return Ok(Some(of_paths(&from, paths::folder(before), range).into()));
    }
    let is_triggered = params.context.is_some_and(|it| it.trigger_character.is_some());
    if is_triggered && !ends_with_owner(&text[..offset]) {
        return Ok(None);
    }
    Ok(assist::complete(&caret.files, caret.at).map(|(start, all)| {
        let range = convert::range(&caret.columns, start..offset);
        Vec::from_iter(all.into_iter().map(|found| of_word(found, range, takes_snippets))).into()
    }))
}

/// Whether a text ends as `guard.` does, and not as `1.` or `a..`, or in another of the triggers.
fn ends_with_owner(text: &str) -> bool {
    let Some(before) = text.strip_suffix('.').filter(|it| !it.ends_with('.')) else { return false };
    let word = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
    !word.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

fn of_word(found: Completion, range: Range, takes_snippets: bool) -> CompletionItem {
    let (brackets, format) = match found.arguments {
        Some(true) if takes_snippets => ("($0)", Some(InsertTextFormat::SNIPPET)),
        Some(false) => ("()", None),
        _ => ("", None),
    };
    let has_help = !found.help.usage.is_empty();
    CompletionItem {
        kind: Some(convert::kinds(found.sort).0),
        detail: Some(found.sort.into()),
        documentation: has_help
            .then(|| Documentation::MarkupContent(convert::markdown(&found.help))),
        sort_text: Some(format!("{:03} {}", u8::MAX - found.rank, found.word)),
        insert_text_format: format,
        text_edit: Some(TextEdit::new(range, format!("{}{brackets}", found.word)).into()),
        label: found.word,
        ..CompletionItem::default()
    }
}

/// What the file at `from` could name in a folder.
fn of_paths(from: &Path, folder: &str, range: Range) -> Vec<CompletionItem> {
    let is_on_disk = from.is_absolute() && Path::new(folder).is_relative();
    let here = from.parent().filter(|_| is_on_disk);
    let Listing { folders, files } =
        here.map(|it| Listing::of(&it.join(folder))).unwrap_or_default();
    let item = |path: &Path, ending, kind| {
        let label = format!("{}{ending}", path.file_name()?.to_str()?);
        let text_edit = Some(TextEdit::new(range, label.clone()).into());
        Some(CompletionItem { label, kind: Some(kind), text_edit, ..CompletionItem::default() })
    };
    let folders = folders.iter().map(|it| item(it, "/", CompletionItemKind::FOLDER));
    let files =
        files.iter().filter(|&it| it != from).map(|it| item(it, "", CompletionItemKind::FILE));
    folders.chain(files).flatten().collect()
}
