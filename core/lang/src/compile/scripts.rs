//! Shared variables, functions, commands and tests.

use super::compiler::{Attempt, Compiler};
use super::names::text;
use super::writer::Writer;
use crate::base::DiagnosticCode::*;
use crate::base::{Id, limits};
use crate::program::*;
use crate::syntax::{Node, NodeExt, ParamNode, Syntax, lines_of};

pub fn compile(c: &mut Compiler) {
    c.each(&[Syntax::Var], global);
    let mut ids = (0..).map(DefineId::new);
    c.each(&[Syntax::Define], |c, node| ids.next().map_or(Ok(()), |id| define(c, id, node)));
    c.each(&[Syntax::Command], command);
    c.each(&[Syntax::Test], test);
}

fn global(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let (name, value) = (text(&c.first(node)?), c.last(node)?);
    let fingerprint = value.fingerprint();
    let value = Writer::new(c).expr(&value)?;
    c.program.globals.push(Global { name, initial: Initial { value, fingerprint } });
    Ok(())
}

fn define(c: &mut Compiler, id: DefineId, node: &Node) -> Attempt<()> {
    let (name, body) = (text(&c.first(node)?), c.last(node)?);
    let is_external = node.has("external");
    if let Some(param) = ParamNode::all_of(node).next().filter(|_| is_external) {
        let hint = format!("a game sets it for each entity, so read another's as `x.{name}()`");
        c.report(
            c.error(WrongCount, &param.node, "an external value has no parameters").with_hint(hint),
        );
    }
    let mut writer = Writer { define: Some(id), ..Writer::new(c) };
    writer.params(node);
    let body = writer.expr(&body)?;
    c.program.defines.push(Define { name, body, is_external });
    Ok(())
}

fn command(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let param = |param: ParamNode| {
        Ok((text(&c.first(&param.node)?), param.kind.map(|kind| c.kind(&kind)).transpose()?))
    };
    let (name, params) =
        (text(&c.first(node)?), ParamNode::all_of(node).map(param).collect::<Attempt<_>>()?);
    let mut writer = Writer::new(c);
    let when = writer.optional(node, "when");
    let when = when.map_err(|error| error.or_hint(Some("this decides whether the command is offered, before it has arguments; test those with `if`".into())))?;
    writer.params(node);
    let script = writer.script(lines_of(node));
    c.program.commands.push(Command { name, params, when, script });
    Ok(())
}

fn test(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let name = c.text(&c.first(node)?)?;
    let mut seeds = Vec::new();
    for range in
        lines_of(node).filter(|line| line.kind() == Syntax::Seeds).flat_map(|line| line.children())
    {
        let (first, last) = match range.after("..") {
            Some(last) => (c.first(&range)?, last),
            None => (range.clone(), range.clone()),
        };
        let first = c.whole(&first, 0, limits::LARGEST_SEED)?;
        let last = c.whole(&last, first, limits::LARGEST_SEED)?;
        if seeds.len() as u64 + (last - first) >= limits::TEST_SEEDS {
            return Err(c.error(
                OverLimit,
                &range,
                format!("a test may have at most {} seeds", limits::TEST_SEEDS),
            ));
        }
        seeds.extend(first..=last);
    }
    let script = Writer::new(c).script(lines_of(node).filter(|line| line.kind() != Syntax::Seeds));
    let span = c.span(&c.first(node)?);
    c.program.tests.push(Test { name, span, seeds, script });
    Ok(())
}

impl Writer<'_> {
    fn script(mut self, lines: impl Iterator<Item = Node>) -> Script {
        self.statements(lines);
        Script { ops: self.code.ops, slots: self.locals.len() }
    }

    pub fn trial(&mut self, line: &Node) -> Attempt<Trial> {
        Ok(match line.kind() {
            Syntax::Restart => Trial::Restart,
            Syntax::Allow => Trial::AllowErrors,
            Syntax::Run => Trial::Run(self.expr(&self.c.first(line)?)?),
            Syntax::Skip => Trial::Skip(self.expr(&self.c.first(line)?)?),
            Syntax::ExpectWay => Trial::Way(Box::new(WayTrial {
                is_wanted: !line.has("no"),
                until: self.expr(&self.c.first(line)?)?,
                avoid: self.optional(line, "avoiding")?,
                within: self.expr(&line.after("within").map_or_else(|| self.c.last(line), Ok)?)?,
                effort: self.optional(line, "effort")?,
            })),
            _ => {
                let condition = self.expr(&self.c.first(line)?)?;
                let within = self.optional(line, "within")?.map(Expectation::Within);
                let lasting = self.optional(line, "for")?.map(Expectation::For);
                Trial::Expect(condition, within.or(lasting).unwrap_or(Expectation::Now))
            }
        })
    }
}
