//! Between the core's terms and the protocol's.

use std::path::PathBuf;

use glassmind_ide::assist::Help;
use glassmind_ide::positions::Columns;
use ls_types::{CompletionItemKind, MarkupContent, MarkupKind, Position, Range, SymbolKind, Uri};

/// An answer, or what to tell the user instead.
pub type Answer<T> = Result<Option<T>, String>;

/// A buffer that is no file, such as an untitled one, gets a relative path, which no file has.
pub fn path(uri: &Uri) -> PathBuf {
    let file = uri.to_file_path().filter(|_| uri.scheme().as_str() == "file");
    file.map_or_else(|| uri.as_str().into(), PathBuf::from)
}

pub fn offset(columns: &Columns, at: Position) -> usize {
    columns.offset_at(at.line, at.character)
}

pub fn range(columns: &Columns, bytes: std::ops::Range<usize>) -> Range {
    let [start, end] = [bytes.start, bytes.end].map(|offset| columns.of(offset));
    Range::new(Position::new(start.0, start.1), Position::new(end.0, end.1))
}

pub fn markdown(help: &Help) -> MarkupContent {
    let value = format!("```glass\n{}\n```\n{}", help.usage, help.doc);
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// The icons for one of the language's sorts.
pub fn kinds(sort: &str) -> (CompletionItemKind, SymbolKind) {
    use {CompletionItemKind as Item, SymbolKind as Symbol};
    match sort {
        "goal" | "action" | "test" => (Item::METHOD, Symbol::METHOD),
        "function" | "procedure" | "command" => (Item::FUNCTION, Symbol::FUNCTION),
        "variable" => (Item::VARIABLE, Symbol::VARIABLE),
        "field" => (Item::FIELD, Symbol::FIELD),
        "kind" | "faction" => (Item::CLASS, Symbol::CLASS),
        "entity" => (Item::VALUE, Symbol::OBJECT),
        "state" | "status" => (Item::ENUM_MEMBER, Symbol::ENUM_MEMBER),
        "event" | "effect" => (Item::EVENT, Symbol::EVENT),
        "keyword" => (Item::KEYWORD, Symbol::KEY),
        _ => (Item::CONSTANT, Symbol::CONSTANT),
    }
}
