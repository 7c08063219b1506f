//! Names, and lists with commas.

use crate::base::DiagnosticCode::OverLimit;
use crate::base::{Diagnostic, limits};
use crate::syntax::Syntax;
use crate::syntax::parser::Parser;

pub fn name(p: &mut Parser) {
    if !p.at_kind(Syntax::Word) {
        return p.expected("a name", None);
    }
    if p.peek(0).text.chars().count() > limits::NAME_LENGTH {
        let message = format!("a name may have at most {} letters", limits::NAME_LENGTH);
        p.report(Diagnostic::error(OverLimit, p.span(), message));
    }
    let mark = p.mark();
    p.bump();
    p.wrap(mark, Syntax::Name);
}

pub fn names(p: &mut Parser) {
    commas(p, name);
}

/// `item, item, item`
pub fn commas(p: &mut Parser, item: fn(&mut Parser)) {
    item(p);
    while p.eat(",") {
        p.continue_line();
        item(p);
    }
}
