//! The names that stand for a value without being declared.

use super::{ExprKind, Type, Value};
use crate::map::Content;

pub struct Constant {
    pub name: &'static str,
    pub meaning: ExprKind,
    pub gives: Type,
    pub doc: &'static str,
}

const fn row(name: &'static str, meaning: ExprKind, gives: Type, doc: &'static str) -> Constant {
    Constant { name, meaning, gives, doc }
}

const fn fixed(name: &'static str, value: Value, gives: Type, doc: &'static str) -> Constant {
    row(name, ExprKind::Constant(value), gives, doc)
}

pub static CONSTANTS: &[Constant] = &[
    row("self", ExprKind::Me, Type::Entity, "The entity that this code runs for."),
    fixed("true", Value::Bool(true), Type::Condition, "A condition that holds."),
    fixed("false", Value::Bool(false), Type::Condition, "A condition that does not hold."),
    fixed("none", Value::None, Type::Any, "No value: nobody, nowhere or nothing."),
    fixed("east", Value::Number(0.0), Type::Heading, "The heading 0."),
    fixed("north", Value::Number(90.0), Type::Heading, "The heading 90."),
    fixed("west", Value::Number(180.0), Type::Heading, "The heading 180."),
    fixed("south", Value::Number(270.0), Type::Heading, "The heading 270."),
    fixed("empty", Value::Content(Content::Empty), Type::Content, "The content of a floor cell."),
    fixed(
        "passable",
        Value::Content(Content::Passable),
        Type::Content,
        "The content of water or a bush.",
    ),
    fixed(
        "solid",
        Value::Content(Content::Solid),
        Type::Content,
        "The content of a wall, a low block or a cell that something blocks.",
    ),
    row(
        "running",
        ExprKind::Running,
        Type::Condition,
        "True in the stack that spent the last tick.",
    ),
    row("sub_goal", ExprKind::SubGoal, Type::Condition, "True in a goal that was started by `do`."),
];
