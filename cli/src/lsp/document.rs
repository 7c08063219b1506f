//! What is asked of a text as a whole: its symbols, colours and format.

use std::path::PathBuf;

use glassmind::DiagnosticCode;
use glassmind_ide::assist::{self, Heading};
use glassmind_ide::positions::Columns;
use glassmind_lang::base::words::fold;
use ls_types::{
    DocumentFormattingParams, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse,
    Location, OneOf, Position, Range, SemanticToken, SemanticTokenType, SemanticTokens,
    SemanticTokensParams, SemanticTokensResult, TextEdit, WorkspaceSymbol, WorkspaceSymbolParams,
    WorkspaceSymbolResponse,
};

use super::convert::{self, Answer};
use super::workspace::Workspace;

/// The protocol's name for each of the highlighter's styles.
pub const STYLES: [(&str, SemanticTokenType); 7] = [
    ("keyword", SemanticTokenType::KEYWORD),
    ("comment", SemanticTokenType::COMMENT),
    ("digits", SemanticTokenType::NUMBER),
    ("quoted", SemanticTokenType::STRING),
    ("rows", SemanticTokenType::STRING),
    ("declared", SemanticTokenType::TYPE),
    ("called", SemanticTokenType::FUNCTION),
];

pub fn symbols(
    workspace: &Workspace,
    params: DocumentSymbolParams,
) -> Answer<DocumentSymbolResponse> {
    let text = &workspace.file_at(&params.text_document.uri)?.text;
    Ok(Some(nested(&Columns::new(text), assist::outline(text)).into()))
}

fn nested(columns: &Columns, headings: Vec<Heading>) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the field has to be given")]
    let symbol = |heading: Heading| DocumentSymbol {
        name: heading.name,
        detail: Some(heading.sort.into()),
        kind: convert::kinds(heading.sort).1,
        range: convert::range(columns, heading.whole),
        selection_range: convert::range(columns, heading.named),
        children: Some(nested(columns, heading.within)),
        tags: None,
        deprecated: None,
    };
    headings.into_iter().map(symbol).collect()
}

/// The declarations that have the query's letters in order, in the open files and their kin.
pub fn find_symbols(
    workspace: &Workspace,
    params: WorkspaceSymbolParams,
) -> Answer<WorkspaceSymbolResponse> {
    let (query, mut found) = (fold(&params.query), Vec::new());
    let is_wanted = |heading: &Heading| {
        let name = fold(&heading.name);
        let mut letters = name.chars();
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    for path in workspace.kin(workspace.open.keys().map(PathBuf::as_path)) {
        let Some((file, uri)) = workspace.file(path).zip(workspace.uri(path)) else { continue };
        let columns = Columns::new(&file.text);
        found.extend(assist::outline(&file.text).into_iter().filter(is_wanted).map(|heading| {
            let location = Location::new(uri.clone(), convert::range(&columns, heading.named));
            WorkspaceSymbol {
                name: heading.name,
                kind: convert::kinds(heading.sort).1,
                location: OneOf::Left(location),
                container_name: None,
                tags: None,
                data: None,
            }
        }));
    }
    Ok(Some(WorkspaceSymbolResponse::Nested(found)))
}

pub fn colours(
    workspace: &Workspace,
    params: SemanticTokensParams,
) -> Answer<SemanticTokensResult> {
    let text = &workspace.file_at(&params.text_document.uri)?.text;
    let (columns, mut last, mut data) = (Columns::new(text), Position::default(), Vec::new());
    for (bytes, style) in assist::highlight(text) {
        let Some(token_type) = STYLES.iter().position(|it| it.0 == style) else { continue };
        let mut at = bytes.start;
        // A token may not span lines, as a map's rows do.
        for part in text[bytes].split(['\n', '\r']) {
            if !part.is_empty() {
                let Range { start, end } = convert::range(&columns, at..at + part.len());
                let from = if start.line == last.line { last.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.character - from,
                    length: end.character - start.character,
                    token_type: token_type as u32,
                    token_modifiers_bitset: 0,
                });
                last = start;
            }
            at += part.len() + 1;
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}

pub fn format(workspace: &Workspace, params: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    let text = &*workspace.file_at(&params.text_document.uri)?.text;
    match assist::format(text) {
        Ok(same) if same == text => Ok(Some(Vec::new())),
        Ok(new) => {
            Ok(Some(vec![TextEdit::new(convert::range(&Columns::new(text), 0..text.len()), new)]))
        }
        // Other mistakes are underlined already, and should not interrupt each save.
        Err(errors) => match errors.iter().find(|it| it.code() == DiagnosticCode::Unformattable) {
            Some(error) => Err(error.message().into()),
            None => Ok(None),
        },
    }
}
