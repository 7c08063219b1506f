//! The machinery under the grammar: a cursor over tokens, a tree builder, and error recovery.
//!
//! After a mistake the parser is *lost*: it reports nothing more and consumes nothing until the
//! rule for the enclosing line calls [`Parser::end_line`]. So one mistake gives one error.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rowan::{Checkpoint, GreenNodeBuilder, Language};

use super::lexer::{Lexeme, is_newline, lex};
use super::node::Glass;
use super::{Node, Syntax};
use crate::base::DiagnosticCode::*;
use crate::base::words::{character, fold, shorten};
use crate::base::{Diagnostic, FileId, Span, limits};

#[derive(Clone)]
pub struct Parsed {
    /// A declaration with a mistake in it is wrapped in a [`Syntax::Broken`] node.
    pub root: Node,
    pub errors: Vec<Diagnostic>,
}

/// A token that matters to the grammar.
#[derive(Clone, Copy)]
struct Significant<'a> {
    lexeme: Lexeme<'a>,
    starts_line: bool,
}

pub struct Parser<'a> {
    lexemes: Vec<Lexeme<'a>>,
    /// How many of `lexemes` are in the tree.
    emitted: usize,
    tokens: Vec<Significant<'a>>,
    position: usize,
    builder: GreenNodeBuilder<'static>,
    errors: Vec<Diagnostic>,
    mistakes: usize,
    lost: bool,
    /// Line ends mean nothing inside `( )` and `[ ]`.
    brackets: usize,
    /// The token that the current line began with.
    line_start: usize,
    depth: usize,
    /// The depth of the deepest node in the innermost [`Self::nested`] rule.
    deepest: usize,
    unclosed_at: Option<usize>,
    pub commands: BTreeSet<String>,
    /// An offset, and the words and symbols that the grammar has looked for there.
    pub survey: Option<(usize, RefCell<Vec<String>>)>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexemes = lex(text);
        lexemes.push(Lexeme { kind: Syntax::End, text: "", start: text.len() });
        let (mut tokens, mut starts_line) = (Vec::new(), true);
        for &lexeme in &lexemes {
            if lexeme.kind.is_trivia() {
                starts_line |= lexeme.text.starts_with(is_newline);
            } else {
                tokens.push(Significant { lexeme, starts_line });
                starts_line = false;
            }
        }
        let commands = (tokens.windows(2))
            .filter(|pair| pair[0].lexeme.text.eq_ignore_ascii_case("command"))
            .map(|pair| fold(pair[1].lexeme.text))
            .collect();
        let mut builder = GreenNodeBuilder::new();
        builder.start_node(Glass::kind_to_raw(Syntax::File));
        Self {
            lexemes,
            emitted: 0,
            tokens,
            position: 0,
            builder,
            errors: Vec::new(),
            mistakes: 0,
            lost: false,
            brackets: 0,
            line_start: 0,
            depth: 0,
            deepest: 0,
            unclosed_at: None,
            commands,
            survey: None,
        }
    }

    pub fn finish(mut self) -> Parsed {
        self.emit_trivia();
        self.builder.finish_node();
        Parsed { root: Node::new_root(self.builder.finish()), errors: self.errors }
    }
}

/// Looking ahead.
impl<'a> Parser<'a> {
    fn token(&self, ahead: usize) -> Significant<'a> {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self, ahead: usize) -> Lexeme<'a> {
        self.token(ahead).lexeme
    }

    /// The token after this one, if it is on the same line.
    pub fn following(&self) -> Option<Lexeme<'a>> {
        Some(self.token(1)).filter(|next| !next.starts_line).map(|next| next.lexeme)
    }

    /// Whether so many tokens after this one are on its line.
    pub fn has_on_line(&self, count: usize) -> bool {
        (1..=count).all(|ahead| !self.token(ahead).starts_line)
    }

    pub fn done(&self) -> bool {
        self.peek(0).kind == Syntax::End
    }

    pub fn starts_line(&self) -> bool {
        self.token(0).starts_line
    }

    /// Whether this token is the very first character of its line.
    pub fn is_unindented(&self) -> bool {
        let before = self.lexemes.partition_point(|lexeme| lexeme.start < self.peek(0).start);
        before > 0 && self.lexemes[before - 1].text.ends_with(is_newline)
    }

    /// Whether the current token is out of reach, being on the next line or past a mistake.
    fn cut_off(&self) -> bool {
        self.lost || (self.starts_line() && self.brackets == 0 && self.position > self.line_start)
    }

    pub fn at_kind(&self, kind: Syntax) -> bool {
        !self.cut_off() && self.peek(0).kind == kind
    }

    /// Whether the current token is this keyword or symbol.
    pub fn at(&self, word: &str) -> bool {
        !self.cut_off() && self.sees(word)
    }

    /// Like [`Self::at`], but also on the next line.
    pub fn sees(&self, word: &str) -> bool {
        let token = self.peek(0);
        if let Some((_, words)) =
            self.survey.as_ref().filter(|it| it.0 == token.start && !self.lost)
        {
            words.borrow_mut().push(word.into());
        }
        matches!(token.kind, Syntax::Word | Syntax::Symbol) && token.text.eq_ignore_ascii_case(word)
    }

    pub fn at_line_end(&self) -> bool {
        self.cut_off() || self.done() || self.at(";") || self.at("}")
    }

    /// Whether the scenario declares a command of this name.
    pub fn is_command(&self, name: &str) -> bool {
        self.commands.contains(&fold(name))
    }

    pub fn span(&self) -> Span {
        Span::new(FileId::SCENARIO, self.peek(0).start..self.peek(0).end())
    }
}

/// Building the tree.
impl Parser<'_> {
    fn emit_trivia(&mut self) {
        while let Some(trivia) = self.lexemes.get(self.emitted).filter(|l| l.kind.is_trivia()) {
            self.builder.token(Glass::kind_to_raw(trivia.kind), trivia.text);
            self.emitted += 1;
        }
    }

    fn bump_as(&mut self, kind: Syntax) {
        if !self.done() {
            self.emit_trivia();
            self.builder.token(Glass::kind_to_raw(kind), self.peek(0).text);
            self.emitted += 1;
            self.position += 1;
        }
    }

    pub fn bump(&mut self) {
        self.bump_as(self.peek(0).kind);
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let found = self.at(word);
        if found {
            let kind = self.peek(0).kind;
            self.bump_as(if kind == Syntax::Word { Syntax::Keyword } else { kind });
        }
        found
    }

    pub fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    pub fn expect(&mut self, word: &str) {
        if !self.eat(word) {
            self.expected(&format!("`{word}`"), None);
        }
    }

    /// Lets the line go on at the current token, even if that starts a new one.
    pub fn continue_line(&mut self) {
        self.line_start = self.position;
    }

    /// Parses `rule` after `word`, if `word` is next.
    pub fn clause(&mut self, word: &str, rule: impl FnOnce(&mut Self)) -> bool {
        let found = self.eat(word);
        if found {
            rule(self);
        }
        found
    }

    /// Parses `word`, which must be next, and then `rule`.
    pub fn require(&mut self, word: &str, rule: impl FnOnce(&mut Self)) {
        self.expect(word);
        rule(self);
    }

    pub fn mark(&mut self) -> Checkpoint {
        self.emit_trivia();
        self.builder.checkpoint()
    }

    /// Makes a node of all that was parsed since `mark`.
    pub fn wrap(&mut self, mark: Checkpoint, kind: Syntax) {
        self.builder.start_node_at(mark, Glass::kind_to_raw(kind));
        self.builder.finish_node();
    }

    pub fn node(&mut self, kind: Syntax, rule: impl FnOnce(&mut Self)) {
        let mark = self.mark();
        self.nested(rule);
        self.wrap(mark, kind);
    }

    /// Parses a rule that may recur or chain, within the limit on nesting.
    pub fn nested(&mut self, rule: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        if self.deepen() {
            rule(self);
        }
        self.depth -= 1;
        self.deepest = self.deepest.max(outer);
    }

    /// Counts a node that wraps, and so pushes down, all that the enclosing [`Self::nested`] has
    /// parsed so far.
    pub fn deepen(&mut self) -> bool {
        self.deepest += 1;
        // A level of the text is up to three of the tree.
        if self.deepest > 3 * limits::NESTING {
            let error =
                Diagnostic::error(OverLimit, self.span(), "this is nested or chained too deeply");
            self.fail(error.with_hint("split it up with `let`, `define` or a sub-goal"));
        }
        !self.lost
    }

    /// Parses `open item, item close` and gives the number of items.
    pub fn bracketed(&mut self, open: &str, close: &str, item: impl Fn(&mut Self)) -> usize {
        let (opening, mut count) = (self.span(), 0);
        self.expect(open);
        self.brackets += 1;
        while !self.lost && !self.at(close) {
            item(self);
            count += 1;
            if !self.eat(",") {
                break;
            }
        }
        if !self.eat(close) {
            if self.starts_line() || self.done() {
                let error =
                    Diagnostic::error(Unclosed, opening, format!("this `{open}` is never closed"));
                self.fail(error.with_hint(format!("add a `{close}`")));
            }
            self.expected(&format!("`,` or `{close}`"), None);
        }
        self.brackets -= 1;
        count
    }
}

/// Mistakes.
impl Parser<'_> {
    pub fn mistakes(&self) -> usize {
        self.mistakes
    }

    /// Reports a mistake that does not stop the parser from following the text.
    pub fn report(&mut self, error: Diagnostic) {
        self.mistakes += 1;
        if !self.lost && self.errors.len() < limits::DIAGNOSTICS {
            self.errors.push(error);
        }
    }

    /// Reports a block that is never closed. One missing `}` leaves all the blocks around it open
    /// too, and only the innermost is reported.
    pub fn report_unclosed(&mut self, error: Diagnostic) {
        if self.unclosed_at.replace(self.position) != Some(self.position) {
            self.report(error);
        }
    }

    pub fn fail(&mut self, error: Diagnostic) {
        self.report(error);
        self.lost = true;
    }

    pub fn expected(&mut self, what: &str, hint: Option<String>) {
        let token = self.peek(0);
        let error = if self.cut_off() || self.done() {
            let end = self.position.checked_sub(1).map_or(0, |last| self.tokens[last].lexeme.end());
            let message = format!("expected {what} before the end of the line");
            Diagnostic::error(Grammar, Span::new(FileId::SCENARIO, end..end), message)
        } else {
            let found = match token.text.chars().next() {
                Some(c) if token.kind == Syntax::Unknown => character(c),
                _ => format!("`{}`", shorten(token.text.lines().next().unwrap_or(""), 30)),
            };
            Diagnostic::error(Grammar, self.span(), format!("expected {what}, found {found}"))
                .or_hint(habit_from_elsewhere(token.text).map(String::from))
        };
        self.fail(error.or_hint(hint));
    }

    /// Ends a line that began at token `start`, skipping what is left of it after a mistake.
    pub fn end_line(&mut self, start: usize) {
        if !self.at_line_end() && self.unclosed_at != Some(self.position) {
            self.expected("the end of the line", None);
        }
        if std::mem::take(&mut self.lost) {
            self.skip_line(start);
        }
    }

    pub fn begin_line(&mut self) -> usize {
        self.continue_line();
        self.position
    }

    fn skip_line(&mut self, start: usize) {
        let mut braces = 0usize;
        while !self.done() {
            let ends = self.starts_line() || self.sees(";") || self.sees("}");
            if ends && braces == 0 && self.position > start && !self.at_stray_closer() {
                break;
            }
            braces += usize::from(self.sees("{"));
            braces = braces.saturating_sub(usize::from(self.sees("}")));
            self.bump();
        }
    }

    /// What is left of a construct whose start was skipped.
    fn at_stray_closer(&self) -> bool {
        self.sees(")") || self.sees("]") || self.sees("else")
    }
}

/// A hint for someone who typed what another language would take.
fn habit_from_elsewhere(token: &str) -> Option<&'static str> {
    Some(match token.to_ascii_lowercase().as_str() {
        "&&" | "&" => "write `and`",
        "||" | "|" => "write `or`",
        "!" => "write `not`",
        "=" => "compare with `==`",
        "#" => "a comment starts with `//`",
        "'" | "‘" | "’" => "text goes in double quotes",
        "–" | "—" | "−" => "this dash is not a minus sign; type `-`",
        "（" | "）" | "，" | "：" | "；" | "｛" | "｝" | "＝" | "。" | "、" => {
            "this is a full-width sign; type the ordinary one"
        }
        "`" => "remove the Markdown marks from around the scenario",
        "s" | "sec" | "seconds" | "min" | "h" => "write a duration without a space, like `5s`",
        _ => return None,
    })
}
