//! Statements, compiled to a flat list so that one number says where a goal has got to.

use std::ops::RangeInclusive;

use super::builtins::Procedure;
use super::{CommandId, Expr, Invocation, KindId, Slot, Target};
use crate::base::words::counted;
use crate::base::{Span, Text};

#[derive(Debug)]
pub struct Op {
    pub kind: OpKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum OpKind {
    Jump(usize),
    /// A jump that is a statement of its own.
    Break(usize),
    JumpUnless(Expr, usize),
    /// Keeps what `for` goes through in one slot, and how far it has got in the next.
    BeginFor(Expr, Slot),
    NextFor {
        items: Slot,
        item: Slot,
        end: usize,
    },
    /// Takes no time. Its result, if it has one, may be kept.
    Instant(Instant, Option<Target>),
    /// Needs the goal that runs it.
    Step(Step),
    /// Needs the test that runs it.
    Trial(Trial),
}

#[derive(Debug)]
pub enum Instant {
    Evaluate(Expr),
    Procedure(Invocation<Procedure>),
    Command(Invocation<CommandId>),
    Pursue { call: Call, priority: Option<Expr>, instead: bool },
    Drop(Expr),
    Say { text: Expr, to: Option<Expr>, with: Option<Expr> },
    Note(Expr),
    Noise { what: Expr, at: Option<Expr>, range: Expr },
    Spawn(Placing),
    Place(Placing),
    Remove(Expr),
    Tell(Expr, Vec<Op>),
}

#[derive(Debug)]
pub struct Placing {
    pub what: Expr,
    pub at: Expr,
    pub facing: Option<Expr>,
}

#[derive(Debug)]
pub enum Step {
    Do(Box<Do>),
    Wait(Expr),
    Sleep(Expr),
    Go(Transition),
}

#[derive(Debug)]
pub struct Do {
    pub call: Call,
    pub priority: Option<Expr>,
    /// `for D` or `within D`
    pub limit: Option<Expr>,
    /// Whether running out of time is a failure.
    pub must_finish: bool,
    pub into: Option<Target>,
    /// Where success goes on, if an `else` block follows this op.
    pub past_else: Option<usize>,
}

#[derive(Debug)]
pub enum Transition {
    Goto { state: usize, args: Vec<Expr>, after: Option<Expr> },
    Repeat { after: Option<Expr> },
    Finish(Option<Expr>),
    Fail(Option<Expr>),
}

#[derive(Debug)]
pub enum Trial {
    Run(Expr),
    Skip(Expr),
    Restart,
    AllowErrors,
    Expect(Expr, Expectation),
    Way(Box<WayTrial>),
}

/// `expect [no] way to …`
#[derive(Debug)]
pub struct WayTrial {
    pub is_wanted: bool,
    pub until: Expr,
    pub avoid: Option<Expr>,
    pub within: Expr,
    pub effort: Option<Expr>,
}

#[derive(Debug)]
pub enum Expectation {
    Now,
    Within(Expr),
    For(Expr),
}

/// `goal(args)`. The callee is a constant unless a variable names it.
#[derive(Debug)]
pub struct Call {
    pub callee: Expr,
    pub args: Vec<Expr>,
    pub span: Span,
}

/// Code with variables of its own, the first of which are its parameters.
#[derive(Debug, Default)]
pub struct Script {
    pub ops: Vec<Op>,
    pub slots: usize,
}

/// A verb for the player.
#[derive(Debug)]
pub struct Command {
    pub name: Text,
    /// Each parameter's name, and the kind of entity it takes if it is not a point.
    pub params: Vec<(Text, Option<KindId>)>,
    pub when: Option<Expr>,
    pub script: Script,
}

#[derive(Debug)]
pub struct Test {
    pub name: Text,
    /// Of its name.
    pub span: Span,
    /// Empty for the scenario's own seed.
    pub seeds: Vec<u64>,
    pub script: Script,
}

/// What is wrong with giving `name` this many arguments, if anything.
pub fn wrong_count(name: &str, arity: &RangeInclusive<usize>, given: usize) -> Option<String> {
    (!arity.contains(&given)).then(|| {
        let least = if arity.start() == arity.end() {
            String::new()
        } else {
            format!("{} to ", arity.start())
        };
        format!("`{name}` takes {least}{}, not {given}", counted(*arity.end(), "argument"))
    })
}
