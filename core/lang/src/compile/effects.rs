//! Effects, and the lines that grant them.

use super::compiler::{Attempt, Compiler};
use super::names::text;
use crate::base::DiagnosticCode::*;
use crate::base::{Id, limits};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax, lines_of};

pub fn declare(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let name = c.first(node)?;
    let id = c.program.effects.push(Effect {
        name: text(&name),
        span: c.span(node),
        rule: Rule::default(),
    });
    c.bind_value(&name, ExprKind::Constant(Value::Effect(id)))
}

pub fn compile(c: &mut Compiler) {
    let mut ids = (0..).map(EffectId::new);
    c.each(&[Syntax::Effect], |c, node| {
        let Some(id) = ids.next() else { return Ok(()) };
        c.program.effects[id].rule = rule(c, node)?;
        Ok(())
    });
    let mut rooms = (0..).map(RoomId::new);
    c.each(&[Syntax::Room], |c, node| {
        let Some(room) = rooms.next() else { return Ok(()) };
        c.program.rooms[room].effects = granted(c, node, "a room", &mut None)?;
        Ok(())
    });
    c.each(&[Syntax::Status], |c, node| {
        let mut lasts = Some(None);
        let effects = granted(c, node, "a status", &mut lasts)?;
        for name in node.children_of(Syntax::Name) {
            let status = c.status(&name)?;
            (c.program.statuses[status].effects, c.program.statuses[status].lasts) =
                (effects.clone(), lasts.flatten());
        }
        Ok(())
    });
}

/// Reads the body of a room or status. `lasts` is none where no such line may stand.
fn granted(
    c: &mut Compiler,
    node: &Node,
    owner: &str,
    lasts: &mut Option<Option<f64>>,
) -> Attempt<Vec<EffectId>> {
    let mut effects = Vec::new();
    for line in lines_of(node) {
        let is_lasts = line.kind() == Syntax::Setting && c.first(&line)?.key() == "lasts";
        match lasts {
            _ if line.kind() == Syntax::Has => effects.extend(c.effects(line.children())?),
            None if super::daylight::is_daylight(&line) => {}
            Some(lasts) if is_lasts => *lasts = Some(c.positive(&c.last(&line)?)?),
            _ => {
                return Err(c
                    .error(Misplaced, &line, format!("{owner} has no such line"))
                    .with_hint("`has` grants effects"));
            }
        }
    }
    Ok(effects)
}

/// Says whether the line is about effects.
pub fn body_line(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<bool> {
    let kinds =
        |c: &Compiler| line.children().map(|name| c.kind(&name)).collect::<Attempt<Vec<_>>>();
    let effects = match line.kind() {
        Syntax::Has => c.effects(line.children())?,
        Syntax::Part => {
            let effects = c.effects(line.children().skip(1))?;
            kind.parts.push((text(&c.first(line)?), effects.clone()));
            effects
        }
        Syntax::Stance => {
            let is_hostile = line.has("hostile");
            kind.stances.extend(kinds(c)?.into_iter().map(|toward| (toward, is_hostile)));
            Vec::new()
        }
        _ => return Ok(false),
    };
    for effect in effects {
        kind.effects.extend((!kind.effects.contains(&effect)).then_some(effect));
    }
    if kind.effects.len() > limits::EFFECTS {
        return Err(c.error(
            OverLimit,
            line,
            format!("an entity may have at most {} effects", limits::EFFECTS),
        ));
    }
    Ok(true)
}

fn rule(c: &mut Compiler, node: &Node) -> Attempt<Rule> {
    let timing = node.child(Syntax::Timing).map_or(Ok(Timing::Static), |node| timing(c, &node))?;
    let mut nodes = node.descendants();
    if let Some(source) = nodes.find(|part| {
        part.kind() == Syntax::Who && part.has("source") && !matches!(timing, Timing::On(..))
    }) {
        return Err(c
            .error(Misplaced, &source, "only a triggered effect has a `source`")
            .with_hint("add an event, such as `on hurt,`"));
    } else if node
        .descendants()
        .filter(|part| matches!(part.kind(), Syntax::Atom | Syntax::Output))
        .count()
        > limits::EFFECT_PARTS
    {
        return Err(c.error(
            OverLimit,
            &c.first(node)?,
            format!("an effect may have at most {} conditions and outputs", limits::EFFECT_PARTS),
        ));
    }
    let when = node.after("while").map(|node| predicate(c, &node)).transpose()?;
    Ok(Rule { when, timing, outputs: outputs(c, &c.last(node)?, timing)? })
}

fn timing(c: &mut Compiler, node: &Node) -> Attempt<Timing> {
    let first = c.first(node)?;
    if node.has("for") {
        return Ok(Timing::For(amount(c, &first)?));
    }
    let trigger = c.event(&first).filter(|trigger| trigger.reaches_effects()).ok_or_else(|| {
        let events = Trigger::EVENTS.iter().filter(|event| event.0.reaches_effects());
        let names = Vec::from_iter(events.map(|event| event.1.name)).join(", ");
        c.unknown(&first, "event").or_hint(Some(format!("effects answer: {names}")))
    })?;
    if node.has("with") && trigger != Trigger::Hurt {
        return Err(c.error(Misplaced, node, "only `on hurt` takes a `with`"));
    }
    Ok(Timing::On(trigger, node.children().nth(1).map(|name| c.status(&name)).transpose()?))
}

fn amount(c: &mut Compiler, node: &Node) -> Attempt<f64> {
    let amount = c.number(node)?;
    if (0.0..=1e9).contains(&amount) {
        Ok(amount)
    } else {
        Err(c.error(OutOfRange, node, "this must be from 0 to a billion"))
    }
}

fn predicate(c: &mut Compiler, node: &Node) -> Attempt<Predicate> {
    Ok(match node.kind() {
        Syntax::Group => predicate(c, &c.first(node)?)?,
        Syntax::Unary => Predicate::Not(predicate(c, &c.first(node)?)?.into()),
        Syntax::Binary => {
            let parts = node.children().map(|part| predicate(c, &part)).collect::<Attempt<_>>()?;
            if node.has("and") { Predicate::All(parts) } else { Predicate::Any(parts) }
        }
        _ => {
            let who = node
                .first_child()
                .filter(|first| first.kind() == Syntax::Who)
                .map_or(Ok(Who::Me), |first| who(c, &first))?;
            Predicate::Atom(Atom { who, check: check(c, node)?, passes: !node.has("not") })
        }
    })
}

fn check(c: &mut Compiler, node: &Node) -> Attempt<Check> {
    let last = c.last(node)?;
    Ok(if node.has("within") {
        Check::Within(amount(c, &c.part(node, "within")?)?, who(c, &last)?)
    } else if node.has("in") {
        Check::In(c.room(&last)?)
    } else if node.has("carries") {
        Check::Carries(item(c, &last)?)
    } else if node.has("hand") {
        Check::FreeHand
    } else if let Some(&(_, operator)) =
        Operator::INFIX[Operator::COMPARISONS].iter().find(|(symbol, _)| node.has(symbol))
    {
        Check::Compare(quantity(c, node)?, operator, c.number(&last)?)
    } else {
        c.kind(&last).map(Check::IsKind).or_else(|_| c.status(&last).map(Check::Is))?
    })
}

fn quantity(c: &Compiler, atom: &Node) -> Attempt<Quantity> {
    let name =
        atom.child(Syntax::Name).ok_or_else(|| c.error(Grammar, atom, "this names no stat"))?;
    match (attribute(c, &name), &*name.key(), atom.has("%")) {
        (Err(_), "inventory", false) => Ok(Quantity::Inventory),
        (Err(_), "inventory", true) => Ok(Quantity::InventoryPercent),
        (Ok(Attribute::Stat(Stat::Hp)), _, true) => Ok(Quantity::HealthPercent),
        (Ok(_), _, true) => Err(c.error(
            Contradiction,
            atom,
            "only `hp` and `inventory` can be compared as a share",
        )),
        (attribute, ..) => attribute.map(Quantity::Of),
    }
}

fn attribute(c: &Compiler, name: &Node) -> Attempt<Attribute> {
    c.var(name).map(Attribute::Var).or(c.stat(name)).ok_or_else(|| {
        c.unknown(name, "stat")
            .or_hint(Some(format!("declare it with `stat {name} = 0 good`, or `bad`")))
    })
}

fn who(c: &Compiler, node: &Node) -> Attempt<Who> {
    let Some(kind) = node.first_child() else {
        return Ok(if node.has("self") { Who::Me } else { Who::Source });
    };
    let class = Class {
        kind: c.kind(&kind)?,
        status: node.after("is").map(|name| c.status(&name)).transpose()?,
    };
    Ok(if node.has("any") { Who::Any(class) } else { Who::Closest(class) })
}

fn item(c: &Compiler, name: &Node) -> Attempt<KindId> {
    let kind = c.kind(name)?;
    if c.program.kinds[kind].root == Root::Item {
        Ok(kind)
    } else {
        Err(c
            .error(WrongSort, name, format!("`{name}` cannot be carried"))
            .with_hint("name a kind of `item`"))
    }
}

fn outputs(c: &mut Compiler, node: &Node, timing: Timing) -> Attempt<Vec<Output>> {
    node.children().map(|child| output(c, &child, timing)).collect()
}

fn output(c: &mut Compiler, node: &Node, timing: Timing) -> Attempt<Output> {
    let (first, last, word) = (c.first(node)?, c.last(node)?, node.operator());
    let number = node.children().find(|part| matches!(part.kind(), Syntax::Number | Syntax::Unary));
    let number = number.map_or(Ok(0.0), |number| amount(c, &number))?;
    let lasting = node.after("for").map(|time| c.positive(&time)).transpose()?;
    Ok(match &*word {
        "gain" | "lose" => Output::Modify(modifier(c, node, number, timing)?, lasting),
        "attack" => Output::Attack(who(c, &first)?),
        "harm" => Output::Harm(
            who(c, &first)?,
            number,
            node.after("with").map(|name| c.status(&name)).transpose()?,
        ),
        "heal" => Output::Heal(who(c, &first)?, number),
        "move" => Output::Move {
            who: who(c, &first)?,
            cells: number,
            target: who(c, &last)?,
            is_away: node.has("away"),
        },
        "teleport" => Output::Teleport(who(c, &first)?, who(c, &last)?),
        "apply" => Output::Apply(c.status(&first)?, who(c, &c.part(node, "to")?)?, lasting),
        "clear" => Output::Clear(c.status(&first)?, who(c, &last)?),
        "take" => {
            first.first_child().map(|kind| item(c, &kind)).transpose()?;
            Output::Take(who(c, &first)?)
        }
        "drop" => Output::Drop(item(c, &first)?),
        _ => {
            let branches = node
                .children()
                .map(|branch| outputs(c, &branch, timing))
                .collect::<Attempt<_>>()?;
            if word == "either" { Output::Either(branches) } else { Output::AtRandom(branches) }
        }
    })
}

fn modifier(c: &Compiler, node: &Node, amount: f64, timing: Timing) -> Attempt<Modifier> {
    let modifier = Modifier {
        attribute: attribute(c, &c.first(node)?)?,
        is_loss: node.has("lose"),
        is_factor: node.has("*"),
        amount,
    };
    let is_in_choice = node.ancestors().skip(1).any(|outer| outer.kind() == Syntax::Output);
    if timing == Timing::Static && (is_in_choice || node.has("for")) {
        let error = c.error(
            Misplaced,
            node,
            "in a static effect this simply holds, so it cannot be chosen or timed",
        );
        return Err(error.with_hint("add `on EVENT,` or `for N ap,`"));
    } else if modifier.is_loss && modifier.is_factor && amount == 0.0 {
        return Err(c.error(OutOfRange, node, "this would divide by zero"));
    }
    Ok(modifier)
}

impl Compiler {
    fn effects(&self, names: impl Iterator<Item = Node>) -> Attempt<Vec<EffectId>> {
        let select = |meaning: &ExprKind| match meaning {
            ExprKind::Constant(Value::Effect(effect)) => Some(*effect),
            _ => None,
        };
        names.map(|name| self.resolve(&name, "declared effect", select)).collect()
    }
}
