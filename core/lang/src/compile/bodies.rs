//! The lines between the braces of a kind, entity or crowd.

use std::sync::Arc;

use super::compiler::{Attempt, Bound, Compiler};
use super::writer::Writer;
use crate::base::Diagnostic;
use crate::base::DiagnosticCode::*;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax, lines_of};

pub fn compile(c: &mut Compiler) {
    for id in c.kinds.order.clone() {
        let node = c.enter(id);
        if c.kinds.all[id].is_sound {
            let mut kind = inherited(c, id);
            body(c, &mut kind, &node);
            if c.kinds.all[id].parent.is_none() {
                c.each(&[Syntax::Stat], |c, line| setting(c, &mut kind, line));
            }
            for extension in c.extensions(id) {
                c.file = extension.file;
                body(c, &mut kind, &extension.node);
            }
            c.program.kinds[id] = kind;
        }
    }
}

fn body(c: &mut Compiler, kind: &mut Kind, declaration: &Node) {
    for line in lines_of(declaration) {
        let result = body_line(c, kind, &line);
        c.check(result);
    }
}

/// The parent's lines, under this kind's own name and variables.
fn inherited(c: &Compiler, id: KindId) -> Kind {
    let own = c.program.kinds[id].clone();
    match c.kinds.all[id].parent {
        Some(parent) => {
            let Kind { name, key, lineage, vars, .. } = own;
            let is_door = c.program.kinds[parent].is_door || &*key == "root door";
            Kind { name, key, lineage, vars, is_door, ..c.program.kinds[parent].clone() }
        }
        None => Kind { has_sight: own.is_creature(), has_hearing: own.is_creature(), ..own },
    }
}

fn body_line(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    match line.kind() {
        Syntax::Var | Syntax::Setting => setting(c, kind, line)?,
        Syntax::Vision => vision(c, kind, line)?,
        Syntax::Feelers => {
            line.children().try_for_each(|point| c.point(&point).map(|p| kind.feelers.push(p)))?;
        }
        Syntax::Statuses => {
            line.children().try_for_each(|name| c.status(&name).map(|s| kind.statuses.push(s)))?;
        }
        Syntax::Carries => line.children().try_for_each(|name| carries(c, kind, &name))?,
        Syntax::Pursue => starter(c, kind, line)?,
        Syntax::Uses => substitute(c, kind, line)?,
        Syntax::On | Syntax::Every => handler(c, kind, line)?,
        Syntax::Blocks => blocks(c, kind, line)?,
        Syntax::Look => super::looks::look(c, &mut kind.looks, line)?,
        Syntax::Show => super::looks::show(c, &mut kind.looks, line)?,
        _ if super::effects::body_line(c, kind, line)? => {}
        _ if super::society::body_line(c, kind, line)? => {}
        _ => return Err(c.error(Misplaced, line, "this line does not belong here")),
    }
    Ok(())
}

fn setting(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    let name = c.first(line)?;
    let var = c.var(&name).filter(|var| kind.vars.contains(var));
    // A variable of the scenario's own may have this name.
    if name.key() == "muffles" && !line.has("=") && (var.is_none() || line.has("when")) {
        return muffles(c, kind, line);
    }
    let attribute = var.map(Attribute::Var).or(c.stat(&name));
    let attribute = attribute.ok_or_else(|| {
        c.unknown_among(&name, "stat or variable", &["vision", "feelers", "carries", "pursue"])
            .or_hint(Some(match &*name.key() {
                "at" | "facing" => format!("`{name}` goes before the `{{`"),
                _ => format!("declare it with `var {name} = …`"),
            }))
    })?;
    kind.has_hearing |= attribute == Attribute::Stat(Stat::Hearing);
    set(c, kind, attribute, &c.last(line)?)
}

fn set(c: &mut Compiler, kind: &mut Kind, attribute: Attribute, node: &Node) -> Attempt<()> {
    let wanted = if let Attribute::Stat(_) = attribute { Type::Number } else { Type::Any };
    let value = Writer::new(c).typed(node, wanted)?;
    if let (Attribute::Stat(stat), Some(&Value::Number(n))) = (attribute, value.constant())
        && !stat.range().contains(&n)
    {
        return Err(c.error(OutOfRange, node, stat.complaint(n)));
    }
    override_with(kind, attribute, Initial { value, fingerprint: node.fingerprint() });
    Ok(())
}

fn override_with(kind: &mut Kind, attribute: Attribute, initial: Initial) {
    kind.settings.retain(|setting| setting.0 != attribute);
    kind.settings.push((attribute, Arc::new(initial)));
}

fn vision(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    kind.has_sight = true;
    // A cone that is given no height has no limit up or down.
    let value = Expr { kind: ExprKind::Constant(180.0.into()), span: c.span(line) };
    override_with(kind, Attribute::Stat(Stat::VisionHeight), Initial { value, fingerprint: 0 });
    let parts =
        [("vision", Stat::VisionWidth), ("by", Stat::VisionHeight), ("range", Stat::VisionRange)];
    parts.into_iter().try_for_each(|(word, stat)| {
        line.after(word).map_or(Ok(()), |node| set(c, kind, Attribute::Stat(stat), &node))
    })
}

fn carries(c: &mut Compiler, kind: &mut Kind, name: &Node) -> Attempt<()> {
    let (carried, of) = c.resolve(name, "thing or kind", |meaning| match *meaning {
        ExprKind::Constant(Value::Kind(kind)) => Some((Carried::Any(kind), kind)),
        ExprKind::Named(named) => Some((Carried::Named(named), c.program.named[named].kind)),
        _ => None,
    })?;
    if c.kinds.all[of].is_sound && c.program.kinds[of].root != Root::Item {
        return Err(c.error(
            WrongSort,
            name,
            format!("`{name}` is not an item, so it cannot be carried"),
        ));
    } else if kind.root == Root::Item {
        return Err(c.error(Contradiction, name, "an item cannot carry another"));
    } else if matches!(carried, Carried::Named(_)) && !kind.key.starts_with("entity ") {
        let error = c.error(Contradiction, name, format!("only one entity can carry `{name}`"));
        return Err(error.with_hint("name its kind instead, and each gets one of its own"));
    }
    kind.carries.push(carried);
    Ok(())
}

fn only_creatures(c: &Compiler, kind: &Kind, line: &Node) -> Attempt<()> {
    let error = c.error(Misplaced, line, "only a creature has goals");
    let hint = "a thing can act through `on` and `every`";
    if kind.is_creature() { Ok(()) } else { Err(error.with_hint(hint)) }
}

fn starter(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    only_creatures(c, kind, line)?;
    if line.has("instead") {
        return Err(c.error(Misplaced, line, "a starting goal has nothing to be `instead` of"));
    } else if line.has("once") && line.has("while") {
        return Err(c.error(
            Contradiction,
            line,
            "a goal is pursued either `once` or `while` something holds",
        ));
    }
    let mut writer = Writer::new(c);
    kind.starters.push(Arc::new(Starter {
        call: writer.goal_call(line)?,
        priority: writer.optional(line, "priority")?,
        once: line.has("once"),
        during: writer.optional(line, "while")?,
        fingerprint: line.fingerprint(),
    }));
    Ok(())
}

fn substitute(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    only_creatures(c, kind, line)?;
    let (own, original) = (c.first(line)?, c.part(line, "for")?);
    let Some(Bound::Goal(Callee::Goal(goal))) = c.meaning(&own) else {
        return Err(c.not_a_goal(&own));
    };
    let Some(Bound::Goal(callee)) = c.meaning(&original) else {
        return Err(c.not_a_goal(&original));
    };
    let (takes, given) = (c.program.arity(Callee::Goal(goal)), c.program.arity(callee));
    // An overlap is enough, so that a library goal can gain optional parameters.
    if takes.start() > given.end() || takes.end() < given.start() {
        let message = format!("`{own}` must take the same arguments as `{original}`");
        return Err(c.error(WrongCount, &own, message).with_hint(c.usage(callee)));
    }
    kind.substitutes.retain(|substitute| substitute.0 != callee);
    kind.substitutes.push((callee, goal));
    Ok(())
}

fn handler(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    let mut writer = Writer::new(c);
    let handler = writer.handler(line)?;
    let slots = writer.locals.len();
    if handler.trigger.needs_goal() {
        let message = format!("`on {}` belongs in a goal", handler.trigger.name());
        return Err(Diagnostic::error(Misplaced, c.span(&c.first(line)?), message));
    }
    kind.has_sight |= handler.trigger.needs_sight();
    kind.has_hearing |= handler.trigger.needs_hearing();
    kind.handlers.push((Arc::new(handler), slots));
    Ok(())
}

fn blocks(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    if kind.is_creature() {
        return Err(c
            .error(Misplaced, line, "creatures never block")
            .with_hint("make it `furniture`"));
    }
    let always = Expr { kind: ExprKind::Constant(true.into()), span: c.span(line) };
    let rule = if line.has("walking") { &mut kind.blocks_walking } else { &mut kind.blocks_sight };
    *rule = Some(Arc::new(Writer::new(c).optional(line, "when")?.unwrap_or(always)));
    Ok(())
}

fn muffles(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<()> {
    if kind.is_creature() {
        let error = c.error(Misplaced, line, "creatures never muffle");
        return Err(error.with_hint("make it `furniture`"));
    }
    let (amount, span) = (line.children().nth(1).unwrap_or(line.clone()), c.span(line));
    let mut rule = Writer::new(c).typed(&amount, Type::Number)?;
    if matches!(rule.constant(), Some(&Value::Number(cells)) if cells < 0.0) {
        return Err(c.error(OutOfRange, &amount, "`muffles` cannot be negative"));
    }
    if let Some(when) = Writer::new(c).optional(line, "when")? {
        let nothing = Expr { kind: ExprKind::Constant(0.0.into()), span };
        rule = Expr { kind: ExprKind::Choice([when, rule, nothing].into()), span };
    }
    kind.muffles = Some(Arc::new(rule));
    Ok(())
}
