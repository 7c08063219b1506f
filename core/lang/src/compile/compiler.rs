//! What the passes share.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::DiagnosticCode::{self, Consequence, Grammar};
use crate::base::words::fold;
use crate::base::{
    Diagnostic, FileId, Files, Severity, SortedMap, SortedSet, Sorting, Span, Table, limits,
};
use crate::check::{Checked, SymbolId, check};
use crate::map::Grid;
use crate::program::builtins::{Function, Procedure};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

pub type Attempt<T> = Result<T, Diagnostic>;

/// What a symbol of the checker's is in the compiled program.
#[derive(Clone)]
pub enum Bound {
    Value(ExprKind),
    /// A slot, and an index into [`VariablesInView`].
    Local(Slot, usize),
    /// A query's variable, with how many queries that one is inside of.
    Item(usize),
    Goal(Callee),
    Function(Function),
    Procedure(Procedure),
    /// With its number of parameters.
    Define(DefineId, usize),
    Command(CommandId, usize),
    Var(VarId),
    State(usize),
}

/// A kind, entity or crowd on its way to being a [`Kind`].
pub struct Draft {
    pub declaration: Declaration,
    pub named: Option<NamedId>,
    pub parent: Option<KindId>,
    /// Whether its ancestry is known, and leads to a root.
    pub is_sound: bool,
}

#[derive(Default)]
pub struct Drafts {
    pub all: Table<KindId, Draft>,
    /// Parents before their children.
    pub order: Vec<KindId>,
    /// How many crowds there are of each kind.
    pub crowds: SortedMap<String, usize>,
}

/// Who draws random numbers, so that a line which may not cannot do so through a `define`.
#[derive(Default)]
pub struct Draws {
    pub drawing: SortedSet<DefineId>,
    /// Callee, then caller.
    pub calls: Vec<(DefineId, DefineId)>,
    pub from_steady_lines: Vec<(DefineId, Span, &'static str)>,
}

/// A well-formed declaration, and the text that it is in.
#[derive(Clone)]
pub struct Declaration {
    pub node: Node,
    pub file: FileId,
}

pub struct Compiler {
    pub program: Compiled,
    pub checked: Checked,
    /// None for a built-in, and for what is not compiled yet or has a mistake.
    pub bound: Table<SymbolId, Option<Bound>>,
    declarations: Vec<Declaration>,
    /// The text of the declaration at hand.
    pub file: FileId,
    pub kinds: Drafts,
    pub draws: Draws,
    /// Every word of the declarations that did not parse. Such a word may be a name that was meant
    /// to be declared, so not knowing it is no mistake of its own.
    pub forgiven: BTreeSet<String>,
    /// Whether the map could not be read, so that no place can be checked against it.
    pub map_is_broken: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Compiler {
    pub fn new(files: Files) -> Self {
        let mut checked = check(&files);
        let (declarations, lacks_file) =
            (std::mem::take(&mut checked.trees.declarations), checked.trees.lacks_file);
        let mut compiler = Self {
            program: blank_program(files),
            diagnostics: std::mem::take(&mut checked.trees.mistakes),
            bound: (0..checked.symbol_count()).map(|_| None).collect(),
            checked,
            declarations: Vec::new(),
            file: FileId::SCENARIO,
            kinds: Drafts::default(),
            draws: Draws::default(),
            forgiven: BTreeSet::new(),
            map_is_broken: lacks_file,
        };
        // The library comes first, so that its ids are the same in every scenario.
        declarations.into_iter().for_each(|(file, node)| compiler.gather(file, node));
        compiler
    }

    fn gather(&mut self, file: FileId, node: Node) {
        match node.kind() {
            Syntax::Broken => {
                for token in node.descendants_with_tokens().filter_map(|part| part.into_token()) {
                    self.map_is_broken |= token.kind() == Syntax::MapRows;
                    self.forgiven.insert(fold(token.text()));
                }
                self.map_is_broken |= node.child(Syntax::Map).is_some();
            }
            Syntax::Title | Syntax::Seed | Syntax::Test if file != FileId::SCENARIO => {}
            _ => self.declarations.push(Declaration { node, file }),
        }
    }

    pub fn finish(self) -> Result<Compiled, Vec<Diagnostic>> {
        let Self { program, mut diagnostics, .. } = self;
        let failed = diagnostics.iter().any(|found| found.severity() == Severity::Error);
        diagnostics.retain(|found| found.code() != Consequence);
        diagnostics.order_by_key(|found| found.span);
        diagnostics.dedup();
        let diagnostics = diagnostics.into_iter().map(|it| it.located(&program.files)).collect();
        if failed { Err(diagnostics) } else { Ok(Compiled { warnings: diagnostics, ..program }) }
    }

    /// Runs `pass` on each declaration of one of the kinds, and reports what it finds.
    pub fn each(
        &mut self,
        kinds: &[Syntax],
        mut pass: impl FnMut(&mut Self, &Node) -> Attempt<()>,
    ) {
        for index in 0..self.declarations.len() {
            let Declaration { node, file } = self.declarations[index].clone();
            if kinds.contains(&node.kind()) {
                self.file = file;
                let result = pass(self, &node);
                self.check(result);
            }
        }
    }

    pub fn check<T>(&mut self, result: Attempt<T>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = |found: &Diagnostic| found.severity() == Severity::Error;
        let is_first_error = || is_error(&diagnostic) && !self.diagnostics.iter().any(is_error);
        if !self.has_said_enough() || is_first_error() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_said_enough(&self) -> bool {
        self.diagnostics.len() >= limits::DIAGNOSTICS
    }

    pub fn span(&self, node: &Node) -> Span {
        Span::new(self.file, node.text_range().into())
    }

    pub fn error(
        &self,
        code: DiagnosticCode,
        node: &Node,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, self.span(node), message)
    }

    /// An error that only follows from another, and so is not shown.
    pub fn already_reported(&self) -> Diagnostic {
        Diagnostic::error(Consequence, Span::default(), "")
    }

    /// A part of a node, which the grammar has made sure of.
    pub fn present(&self, node: &Node, part: Option<Node>) -> Attempt<Node> {
        part.ok_or_else(|| self.error(Grammar, node, "this is incomplete"))
    }

    pub fn first(&self, node: &Node) -> Attempt<Node> {
        self.present(node, node.first_child())
    }

    pub fn last(&self, node: &Node) -> Attempt<Node> {
        self.present(node, node.last_child())
    }

    /// What follows `word`.
    pub fn part(&self, node: &Node, word: &str) -> Attempt<Node> {
        node.after(word).ok_or_else(|| self.error(Grammar, node, format!("this needs `{word} …`")))
    }
}

fn blank_program(files: Files) -> Compiled {
    Compiled {
        files,
        warnings: Vec::new(),
        title: "Untitled".into(),
        seed: 1,
        clock: None,
        grid: Arc::new(Grid::open(32, 20)),
        rooms: Default::default(),
        daylight: Vec::new(),
        has_searches: false,
        statuses: Default::default(),
        effects: Default::default(),
        is_modified: Default::default(),
        has_meanwhile: false,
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
        in_view: Default::default(),
    }
}
