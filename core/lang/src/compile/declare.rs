//! The first pass gives every declaration its id, so that they may come in any order.

use super::compiler::{Attempt, Bound, Compiler};
use super::names::text;
use super::{effects, kinds, society};
use crate::base::Id;
use crate::map::{Area, Cell};
use crate::program::*;
use crate::syntax::{Node, NodeExt, ParamNode, Syntax};

pub fn all(c: &mut Compiler) {
    c.each(&[Syntax::Room], |c, node| {
        let (name, nowhere) = (c.first(node)?, Cell::new(0, 0));
        let room =
            Room { name: text(&name), area: Area::between(nowhere, nowhere), effects: Vec::new() };
        let id = c.program.rooms.push(room);
        c.bind_value(&name, ExprKind::Constant(Value::Room(id)))
    });
    c.each(&[Syntax::Status], |c, node| {
        for name in node.children_of(Syntax::Name) {
            let id = c.program.statuses.push(Status { name: text(&name), ..Status::default() });
            let result = c.bind_value(&name, ExprKind::Constant(Value::Status(id)));
            c.check(result);
        }
        Ok(())
    });
    c.each(&[Syntax::Kind, Syntax::Entity, Syntax::Crowd], kinds::declare);
    c.each(&[Syntax::Effect], effects::declare);
    c.each(&[Syntax::Faction], society::declare);
    c.each(&[Syntax::Goal], |c, node| {
        let name = c.first(node)?;
        let (span, fingerprint) = (c.span(node), node.fingerprint());
        let id =
            c.program.goals.push(Goal { name: text(&name), span, fingerprint, ..Goal::default() });
        c.bind(&name, Bound::Goal(Callee::Goal(id)))
    });
    number(c, Syntax::Var, |c, name, index, _| {
        c.bind_value(name, ExprKind::Global(Id::new(index)))
    });
    number(c, Syntax::Define, |c, name, index, params| {
        c.bind(name, Bound::Define(Id::new(index), params))
    });
    number(c, Syntax::Command, |c, name, index, params| {
        c.bind(name, Bound::Command(Id::new(index), params))
    });
}

/// Names declarations that a later pass will compile in this same order.
fn number(
    c: &mut Compiler,
    kind: Syntax,
    add: fn(&mut Compiler, &Node, usize, usize) -> Attempt<()>,
) {
    let mut indices = 0..;
    c.each(&[kind], |c, node| {
        let params = ParamNode::all_of(node).count();
        add(c, &c.first(node)?, indices.next().unwrap_or(0), params)
    });
}
