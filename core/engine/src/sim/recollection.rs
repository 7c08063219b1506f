//! Writes or drops a fact from outside, by names and typed text.

use crate::eval::{Eval, Reader, Stage, fault};
use crate::memory;
use crate::world::{Holder, Refusal, Subject};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{Point, limits, time};
use glassmind_lang::program::{List, Value};
use glassmind_lang::syntax::{self, Node, NodeExt, Syntax};

pub fn edit_fact(
    stage: &mut Stage,
    owner: &str,
    about: &str,
    key: &str,
    typed: Option<&str>,
) -> Eval<()> {
    let reader = stage.reader();
    let holder = named(reader, owner).as_ref().and_then(Holder::of);
    let Some(holder) = holder else {
        return fault(Refusal::NoHolder(owner.into()));
    };
    let subject = named(reader, about).as_ref().and_then(Subject::of);
    let Some(subject) = subject else {
        return fault(Refusal::NoSubject(about.into()));
    };
    if key.trim().is_empty() || key.len().max(typed.map_or(0, str::len)) > limits::TEXT_BYTES {
        return fault(Refusal::BadFact);
    }
    match typed {
        Some(typed) => {
            memory::remember(stage, holder, subject, key, typed_value(stage.reader(), typed));
        }
        None => memory::forget_fact(stage, holder, subject, key),
    }
    Ok(())
}

/// What is not a plain value or a name is taken as text, so that nobody needs to type quotes.
pub fn typed_value(reader: Reader, typed: &str) -> Value {
    let parsed = syntax::parse(&format!("var value = {typed}"));
    let is_one_value = parsed.errors.is_empty() && parsed.root.children().count() == 1;
    let node = parsed
        .root
        .first_child()
        .and_then(|declaration| declaration.last_child())
        .filter(|_| is_one_value);
    node.and_then(|node| literal(reader, &node))
        .or_else(|| named(reader, typed))
        .unwrap_or_else(|| typed.trim().into())
}

fn literal(reader: Reader, node: &Node) -> Option<Value> {
    let parts = || node.children().map(|part| literal(reader, &part)).collect::<Option<Vec<_>>>();
    Some(match (node.kind(), &*parts()?) {
        (Syntax::Number, _) => time::parse(&node.to_string())?.into(),
        (Syntax::Unary, &[Value::Number(number)]) if node.has("-") => (0.0 - number).into(),
        (Syntax::Point, &[Value::Number(x), Value::Number(y)]) => Point::new(x, y).into(),
        (Syntax::List, items) => List::new(items.into()).ok()?.into(),
        (Syntax::Text, []) => {
            let characters = node.tokens().find(|token| token.kind() == Syntax::Characters);
            characters
                .map(|token| syntax::unescape(token.text()))
                .unwrap_or_default()
                .as_str()
                .into()
        }
        (Syntax::Name, _) => match &*node.key() {
            "none" => Value::None,
            word @ ("true" | "false") => (word == "true").into(),
            name => named(reader, name)?,
        },
        _ => return None,
    })
}

pub fn named(reader: Reader, name: &str) -> Option<Value> {
    let (program, name) = (reader.program, fold(name.trim()));
    // A kind of the scenario's comes after the library's, and hides it.
    let kinds = program
        .kinds
        .ids()
        .filter(|kind| program.kinds[*kind].lineage.last() == Some(kind))
        .collect::<Vec<_>>();
    let mut declared = (program.factions.ids().map(Value::Faction))
        .chain(program.rooms.ids().map(Value::Room))
        .chain(kinds.into_iter().rev().map(Value::Kind));
    let entity = reader.state.entities.find(&name).map(|entity| entity.id.into());
    entity.or_else(|| declared.find(|value| fold(&reader.describe().plain(value)) == name))
}
