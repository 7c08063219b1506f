//! Expressions, with every name resolved.

use super::builtins::Function;
use super::{DefineId, GlobalId, NamedId, Property, Value, VarId};
use crate::base::{Span, Text};

/// Where a local variable is kept in its frame.
pub type Slot = usize;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(Value),
    Local(Slot),
    /// The variable of a query, by how many others lie between it and this.
    Item(usize),
    Global(GlobalId),
    Named(NamedId),
    /// `self`
    Me,
    Running,
    SubGoal,
    List(Vec<Expr>),
    /// Pieces of text and the values inserted between them.
    Text(Vec<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// `if … then … else …`
    Choice(Box<[Expr; 3]>),
    Field(Box<Expr>, Field),
    Function(Box<Invocation<Function>>),
    Define(Box<Invocation<DefineId>>),
    Comprehension(Box<Query>),
    Best(Box<Query>),
}

/// What a comprehension or a `best` goes through, and what it asks of each item.
#[derive(Clone, Debug)]
pub struct Query {
    /// All of it, for an explanation to quote.
    pub source: Text,
    pub items: Expr,
    /// The `if`, split at each `and`, so that an explanation can say which part failed.
    pub tests: Vec<Quoted>,
    /// The new item, or the score.
    pub value: Quoted,
}

#[derive(Clone, Debug)]
pub struct Quoted {
    pub expr: Expr,
    pub source: Text,
}

impl Expr {
    #[inline]
    pub fn constant(&self) -> Option<&Value> {
        if let ExprKind::Constant(value) = &self.kind { Some(value) } else { None }
    }
}

/// `receiver.target(args)`
#[derive(Clone, Debug)]
pub struct Invocation<T> {
    pub target: T,
    /// None stands for `self`.
    pub receiver: Option<Expr>,
    pub args: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Is,
    In,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// `(x, y)`
    Point,
    /// `list[i]`
    Index,
}

impl Operator {
    /// Those that are written between their two sides.
    pub const INFIX: [(&str, Self); 16] = [
        ("or", Self::Or),
        ("and", Self::And),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
        ("is", Self::Is),
        ("in", Self::In),
        ("..", Self::Range),
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("%", Self::Remainder),
    ];
    pub const COMPARISONS: std::ops::Range<usize> = 2..8;

    pub fn gives_condition(self) -> bool {
        self as usize <= Self::In as usize
    }

    pub fn compares(self) -> bool {
        Self::COMPARISONS.contains(&(self as usize))
    }

    pub fn symbol(self) -> &'static str {
        Self::INFIX.iter().find(|infix| infix.1 == self).map_or("", |infix| infix.0)
    }
}

/// What `x.name` may mean. An entity's own variable hides the built-in property.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Text,
    pub var: Option<VarId>,
    pub property: Option<Property>,
}

/// What an assignment writes: a variable, or an item of the list in one.
#[derive(Clone, Debug)]
pub struct Target {
    pub variable: Variable,
    pub indices: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum Variable {
    Local(Slot),
    Global(GlobalId),
    Field(Expr, Field),
    /// `recall(x, key)`
    Fact(Box<Invocation<Function>>),
}

/// `define name(params) = body`
#[derive(Debug)]
pub struct Define {
    pub name: Text,
    pub body: Expr,
    /// Whether a game may supply its value, in place of the body's.
    pub is_external: bool,
}
