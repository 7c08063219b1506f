//! Renames a declaration and all that refers to it.

use super::position::Position;
use glassmind_lang::base::words::{fold, shorten};
use glassmind_lang::base::{FileId, Files, Id, Project, Span, limits};
use glassmind_lang::check::{Checked, Symbol, SymbolId, check};
use glassmind_lang::syntax::lines::{DECLARATIONS, STATEMENTS};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, parse};

/// The words that an expression gives a meaning of its own.
const IN_EXPRESSIONS: [&str; 11] =
    ["and", "or", "not", "is", "in", "then", "else", "self", "true", "false", "none"];

/// Gives the files in which the name at a position is `new_name` wherever it means the same thing.
/// It is refused, with the reason, if any name would then mean something else.
pub fn rename(files: &Files, at: Position, new_name: &str) -> Result<Project, String> {
    let (checked, new_name) = (check(files), new_name.trim());
    let symbol = own_symbol(&checked, at)?;
    check_spelling(new_name)?;
    let mut renamed = rename_included(files, &checked, symbol, new_name)?;

    // A file that this one does not include, such as a second level, may include the declaration.
    let Some(declared) = checked[symbol].own().map(|name| checked.scope(name).span(name)) else {
        return Ok(renamed);
    };
    for other in files.own_ids().filter(|file| !checked.trees.included.contains(file)) {
        let project = files.project().opening(files.path(other));
        let theirs = Files::of(&project, &files[FileId::LIBRARY].text);
        let file = FileId::of(&project, files.path(declared.file)).unwrap_or(declared.file);
        let checked = check(&theirs);
        if let Ok(symbol) = own_symbol(&checked, Position { file, offset: declared.bytes().start })
        {
            for (path, text) in rename_included(&theirs, &checked, symbol, new_name)?.files() {
                if renamed.get(path) == project.get(path) {
                    renamed = renamed.with(path, text);
                }
            }
        }
    }
    Ok(renamed)
}

fn rename_included(
    files: &Files,
    before: &Checked,
    symbol: SymbolId,
    new_name: &str,
) -> Result<Project, String> {
    let keys = [fold(&before[symbol].name), fold(new_name)];
    let mut renamed = files.project().clone();
    for file in files.own_ids() {
        let (text, root) = (&*files[file].text, &before.trees.roots[file]);
        refuse_mistakes(files, file, root, &keys)?;
        let (mut new, mut copied) = (String::new(), 0);
        for name in names_in(root).filter(|name| before.meaning(name) == Some(symbol)) {
            new.extend([&text[copied..name.text_range().start().into()], new_name]);
            copied = name.text_range().end().into();
        }
        renamed = renamed.with(files.path(file), &(new + &text[copied..]));
    }
    let after = check(&Files::of(&renamed, &files[FileId::LIBRARY].text));
    refuse_new_meanings(files, before, &after, &keys)
        .map_err(|why| format!("`{new_name}` {why}"))?;
    Ok(renamed)
}

/// The name at a position, as it is declared, if it can be renamed.
pub fn renamable(files: &Files, at: Position) -> Result<String, String> {
    let checked = check(files);
    own_symbol(&checked, at).map(|symbol| checked[symbol].name.to_string())
}

fn names_in(root: &Node) -> impl Iterator<Item = Node> + use<> {
    root.descendants().filter(|node| node.kind() == Syntax::Name)
}

fn own_symbol(checked: &Checked, at: Position) -> Result<SymbolId, String> {
    let name = at.name(checked).ok_or("there is no name here to rename")?;
    let symbol = checked.meaning(&name).ok_or_else(|| format!("`{name}` is not declared"))?;
    match checked[symbol].own() {
        Some(_) => Ok(symbol),
        None => Err(format!("`{name}` {}, so it keeps its name", given(&checked[symbol]))),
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
