//! Splits text into tokens.

use unscanny::Scanner;

use super::Syntax;

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Syntax,
    pub text: &'a str,
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Where the lexer is, when it is not in plain code.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Text,
    /// The `{…}` in a text.
    Insert,
}

const PAIRS: [&str; 9] = ["..", "==", "!=", "<=", ">=", "+=", "-=", "&&", "||"];

pub fn lex(text: &str) -> Vec<Lexeme<'_>> {
    let (mut s, mut inside, mut lexemes) = (Scanner::new(text), Vec::new(), Vec::new());
    while !s.done() {
        // Text ends with its line, so a missing quote spoils no more than that.
        if s.at(is_newline) {
            inside.clear();
        }
        let start = s.cursor();
        let kind = match inside.last() {
            Some(Inside::Text) => in_text(&mut s, &mut inside),
            _ => in_code(&mut s, &mut inside),
        };
        lexemes.push(Lexeme { kind, text: s.from(start), start });
    }
    lexemes
}

fn in_code(s: &mut Scanner, inside: &mut Vec<Inside>) -> Syntax {
    if !s.eat_while(|c| is_space(c) && !is_newline(c)).is_empty() || s.eat_if(is_newline) {
        return Syntax::Space;
    }
    if s.eat_if("//") {
        s.eat_until(is_newline);
        return Syntax::Comment;
    }
    if eat_triple_quote(s) {
        while !s.done() && !eat_triple_quote(s) {
            s.eat();
        }
        return Syntax::MapRows;
    }
    if at_digits(s) {
        return digits(s);
    }
    if PAIRS.iter().any(|pair| s.eat_if(*pair)) {
        return Syntax::Symbol;
    }
    match s.eat() {
        Some('}') if inside.pop().is_some() => Syntax::CloseInsert,
        Some(c) if is_quote(c) => {
            inside.push(Inside::Text);
            Syntax::OpenQuote
        }
        Some(c) if c == '_' || unicode_ident::is_xid_start(c) => {
            s.eat_while(unicode_ident::is_xid_continue);
            Syntax::Word
        }
        Some(c) if "(){}[],;:.=<>+-*/%".contains(c) => Syntax::Symbol,
        _ => Syntax::Unknown,
    }
}

fn at_digits(s: &Scanner) -> bool {
    let mut ahead = *s;
    ahead.eat_if('.');
    ahead.at(char::is_ascii_digit)
}

fn digits(s: &mut Scanner) -> Syntax {
    s.eat_while(char::is_ascii_digit);
    if at_digits(s) {
        s.eat();
        s.eat_while(char::is_ascii_digit);
    }
    s.eat_while(char::is_alphanumeric);
    Syntax::Digits
}

fn in_text(s: &mut Scanner, inside: &mut Vec<Inside>) -> Syntax {
    let start = s.cursor();
    let mut in_quotation = false;
    while let Some(c) = s.peek() {
        match c {
            '\\' => {
                s.eat();
                s.eat_if(|c| !is_newline(c));
                continue;
            }
            '“' if !in_quotation && opens_quotation(*s) => in_quotation = true,
            '”' if in_quotation => in_quotation = false,
            c if c == '{' || is_quote(c) || is_newline(c) => break,
            _ => {}
        }
        s.eat();
    }
    if s.cursor() > start {
        Syntax::Characters
    } else if s.eat() == Some('{') {
        inside.push(Inside::Insert);
        Syntax::OpenInsert
    } else {
        inside.pop();
        Syntax::CloseQuote
    }
}

/// Whether the `“` ahead starts a quotation inside the text, as in `"he said “no” twice"`.
fn opens_quotation(mut s: Scanner) -> bool {
    s.eat();
    s.eat_until(|c| is_quote(c) || is_newline(c) || c == '{');
    s.eat_if('”')
}

fn eat_triple_quote(s: &mut Scanner) -> bool {
    let mut ahead = *s;
    let found = (0..3).all(|_| ahead.eat_if(is_quote));
    if found {
        *s = ahead;
    }
    found
}

/// The characters that a piece of text stands for. Curly quotes and no-break spaces become plain.
pub fn unescape(characters: &str) -> String {
    let mut plain = characters.chars().map(|c| match c {
        '‘' | '’' => '\'',
        '\u{a0}' | '\u{202f}' => ' ',
        c if is_quote(c) => '"',
        c => c,
    });
    let mut text = String::new();
    while let Some(c) = plain.next() {
        match (c == '\\').then(|| plain.next()).flatten() {
            Some('n') => text.push('\n'),
            Some(escaped @ ('"' | '{' | '}' | '\\')) => text.push(escaped),
            Some(other) => text.extend([c, other]),
            None => text.push(c),
        }
    }
    text
}

/// Text as it is written in a scenario, so that [`unescape`] gives it back.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            c if is_newline(c) => quoted += "\\n",
            c if is_quote(c) || c == '\\' || c == '{' => quoted.extend(['\\', c]),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

pub fn is_newline(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

fn is_space(c: char) -> bool {
    // Editors put these around names in a right-to-left script.
    let is_direction = matches!(c, '\u{200e}' | '\u{200f}');
    c.is_whitespace() || is_direction || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
