//! From text to a [`Program`], in small passes that check as they go.

mod bodies;
mod calls;
mod cast;
mod constants;
mod effects;
mod expressions;
mod goals;
mod kinds;
mod names;
mod scope;
mod scripts;
mod setting;
mod society;
mod statements;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use calls::wrong_count;

use super::Program;
use crate::base::words::fold;
use crate::base::{Diagnostic, Origin, Severity, Sorting, Source, Span, limits};
use crate::map::Grid;
use crate::syntax::{self, Node, NodeExt, Syntax};

/// The root kinds and the library goals.
pub const LIBRARY: &str = include_str!("../library.glass");

type Checked<T> = Result<T, Diagnostic>;

const PASSES: &[fn(&mut Compiler)] = &[
    names::declare,
    setting::compile,
    kinds::inherit,
    goals::declare,
    effects::compile,
    bodies::compile,
    society::compile,
    cast::place,
    goals::compile,
    scripts::compile,
    calls::forbid_hidden_draws,
];

/// On failure, gives the errors and the warnings in the order of the text.
pub fn compile(scenario: &str, library: &str) -> Result<Program, Vec<Diagnostic>> {
    if scenario.len().max(library.len()) > limits::FILE_BYTES {
        let message = format!("a scenario may be at most {} MB", limits::FILE_BYTES >> 20);
        return Err(vec![Diagnostic::error(Span::default(), message).located(&Source::new(""))]);
    }
    let mut compiler = Compiler::new(scenario, library);
    PASSES.iter().for_each(|pass| pass(&mut compiler));
    compiler.finish()
}

/// A well-formed declaration, and the text that it is in.
#[derive(Clone)]
struct Declaration {
    node: Node,
    origin: Origin,
}

struct Compiler {
    program: Program,
    declarations: Vec<Declaration>,
    /// The text of the declaration at hand.
    origin: Origin,
    names: names::Names,
    kinds: kinds::Drafts,
    draws: calls::Draws,
    /// Every word of the declarations that did not parse. Such a word may be a name that was meant
    /// to be declared, so not knowing it is no mistake of its own.
    forgiven: BTreeSet<String>,
    /// Whether the map could not be read, so that no place can be checked against it.
    map_is_broken: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Compiler {
    fn new(scenario: &str, library: &str) -> Self {
        let mut compiler = Self {
            program: blank_program(scenario, library),
            declarations: Vec::new(),
            origin: Origin::Scenario,
            names: names::Names::default(),
            kinds: kinds::Drafts::default(),
            draws: calls::Draws::default(),
            forgiven: BTreeSet::new(),
            map_is_broken: false,
            diagnostics: Vec::new(),
        };
        compiler.parse(library, Origin::Library);
        compiler.parse(scenario, Origin::Scenario);
        compiler
    }

    fn parse(&mut self, text: &str, origin: Origin) {
        let parsed = syntax::parse(text);
        for mut error in parsed.errors {
            error.span.origin = origin;
            self.diagnostics.push(error);
        }
        for node in parsed.root.children() {
            if node.kind() == Syntax::Broken {
                for token in node.descendants_with_tokens().filter_map(|part| part.into_token()) {
                    self.map_is_broken |= token.kind() == Syntax::MapRows;
                    self.forgiven.insert(fold(token.text()));
                }
                self.map_is_broken |= node.child(Syntax::Map).is_some();
            } else {
                self.declarations.push(Declaration { node, origin });
            }
        }
    }

    fn finish(self) -> Result<Program, Vec<Diagnostic>> {
        let Self { program, mut diagnostics, .. } = self;
        let failed = diagnostics.iter().any(|found| found.severity() == Severity::Error);
        diagnostics.retain(|found| !found.message().is_empty());
        diagnostics.order_by_key(|found| found.span);
        diagnostics.dedup();
        let locate = |found: Diagnostic| {
            let source = program.source(found.span.origin);
            found.located(source)
        };
        let diagnostics = diagnostics.into_iter().map(locate).collect();
        if failed { Err(diagnostics) } else { Ok(Program { warnings: diagnostics, ..program }) }
    }

    /// Runs `pass` on each declaration of one of the kinds, and reports what it finds.
    fn each(&mut self, kinds: &[Syntax], mut pass: impl FnMut(&mut Self, &Node) -> Checked<()>) {
        for index in 0..self.declarations.len() {
            let Declaration { node, origin } = self.declarations[index].clone();
            if kinds.contains(&node.kind()) {
                self.origin = origin;
                let result = pass(self, &node);
                self.check(result);
            }
        }
    }

    fn check<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = |found: &Diagnostic| found.severity() == Severity::Error;
        let is_first_error = || is_error(&diagnostic) && !self.diagnostics.iter().any(is_error);
        if !self.has_said_enough() || is_first_error() {
            self.diagnostics.push(diagnostic);
        }
    }

    fn has_said_enough(&self) -> bool {
        self.diagnostics.len() >= limits::DIAGNOSTICS
    }

    fn span(&self, node: &Node) -> Span {
        Span::new(self.origin, node.text_range().into())
    }

    fn error(&self, node: &Node, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(node), message)
    }

    /// An error that only follows from another, and so is not shown.
    fn already_reported(&self) -> Diagnostic {
        Diagnostic::error(Span::default(), "")
    }

    /// The first child, which the grammar has made sure of.
    fn first(&self, node: &Node) -> Checked<Node> {
        node.first_child().ok_or_else(|| self.error(node, "this is incomplete"))
    }

    fn last(&self, node: &Node) -> Checked<Node> {
        node.last_child().ok_or_else(|| self.error(node, "this is incomplete"))
    }

    /// What follows `word`.
    fn part(&self, node: &Node, word: &str) -> Checked<Node> {
        node.after(word).ok_or_else(|| self.error(node, format!("this needs `{word} …`")))
    }
}

/// The lines between a declaration's braces.
fn lines(node: &Node) -> impl Iterator<Item = Node> + use<> {
    node.child(Syntax::Block).into_iter().flat_map(|block| block.children())
}

fn blank_program(scenario: &str, library: &str) -> Program {
    Program {
        scenario: Source::new(scenario),
        library: Source::new(library),
        warnings: Vec::new(),
        title: "Untitled".into(),
        seed: 1,
        clock: None,
        grid: Arc::new(Grid::open(32, 20)),
        rooms: Default::default(),
        statuses: Default::default(),
        effects: Default::default(),
        own_stats: Vec::new(),
        globals: Default::default(),
        vars: Default::default(),
        kinds: Default::default(),
        named: Default::default(),
        cast: Vec::new(),
        factions: Default::default(),
        goals: Default::default(),
        defines: Default::default(),
        commands: Default::default(),
        tests: Vec::new(),
    }
}
