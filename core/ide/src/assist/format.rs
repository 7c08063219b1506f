//! Evens out indentation and spacing. Line breaks, comments and map rows stay as they were written.

use glassmind_lang::base::DiagnosticCode::{OverLimit, Unformattable};
use glassmind_lang::base::{Diagnostic, Files, Span, limits};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, Token, parse};

const INDENT: &str = "  ";
const BOM: &str = "\u{feff}";

/// A text that does not parse is refused with its mistakes.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let refuse = |errors: Vec<Diagnostic>| {
        let files = Files::of(&text.into(), "");
        Err(errors.into_iter().map(|error| error.located(&files)).collect())
    };
    if text.len() > limits::FILE_BYTES {
        let message = format!("a scenario may be at most {} MB", limits::FILE_BYTES >> 20);
        return refuse(vec![Diagnostic::error(OverLimit, Span::default(), message)]);
    }
    let parsed = parse(text);
    if !parsed.errors.is_empty() {
        return refuse(parsed.errors);
    }
    let formatted = print(text, &parsed.root);
    // The result replaces the user's file, so it is checked and not trusted.
    if !means_the_same(&parsed.root, &parse(&formatted).root) {
        let message = "formatting would change what this text means, so it is left as it is";
        return refuse(vec![Diagnostic::error(Unformattable, Span::default(), message)]);
    }
    Ok(formatted)
}

fn means_the_same(one: &Node, other: &Node) -> bool {
    let shape = |root: &Node| root.descendants().map(|node| node.kind());
    shape(one).eq(shape(other)) && one.fingerprint() == other.fingerprint()
}

fn print(text: &str, root: &Node) -> String {
    let is_crlf = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
    let newline = if is_crlf { "\r\n" } else { "\n" };
    let mut out = String::from(if text.starts_with(BOM) { BOM } else { "" });
    let (mut indentation, mut previous) = (Indentation::default(), None::<Token>);
    let tokens = root.descendants_with_tokens().filter_map(|part| part.into_token());
    for token in tokens.filter(|token| token.kind() != Syntax::Space) {
        if let Some(previous) = previous {
            let gap = &text[previous.text_range().end().into()..token.text_range().start().into()];
            let most = if is(&previous, "{") || is(&token, "}") { 1 } else { 2 };
            match line_breaks(gap).min(most) {
                0 => out += &" ".repeat(spaces(&previous, gap, &token)),
                breaks => out += &(newline.repeat(breaks) + &INDENT.repeat(indentation.of(&token))),
            }
        }
        indentation.pass(&token);
        match token.kind() {
            Syntax::Keyword => out += &token.text().to_ascii_lowercase(),
            Syntax::Comment => out += token.text().trim_end(),
            Syntax::OpenQuote | Syntax::CloseQuote => out.push('"'),
            _ => out += token.text(),
        }
        previous = Some(token);
    }
    out + previous.map_or("", |_| newline)
}

fn line_breaks(gap: &str) -> usize {
    gap.matches(['\n', '\r']).count() - gap.matches("\r\n").count()
}

fn is(token: &Token, symbol: &str) -> bool {
    token.kind() == Syntax::Symbol && token.text() == symbol
}

fn is_any(token: &Token, symbols: &[&str]) -> bool {
    symbols.iter().any(|symbol| is(token, symbol))
}

fn is_part_of(token: &Token, kinds: &[Syntax]) -> bool {
    token.parent().is_some_and(|node| kinds.contains(&node.kind()))
}

fn spaces(before: &Token, gap: &str, after: &Token) -> usize {
    // Comments at the ends of lines, and the rules of effects, are often lined up by hand.
    if after.kind() == Syntax::Comment || (is(before, ":") && is_part_of(before, &[Syntax::Effect]))
    {
        return gap.chars().count().max(1);
    }
    let is_in_text = after.kind() == Syntax::CloseInsert
        || matches!(
            before.kind(),
            Syntax::OpenQuote | Syntax::Characters | Syntax::OpenInsert | Syntax::CloseInsert
        );
    let is_joined = is_any(before, &["(", "[", ".", ".."])
        || is_any(after, &[")", "]", ",", ";", ".", ".."])
        || (is(before, "-") && is_part_of(before, &[Syntax::Unary]))
        || is_part_of(after, &[Syntax::Args, Syntax::Params, Syntax::Index])
        || (is_any(after, &[":", "%"]) && is_part_of(after, &[Syntax::Effect, Syntax::Atom]));
    usize::from(!is_in_text && !is_joined)
}

#[derive(Default)]
struct Indentation {
    /// For each open bracket, the level that its closer takes, and whether it holds statements.
    open: Vec<(usize, bool)>,
    /// The level of this line.
    line: usize,
    /// The level of the last line that did not continue another.
    statement: usize,
}

impl Indentation {
    /// The level of a line that starts with this token.
    fn of(&mut self, token: &Token) -> usize {
        let (inner, holds_statements) =
            self.open.last().map_or((0, true), |top| (top.0 + 1, top.1));
        let is_continued = holds_statements && continues_statement(token);
        self.line = inner + usize::from(is_continued);
        self.line -= usize::from(is_any(token, &[")", "]", "}"]));
        if holds_statements && !is_continued {
            self.statement = self.line;
        }
        self.line
    }

    fn pass(&mut self, token: &Token) {
        if is(token, "{") {
            self.open.push((self.statement, true));
        } else if is_any(token, &["(", "["]) {
            self.open.push((self.line, false));
        } else if is_any(token, &[")", "]", "}"]) {
            self.open.pop();
        }
    }
}

fn continues_statement(token: &Token) -> bool {
    let is_list = |node: &Node| matches!(node.kind(), Syntax::Block | Syntax::File);
    let statement = token.parent_ancestors().take_while(|node| !is_list(node)).last();
    let is_else =
        token.text().eq_ignore_ascii_case("else") && is_part_of(token, &[Syntax::If, Syntax::Do]);
    !is_else && statement.is_some_and(|line| line.text_range().start() < token.text_range().start())
}
