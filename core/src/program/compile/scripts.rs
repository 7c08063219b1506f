//! Shared variables, functions, commands and tests.

use super::names::text;
use super::scope::{Context, Scope, param_nodes};
use super::setting::LARGEST_SEED;
use super::{Checked, Compiler, lines};
use crate::base::{Id, limits};
use crate::program::builtins::Type;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

pub fn compile(c: &mut Compiler) {
    c.each(&[Syntax::Var], global);
    let mut ids = (0..).map(DefineId::new);
    c.each(&[Syntax::Define], |c, node| ids.next().map_or(Ok(()), |id| define(c, id, node)));
    c.each(&[Syntax::Command], command);
    c.each(&[Syntax::Test], test);
}

fn global(c: &mut Compiler, node: &Node) -> Checked<()> {
    let (name, value) = (text(&c.first(node)?), c.last(node)?);
    let fingerprint = value.fingerprint();
    let value = Scope::new(c, Context::Declaration).expr(&value)?;
    c.program.globals.push(Global { name, initial: Initial { value, fingerprint } });
    Ok(())
}

fn define(c: &mut Compiler, id: DefineId, node: &Node) -> Checked<()> {
    let (name, body) = (text(&c.first(node)?), c.last(node)?);
    let is_external = node.has("external");
    if let Some(param) = param_nodes(node).next().filter(|_| is_external) {
        let hint = format!("a game sets it for each entity, so read another's as `x.{name}()`");
        c.report(c.error(&param, "an external value has no parameters").with_hint(hint));
    }
    let mut scope = Scope::new(c, Context::Define(id));
    scope.params(node);
    let body = scope.expr(&body)?;
    c.program.defines.push(Define { name, body, is_external });
    Ok(())
}

fn command(c: &mut Compiler, node: &Node) -> Checked<()> {
    let param = |param: Node| {
        Ok((text(&c.first(&param)?), param.after(":").map(|kind| c.kind(&kind)).transpose()?))
    };
    let (name, params) =
        (text(&c.first(node)?), param_nodes(node).map(param).collect::<Checked<_>>()?);
    let mut scope = Scope::new(c, Context::Command);
    // Compiled before the parameters are in view: it decides whether the command is offered.
    let when =
        node.after("when").map(|when| scope.steady("when", &when, Scope::condition)).transpose();
    let when = when.map_err(|error| error.or_hint(Some("this decides whether the command is offered, before it has arguments; test those with `if`".into())))?;
    scope.params(node);
    let script = scope.script(lines(node));
    c.program.commands.push(Command { name, params, when, script });
    Ok(())
}

fn test(c: &mut Compiler, node: &Node) -> Checked<()> {
    let name = c.text(&c.first(node)?)?;
    let mut seeds = Vec::new();
    for range in
        lines(node).filter(|line| line.kind() == Syntax::Seeds).flat_map(|line| line.children())
    {
        let (first, last) = match range.after("..") {
            Some(last) => (c.first(&range)?, last),
            None => (range.clone(), range.clone()),
        };
        let first = c.whole(&first, 0, LARGEST_SEED)?;
        let last = c.whole(&last, first, LARGEST_SEED)?;
        if seeds.len() as u64 + (last - first) >= limits::TEST_SEEDS {
            return Err(
                c.error(&range, format!("a test may have at most {} seeds", limits::TEST_SEEDS))
            );
        }
        seeds.extend(first..=last);
    }
    let script = Scope::new(c, Context::Test)
        .script(lines(node).filter(|line| line.kind() != Syntax::Seeds));
    c.program.tests.push(Test { name, seeds, script });
    Ok(())
}

impl Scope<'_> {
    fn script(mut self, lines: impl Iterator<Item = Node>) -> Script {
        self.statements(lines);
        Script { ops: self.code.ops, slots: self.locals.len() }
    }

    pub fn trial(&mut self, line: &Node) -> Checked<Trial> {
        if self.context != Context::Test {
            let error =
                self.c.error(line, format!("`{}` belongs directly in a test", line.operator()));
            return Err(error.or_hint(
                (self.context == Context::Tell).then(|| "move it out of this block".into()),
            ));
        }
        Ok(match line.kind() {
            Syntax::Restart => Trial::Restart,
            Syntax::Run => Trial::Run(self.typed(&self.c.first(line)?, Type::Duration)?),
            Syntax::Skip => Trial::Skip(self.typed(&self.c.first(line)?, Type::Duration)?),
            _ => {
                let condition = self.condition(&self.c.first(line)?)?;
                let within =
                    self.optional(line, "within", Type::Duration)?.map(Expectation::Within);
                let lasting = self.optional(line, "for", Type::Duration)?.map(Expectation::For);
                Trial::Expect(condition, within.or(lasting).unwrap_or(Expectation::Now))
            }
        })
    }
}
