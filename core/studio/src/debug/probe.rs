//! An expression typed by the user, and worked out against a running world.

use std::cell::RefCell;
use std::sync::Arc;

use glassmind::eval::{Reader, Scope};
use glassmind::{Program, World};
use glassmind_lang::base::{Diagnostic, DiagnosticCode, EntityId, Severity};
use glassmind_lang::compile::compile;
use glassmind_lang::program::{Compiled, ExprKind, Value};
use glassmind_lang::syntax;

#[derive(Clone, Debug)]
pub struct Probe {
    pub text: String,
    /// The program that it was last compiled against, and what came of that.
    compiled: RefCell<Option<(Program, Extended)>>,
}

type Extended = Result<Arc<Compiled>, ProbeMistake>;

/// What is wrong with the text of a probe.
#[derive(Clone, Debug, PartialEq)]
pub enum ProbeMistake {
    NotOneExpression,
    Diagnosed(Box<Diagnostic>),
}

impl ProbeMistake {
    /// `user` is what the expression is for, such as "watching".
    pub fn sentence(&self, user: &str) -> String {
        let Self::Diagnosed(error) = self else { return "expected one expression".into() };
        // Other hints speak of lines and goals, which a probe has none of.
        match (error.code(), error.hint()) {
            (DiagnosticCode::RandomDraw, _) => format!("{user} may not draw a random number"),
            (DiagnosticCode::UnknownName, Some(hint)) => format!("{}; {hint}", error.message()),
            _ => error.message().into(),
        }
    }
}

impl From<ProbeMistake> for String {
    fn from(mistake: ProbeMistake) -> Self {
        mistake.sentence("watching")
    }
}

impl Probe {
    pub fn new(text: &str) -> Self {
        Self { text: text.trim().into(), compiled: RefCell::default() }
    }

    /// Says what is wrong with it in this world, if that shows without working it out.
    pub fn check(&self, world: &World) -> Result<(), ProbeMistake> {
        self.program(world).map(|_| ())
    }

    pub fn read(&self, world: &World, me: Option<EntityId>) -> Result<Value, String> {
        self.read_through(world.reader(), world, me)
    }

    /// Reads a state other than the world's own, which runs the same text.
    pub(super) fn read_through(
        &self,
        reader: Reader,
        world: &World,
        me: Option<EntityId>,
    ) -> Result<Value, String> {
        let program = self.program(world)?;
        let when = program.commands.last().and_then(|command| command.when.as_ref());
        let Some(ExprKind::Binary(_, sides)) = when.map(|when| &when.kind) else {
            return Err("expected a value".into());
        };
        let reader = Reader { program: &program, ..reader.aside() };
        reader.eval(&sides[0], &Scope { me, ..Scope::default() }).map_err(|fault| fault.to_string())
    }

    fn program(&self, world: &World) -> Extended {
        let mut compiled = self.compiled.borrow_mut();
        compiled.take_if(|(against, _)| !std::ptr::eq(against.code(), world.program().code()));
        compiled
            .get_or_insert_with(|| (world.program().clone(), self.extend(world.program().code())))
            .1
            .clone()
    }

    /// Compiles the scenario again with one more command at its end, which leaves every id as it
    /// was. The expression is that command's `when`, where it may not draw a random number.
    fn extend(&self, program: &Compiled) -> Extended {
        let alone = syntax::parse(&format!("var watched = {}", self.text));
        if let Some(error) = alone.errors.first() {
            return Err(ProbeMistake::Diagnosed(error.clone().into()));
        } else if alone.root.children().count() != 1 || self.text.ends_with(';') {
            return Err(ProbeMistake::NotOneExpression);
        }
        let text = format!(
            "{}\ncommand __watched when ({}\n) == none {{ }}",
            program.project().text(),
            self.text
        );
        compile(&program.project().with_text(&text), &program.library().text).map(Arc::new).map_err(
            |found| {
                let error = found.into_iter().find(|found| found.severity() == Severity::Error);
                error.map_or(ProbeMistake::NotOneExpression, |error| {
                    ProbeMistake::Diagnosed(error.into())
                })
            },
        )
    }
}
