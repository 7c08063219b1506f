//! Renames a declaration and all that refers to it.

use std::collections::BTreeSet;

use super::mentions::{Mentions, Reading, names_in};
use super::position::Position;
use glassmind_lang::base::words::{fold, shorten};
use glassmind_lang::base::{FileId, Files, Id, Project, Span, limits};
use glassmind_lang::check::{Checked, Symbol, check};
use glassmind_lang::syntax::lines::{DECLARATIONS, STATEMENTS};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, parse};

/// The words that an expression gives a meaning of its own.
const IN_EXPRESSIONS: [&str; 11] =
    ["and", "or", "not", "is", "in", "then", "else", "self", "true", "false", "none"];

/// Gives the files in which the name at a position is `new_name` wherever it means the same thing.
/// It is refused, with the reason, if any name would then mean something else.
pub fn rename(files: &Files, at: Position, new_name: &str) -> Result<Project, String> {
    let (name, new_name) = (renamable(files, at)?, new_name.trim());
    check_spelling(new_name)?;
    let (mentions, keys) = (Mentions::of(files, at), [fold(&name), fold(new_name)]);
    let renamed = replaced(files, &mentions.spans, new_name);
    for (index, reading) in mentions.readings.iter().enumerate() {
        refuse_in(reading, &mentions.spans, &renamed, &keys, new_name).map_err(|why| {
            if index == 0 { why } else { format!("in {}, {why}", reading.files.project().path()) }
        })?;
    }
    Ok(renamed)
}

fn replaced(files: &Files, spans: &BTreeSet<Span>, new_name: &str) -> Project {
    let mut renamed = files.project().clone();
    for spans in Vec::from_iter(spans).chunk_by(|one, next| one.file == next.file) {
        let (file, mut new, mut copied) = (spans[0].file, String::new(), 0);
        for bytes in spans.iter().map(|span| span.bytes()) {
            new.extend([&files[file].text[copied..bytes.start], new_name]);
            copied = bytes.end;
        }
        renamed = renamed.with(files.path(file), &(new + &files[file].text[copied..]));
    }
    renamed
}

/// Whether one of the scenarios that a rename reaches would suffer from it.
fn refuse_in(
    reading: &Reading,
    spans: &BTreeSet<Span>,
    renamed: &Project,
    keys: &[String],
    new_name: &str,
) -> Result<(), String> {
    let Reading { files, checked, .. } = reading;
    reading.meant_at(spans).try_for_each(|symbol| refuse_given(&checked[symbol]))?;
    for file in files.own_ids() {
        refuse_mistakes(files, file, &checked.trees.roots[file], keys)?;
    }
    let renamed = renamed.opening(files.project().path());
    let after = check(&Files::of(&renamed, &files[FileId::LIBRARY].text));
    refuse_new_meanings(files, checked, &after, keys).map_err(|why| format!("`{new_name}` {why}"))
}

/// The name at a position, as it is declared, if it can be renamed.
pub fn renamable(files: &Files, at: Position) -> Result<String, String> {
    let checked = check(files);
    let name = at.name(&checked).ok_or("there is no name here to rename")?;
    let symbol = checked.symbol(&name).ok_or_else(|| format!("`{name}` is not declared"))?;
    refuse_given(symbol).map(|()| symbol.name.to_string())
}

fn refuse_given(symbol: &Symbol) -> Result<(), String> {
    match symbol.own() {
        Some(_) => Ok(()),
        None => Err(format!("`{}` {}, so it keeps its name", symbol.name, given(symbol))),
    }
}

fn check_spelling(name: &str) -> Result<(), String> {
    let is_one_word = parse(name).root.first_token().is_some_and(|token| {
        matches!(token.kind(), Syntax::Word | Syntax::Keyword) && token.text() == name
    });
    if name.is_empty() {
        Err("a name cannot be empty".into())
    } else if name.chars().count() > limits::NAME_LENGTH {
        Err(format!("a name may have at most {} letters", limits::NAME_LENGTH))
    } else if !is_one_word {
        let name = shorten(name, 30);
        Err(format!(
            "`{name}` is not a name: start with a letter, then use letters, digits and `_`"
        ))
    } else if is_reserved(&fold(name)) {
        Err(format!("`{name}` is a keyword"))
    } else {
        Ok(())
    }
}

/// Whether a word would be a confusing name, even where the grammar could tell the two apart.
fn is_reserved(word: &str) -> bool {
    IN_EXPRESSIONS.contains(&word)
        || DECLARATIONS.iter().chain(STATEMENTS).any(|row| row.word == word)
}

/// What a name means in a declaration that does not parse is anybody's guess.
fn refuse_mistakes(
    files: &Files,
    file: FileId,
    root: &Node,
    keys: &[String],
) -> Result<(), String> {
    for broken in root.children_of(Syntax::Broken) {
        let mut tokens = broken.descendants_with_tokens().filter_map(|part| part.into_token());
        if tokens.any(|token| keys.contains(&fold(token.text()))) {
            let place = files.place(Span::new(file, broken.text_range().into()));
            return Err(format!("first mend the mistake in the declaration on {place}"));
        }
    }
    Ok(())
}

/// Trees of one shape number their symbols alike, so each name must keep its symbol's id.
fn refuse_new_meanings(
    files: &Files,
    before: &Checked,
    after: &Checked,
    keys: &[String],
) -> Result<(), String> {
    for file in files.own_ids() {
        let (old, new) = (&before.trees.roots[file], &after.trees.roots[file]);
        let shape = |root: &Node| root.descendants().map(|node| node.kind());
        if !shape(old).eq(shape(new)) {
            return Err("would be read as a keyword here".into());
        }
        for (was, is) in
            names_in(old).zip(names_in(new)).filter(|(was, _)| keys.contains(&was.key()))
        {
            let means = after.meaning(&is);
            // A name that meant nothing may come to mean this, which mends a mistake.
            let Some(meant) = before.meaning(&was).filter(|&meant| Some(meant) != means) else {
                continue;
            };
            let rival =
                means.filter(|id| was.key() != keys[1] && id.index() < before.symbol_count());
            let rival = &before[rival.unwrap_or(meant)];
            let Some(name) = rival.own() else { return Err(given(rival)) };
            let place = files.place(before.scope(name).span(name));
            return Err(format!("is already the name of the {} on {place}", rival.sort.name()));
        }
    }
    Ok(())
}

fn given(symbol: &Symbol) -> String {
    let whose = if symbol.declared().is_some() { "library" } else { "built-in" };
    format!("is the name of a {whose} {}", symbol.sort.name())
}
