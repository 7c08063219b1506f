//! An expression typed by the user, and worked out against a running world.

use std::cell::RefCell;
use std::sync::Arc;

use crate::api::World;
use crate::base::{EntityId, Severity};
use crate::eval::{Reader, Scope};
use crate::program::{ExprKind, Program, Value, compile};
use crate::syntax;

#[derive(Clone, Debug)]
pub struct Probe {
    pub text: String,
    /// The program that it was last compiled against, and what came of that.
    compiled: RefCell<Option<(Arc<Program>, Compiled)>>,
}

type Compiled = Result<Arc<Program>, String>;

impl Probe {
    pub fn new(text: &str) -> Self {
        Self { text: text.trim().into(), compiled: RefCell::default() }
    }

    /// Says what is wrong with it in this world, if that shows without working it out.
    pub fn check(&self, world: &World) -> Result<(), String> {
        self.program(world).map(|_| ())
    }

    pub fn read(&self, world: &World, me: Option<EntityId>) -> Result<Value, String> {
        let program = self.program(world)?;
        let when = program.commands.last().and_then(|command| command.when.as_ref());
        let Some(ExprKind::Binary(_, sides)) = when.map(|when| &when.kind) else {
            return Err("expected a value".into());
        };
        let reader = Reader { program: &program, ..world.read() };
        reader.eval(&sides[0], &Scope { me, ..Scope::default() }).map_err(|fault| fault.message)
    }

    fn program(&self, world: &World) -> Compiled {
        let mut compiled = self.compiled.borrow_mut();
        compiled.take_if(|(against, _)| !Arc::ptr_eq(against, &world.program.0));
        compiled
            .get_or_insert_with(|| (world.program.0.clone(), self.extend(&world.program.0)))
            .1
            .clone()
    }

    /// Compiles the scenario again with one more command at its end, which leaves every id as it
    /// was. The expression is that command's `when`, where it may not draw a random number.
    fn extend(&self, program: &Program) -> Compiled {
        let alone = syntax::parse(&format!("var watched = {}", self.text));
        if let Some(error) = alone.errors.first() {
            return Err(error.message().into());
        } else if alone.root.children().count() != 1 || self.text.ends_with(';') {
            return Err("expected one expression".into());
        }
        let text = format!(
            "{}\ncommand __watched when ({}\n) == none {{ }}",
            program.scenario.text, self.text
        );
        compile(&text, &program.library.text).map(Arc::new).map_err(|found| {
            let error = found.iter().find(|found| found.severity() == Severity::Error);
            let told = |error: &crate::base::Diagnostic| match error
                .hint()
                .filter(|hint| hint.starts_with("did you"))
            {
                Some(hint) => format!("{}; {hint}", error.message()),
                None => error.message().replace("a `when` line", "watching"),
            };
            error.map(told).unwrap_or_default()
        })
    }
}
