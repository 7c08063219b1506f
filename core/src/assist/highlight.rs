//! Which stretches of a text to colour.

use std::ops::Range;

use super::roles::{Role, role};
use super::symbols::{CONSTANTS, Sort};
use crate::syntax::{Node, NodeExt, Syntax, Token, parse};

/// In order, each with the name of its style.
pub fn highlight(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let tokens = parse(text).root.descendants_with_tokens().filter_map(|part| part.into_token());
    tokens.filter_map(|token| Some((token.text_range().into(), style(&token)?))).collect()
}

fn style(token: &Token) -> Option<&'static str> {
    match token.kind() {
        Syntax::Keyword | Syntax::OpenInsert | Syntax::CloseInsert => Some("keyword"),
        Syntax::Comment => Some("comment"),
        Syntax::Digits => Some("digits"),
        Syntax::OpenQuote | Syntax::Characters | Syntax::CloseQuote => Some("quoted"),
        Syntax::MapRows => Some("rows"),
        Syntax::Word => name_style(&token.parent().filter(|node| node.kind() == Syntax::Name)?),
        _ => None,
    }
}

fn name_style(name: &Node) -> Option<&'static str> {
    let is_setting = name.parent().is_some_and(|line| line.kind() == Syntax::Setting);
    match role(name) {
        Role::Declares(Sort::Local) => None,
        Role::Declares(_) => Some("declared"),
        Role::Started | Role::Destination | Role::OneOf([Sort::Function | Sort::Event, ..]) => {
            Some("called")
        }
        Role::OneOf(_) | Role::Label if is_setting => Some("keyword"),
        Role::Value => {
            let key = name.key();
            CONSTANTS.iter().any(|constant| constant.0 == key).then_some("digits")
        }
        _ => None,
    }
}
