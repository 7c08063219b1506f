//! Which stretches of a text to colour.

use std::ops::Range;

use glassmind_lang::base::{FileId, Files};
use glassmind_lang::check::{Checked, Home, check};
use glassmind_lang::syntax::{Node, Role, Sort, Syntax, Token};

/// In order, each with the name of its style.
pub fn highlight(text: &str) -> Vec<(Range<usize>, &'static str)> {
    // A name's colour comes from its role, so no other file is needed.
    let checked = check(&Files::of(&text.into(), ""));
    let parts = checked.trees.roots[FileId::SCENARIO].descendants_with_tokens();
    let tokens = parts.filter_map(|part| part.into_token());
    tokens.filter_map(|token| Some((token.text_range().into(), style(&checked, &token)?))).collect()
}

fn style(checked: &Checked, token: &Token) -> Option<&'static str> {
    match token.kind() {
        Syntax::Keyword | Syntax::OpenInsert | Syntax::CloseInsert => Some("keyword"),
        Syntax::Comment => Some("comment"),
        Syntax::Digits => Some("digits"),
        Syntax::OpenQuote | Syntax::Characters | Syntax::CloseQuote => Some("quoted"),
        Syntax::MapRows => Some("rows"),
        Syntax::Word => {
            name_style(checked, &token.parent().filter(|it| it.kind() == Syntax::Name)?)
        }
        _ => None,
    }
}

fn name_style(checked: &Checked, name: &Node) -> Option<&'static str> {
    let is_setting = name.parent().is_some_and(|line| line.kind() == Syntax::Setting);
    match checked.role(name) {
        Role::Declares(Sort::Local) => None,
        Role::Declares(_) => Some("declared"),
        Role::Started | Role::Destination | Role::OneOf([Sort::Function | Sort::Event, ..]) => {
            Some("called")
        }
        Role::OneOf(_) | Role::Label if is_setting => Some("keyword"),
        _ => matches!(checked.symbol(name)?.home, Home::Constant(_)).then_some("digits"),
    }
}
