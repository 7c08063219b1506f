//! Renames a declaration and all that refers to it.

use super::keywords::is_reserved;
use super::names::{Names, names_in};
use super::symbols::{Home, Symbol};
use crate::base::words::{fold, shorten};
use crate::base::{Source, limits};
use crate::syntax::{Node, NodeExt, Syntax, parse};

/// Gives the text in which the name at a byte offset is `new_name` wherever it means the same thing.
/// It is refused, with the reason, if any name would then mean something else.
pub fn rename(text: &str, offset: usize, new_name: &str) -> Result<String, String> {
    let (before, new_name) = (Names::new(text), new_name.trim());
    let declared = declaration(&before, offset)?;
    check_spelling(new_name)?;
    let keys = [declared.key(), fold(new_name)];
    refuse_mistakes(text, &before.root, &keys)?;

    let (mut renamed, mut copied) = (String::new(), 0);
    for name in names_in(&before.root).filter(|name| name.key() == keys[0]) {
        if before.resolve(&name).is_some_and(|symbol| symbol.own() == Some(&declared)) {
            renamed.extend([&text[copied..name.text_range().start().into()], new_name]);
            copied = name.text_range().end().into();
        }
    }
    renamed.push_str(&text[copied..]);
    refuse_new_meanings(text, &before, &Names::new(&renamed), &keys)
        .map_err(|why| format!("`{new_name}` {why}"))?;
    Ok(renamed)
}

/// The name at a byte offset, as it is declared, if it can be renamed.
pub fn renamable(text: &str, offset: usize) -> Result<String, String> {
    declaration(&Names::new(text), offset).map(|name| name.to_string())
}

fn declaration(names: &Names, offset: usize) -> Result<Node, String> {
    let name = names.name_at(offset).ok_or("there is no name here to rename")?;
    let symbol = names.resolve(&name).ok_or_else(|| format!("`{name}` is not declared"))?;
    symbol
        .own()
        .cloned()
        .ok_or_else(|| format!("`{name}` {}, so it keeps its name", taken(&symbol, "")))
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

/// What a name means in a declaration that does not parse is anybody's guess.
fn refuse_mistakes(text: &str, root: &Node, keys: &[String]) -> Result<(), String> {
    for broken in root.children_of(Syntax::Broken) {
        let mut tokens = broken.descendants_with_tokens().filter_map(|part| part.into_token());
        if tokens.any(|token| keys.contains(&fold(token.text()))) {
            let line = line(text, &broken);
            return Err(format!("first mend the mistake in the declaration on line {line}"));
        }
    }
    Ok(())
}

fn refuse_new_meanings(
    text: &str,
    before: &Names,
    after: &Names,
    keys: &[String],
) -> Result<(), String> {
    let shape = |names: &Names| names.root.descendants().map(|node| node.kind());
    if !shape(before).eq(shape(after)) {
        return Err("would be read as a keyword here".into());
    }
    let [old, new] = [before, after].map(|names| names_in(&names.root).collect::<Vec<_>>());
    for (was, is) in old.iter().zip(&new).filter(|(was, _)| keys.contains(&was.key())) {
        let (meant, means) = (before.resolve(was), after.resolve(is));
        let [then, now] = [(&meant, &old), (&means, &new)]
            .map(|(symbol, names)| symbol.as_ref().map(|symbol| identity(symbol, names)));
        // A name that meant nothing may come to mean this, which mends a mistake.
        let Some(meant) = meant.filter(|_| then != now) else { continue };
        return Err(match (means, now) {
            _ if was.key() == keys[1] => taken(&meant, text),
            (Some(means), Some(Ok(index))) => {
                taken(&Symbol::declared(means.sort, Default::default(), old[index].clone()), text)
            }
            (means, _) => taken(&means.unwrap_or(meant), text),
        });
    }
    Ok(())
}

/// Which of the text's names declares it, or else what it is. Renaming changes neither.
fn identity(symbol: &Symbol, names: &[Node]) -> Result<usize, (&'static str, String)> {
    let start = |name: &Node| name.text_range().start();
    let index = symbol.own().map(|own| names.partition_point(|name| start(name) < start(own)));
    index.ok_or_else(|| (symbol.sort.name(), symbol.name.clone()))
}

fn taken(symbol: &Symbol, text: &str) -> String {
    let sort = symbol.sort.name();
    match (symbol.own(), &symbol.home) {
        (Some(name), _) => {
            format!("is already the name of the {sort} on line {}", line(text, name))
        }
        (None, Home::Declared(..)) => format!("is the name of a library {sort}"),
        (None, _) => format!("is the name of a built-in {sort}"),
    }
}

fn line(text: &str, node: &Node) -> u32 {
    Source::new(text).line(node.text_range().start().into())
}
