//! An expression typed by the user, and worked out against a running world.

use std::cell::RefCell;
use std::sync::Arc;

use glassmind::eval::{Reader, Scope};
use glassmind::{Program, World};
use glassmind_lang::base::{Diagnostic, DiagnosticCode, EntityId, Severity};
use glassmind_lang::compile::compile;
use glassmind_lang::map::Area;
use glassmind_lang::program::{Compiled, Expr, ExprKind, Operator, Value};
use glassmind_lang::syntax::{self, Node, NodeExt, Syntax};

use super::HeatMap;

#[derive(Clone, Debug)]
pub struct Probe {
    pub text: String,
    /// Whether it may be an expression of a place.
    is_watch: bool,
    /// If it is read inside a goal, the variables of that goal which it names.
    pub variables: Option<Vec<String>>,
    /// The program that it was last compiled against, and what came of that.
    compiled: RefCell<Option<(Program, Extended)>>,
}

/// What a watch may call the place that it is of, unless the scenario has that name.
const PLACE_NAMES: [&str; 2] = ["place", "here"];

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
        Self {
            text: text.trim().into(),
            is_watch: false,
            variables: None,
            compiled: RefCell::default(),
        }
    }

    /// One that may also name a `place`. It is then read where `self` stands, and can be mapped.
    pub fn watch(text: &str) -> Self {
        Self { is_watch: true, ..Self::new(text) }
    }

    pub fn in_goal(text: &str, variables: Vec<String>) -> Self {
        Self { variables: Some(variables), ..Self::new(text) }
    }

    pub fn is_of_place(&self, world: &World) -> bool {
        self.program(world).is_ok_and(|program| of_place(&program).is_some())
    }

    /// Its value at each cell of an area, or as many as can be afforded.
    pub fn map(&self, world: &World, me: Option<EntityId>, area: Area) -> Option<HeatMap> {
        let program = self.program(world).ok()?;
        let reader = Reader { program: &program, ..world.reader() };
        Some(HeatMap::of(reader, of_place(&program)?, me, area))
    }

    /// Says what is wrong with it in this world, if that shows without working it out.
    pub fn check(&self, world: &World) -> Result<(), ProbeMistake> {
        self.program(world).map(|_| ())
    }

    pub fn read(&self, world: &World, me: Option<EntityId>) -> Result<Value, String> {
        self.read_through(world.reader(), world, me)
    }

    /// Reads one that has `variables`, with their values as the scope's locals.
    pub fn read_in_goal(&self, world: &World, scope: &Scope) -> Option<Value> {
        let program = self.program(world).ok()?;
        let define = program.defines.iter().find(|define| &*define.name == "__input")?;
        Reader { program: &program, ..world.reader().aside() }.eval(&define.body, scope).ok()
    }

    /// Reads a state other than the world's own, which runs the same text.
    pub(super) fn read_through(
        &self,
        reader: Reader,
        world: &World,
        me: Option<EntityId>,
    ) -> Result<Value, String> {
        let program = self.program(world)?;
        let reader = Reader { program: &program, ..reader.aside() };
        let value = match (of_place(&program), me) {
            (Some(_), None) => return Err("nobody is selected".into()),
            (Some(expr), Some(id)) => {
                let locals = &[reader.entity(id).position.into()];
                reader.eval(expr, &Scope { locals, ..Scope::of(id) })
            }
            (None, _) => {
                let expr = &sides(&program).ok_or("expected a value")?[0];
                reader.eval(expr, &Scope { me, ..Scope::default() })
            }
        };
        value.map_err(|fault| fault.to_string())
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
        if let Some(names) = &self.variables {
            let define = format!("define __input({}) = ({}\n)", names.join(", "), self.text);
            let nones = "none, ".repeat(names.len());
            let call = format!("__input({}) == none", nones.trim_end_matches(", "));
            return with_condition(program, &define, &call);
        }
        let mut extended = with_condition(program, "", &format!("({}\n) == none", self.text));
        for name in PLACE_NAMES.iter().filter(|_| self.is_watch) {
            let is_it = |node: Node| node.kind() == Syntax::Name && node.key() == *name;
            if extended.is_err() && alone.root.descendants().any(is_it) {
                let condition = format!("[({}\n) for {name} in []] != none", self.text);
                extended = with_condition(program, "", &condition);
            }
        }
        extended
    }
}

fn with_condition(program: &Compiled, define: &str, condition: &str) -> Extended {
    let text =
        format!("{}\n{define}\ncommand __watched when {condition} {{ }}", program.project().text());
    let compiled = compile(&program.project().with_text(&text), &program.library().text);
    compiled.map(Arc::new).map_err(|found| {
        let error = found.into_iter().find(|found| found.severity() == Severity::Error);
        error.map_or(ProbeMistake::NotOneExpression, |error| ProbeMistake::Diagnosed(error.into()))
    })
}

fn sides(program: &Compiled) -> Option<&[Expr; 2]> {
    let when = program.commands.last()?.when.as_ref()?;
    if let ExprKind::Binary(_, sides) = &when.kind { Some(sides) } else { None }
}

/// An expression of a place is the item of a comprehension that `!=` compares.
fn of_place(program: &Compiled) -> Option<&Expr> {
    let when = program.commands.last()?.when.as_ref()?;
    match (&when.kind, &sides(program)?[0].kind) {
        (ExprKind::Binary(Operator::Unequal, _), ExprKind::Comprehension(query)) => {
            Some(&query.value.expr)
        }
        _ => None,
    }
}
