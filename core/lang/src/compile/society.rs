//! Factions, and the social lines of any body.

use std::sync::Arc;

use super::compiler::{Attempt, Bound, Compiler};
use super::names::text;
use super::writer::Writer;
use crate::base::DiagnosticCode::{Misplaced, WrongSort};
use crate::base::{Id, Text};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax, lines_of};

pub fn declare(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let name = c.first(node)?;
    let title = name.to_string().replace('_', " ").into();
    let id = c.program.factions.push(Faction { name: text(&name), title, ..Faction::default() });
    c.bind_value(&name, ExprKind::Constant(Value::Faction(id)))
}

pub fn compile(c: &mut Compiler) {
    let mut ids = (0..).map(FactionId::new);
    c.each(&[Syntax::Faction], |c, node| {
        let Some(id) = ids.next() else { return Ok(()) };
        let mut faction = std::mem::take(&mut c.program.factions[id]);
        for line in lines_of(node) {
            let result = faction_line(c, &mut faction, &line);
            c.check(result);
        }
        c.program.factions[id] = faction;
        Ok(())
    });
    join_shared_memories(c);
}

fn faction_line(c: &mut Compiler, faction: &mut Faction, line: &Node) -> Attempt<()> {
    let setting =
        line.first_child().filter(|_| line.kind() == Syntax::Setting).map(|name| name.key());
    match (line.kind(), setting.as_deref()) {
        (_, Some("size")) => faction.size = Some(c.positive(&c.last(line)?)?),
        (_, Some("name")) => faction.title = c.text(&c.last(line)?)?,
        (Syntax::Enemies, _) => faction.enemies.extend(c.factions(line)?),
        (Syntax::Trait, _) if line.has("hidden") => faction.is_hidden = true,
        (Syntax::Trait, _) if line.has("hobby") => faction.is_hobby = true,
        // Every faction's memory is.
        (Syntax::Trait, _) if line.has("persistent") => {}
        (Syntax::Secret, _) => {
            faction.known_to =
                Some(line.children().map(|name| insider(c, &name)).collect::<Attempt<_>>()?);
        }
        _ if culture_line(c, &mut faction.culture, line)? => {}
        _ => {
            let hint = "a faction has `size`, `name`, `enemy of`, `hidden`, `secret`, `hobby`, `impression`, \
                        `fades`, `judges`, `knows`, `factoid`, `story`, `stirred by` and `plays`";
            return Err(c.error(Misplaced, line, "a faction has no such line").with_hint(hint));
        }
    }
    Ok(())
}

fn insider(c: &Compiler, name: &Node) -> Attempt<Insider> {
    c.resolve(name, "creature, kind or faction", |meaning| match *meaning {
        ExprKind::Named(named) => Some(Insider::Named(named)),
        ExprKind::Constant(Value::Kind(kind)) => Some(Insider::Kind(kind)),
        ExprKind::Constant(Value::Faction(faction)) => Some(Insider::Faction(faction)),
        _ => None,
    })
}

/// Says whether the line is a social one.
pub fn body_line(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Attempt<bool> {
    match line.kind() {
        Syntax::Member => kind.factions.extend(c.factions(line)?),
        Syntax::Trait if line.has("persistent") => kind.is_persistent = true,
        Syntax::Shares => {
            let named = |meaning: &ExprKind| {
                if let ExprKind::Named(named) = meaning { Some(*named) } else { None }
            };
            kind.shares_memory = Some(c.resolve(&c.first(line)?, "named entity", named)?);
        }
        Syntax::Trait | Syntax::Secret | Syntax::Enemies => {
            return Err(c.error(
                Misplaced,
                line,
                format!("`{}` belongs in a faction", line.operator()),
            ));
        }
        _ => {
            kind.has_hearing |= line.kind() == Syntax::Lore;
            return culture_line(c, &mut kind.culture, line);
        }
    }
    Ok(true)
}

fn culture_line(c: &mut Compiler, culture: &mut Culture, line: &Node) -> Attempt<bool> {
    match line.kind() {
        Syntax::Impression => culture.impressions.push(Arc::new(impression(c, line)?)),
        Syntax::Lore => culture.lore.push(Arc::new(lore(c, line)?)),
        Syntax::Judges => culture.judgements.push(judgement(c, line)?),
        Syntax::Fades => {
            let points = c.number(&c.first(line)?)?.abs();
            culture.fading = Some(points / c.positive(&c.part(line, "per")?)?.max(1e-3));
        }
        Syntax::Passion => culture.passions.push(Passion {
            topic: topic(c, &c.first(line)?)?,
            amount: line.children().nth(1).map_or(Ok(0.0), |amount| c.number(&amount))?,
            reply: line.after("says").map(|reply| c.text(&reply)).transpose()?,
        }),
        Syntax::Plays => line
            .children()
            .try_for_each(|name| script(c, &name).map(|goal| culture.scripts.push(goal)))?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn impression(c: &mut Compiler, line: &Node) -> Attempt<Impression> {
    let (span, amount, mut writer) = (c.span(line), c.first(line)?, Writer::new(c));
    Ok(Impression { amount: writer.expr(&amount)?, when: writer.optional(line, "when")?, span })
}

fn topic(c: &mut Compiler, node: &Node) -> Attempt<Text> {
    if node.kind() == Syntax::Name { Ok(text(node)) } else { c.text(node) }
}

fn lore(c: &mut Compiler, line: &Node) -> Attempt<Lore> {
    let (topic, condition) = (topic(c, &c.first(line)?)?, line.after("when"));
    let texts = line.children().skip(1).filter(|child| Some(child) != condition.as_ref());
    let mut writer = Writer::new(c);
    Ok(Lore {
        topic,
        lines: writer.exprs(&Vec::from_iter(texts))?,
        when: writer.optional(line, "when")?,
    })
}

fn judgement(c: &mut Compiler, line: &Node) -> Attempt<(Conduct, Judgement)> {
    let name = c.first(line)?;
    let conduct =
        Conduct::ALL.into_iter().find(|conduct| conduct.name() == name.key()).ok_or_else(|| {
            let hint = "the deeds are `gift`, `theft`, `harm` and `killing`";
            c.unknown_among(&name, "deed", &Conduct::ALL.map(Conduct::name))
                .or_hint(Some(hint.into()))
        })?;
    let mut part = |word, usual| line.after(word).map_or(Ok(usual), |amount| c.number(&amount));
    let Judgement { like, trust } = conduct.usual_judgement();
    Ok((conduct, Judgement { like: part("like", like)?, trust: part("trust", trust)? }))
}

fn script(c: &Compiler, name: &Node) -> Attempt<GoalId> {
    match c.meaning(name) {
        Some(Bound::Goal(Callee::Goal(goal))) if c.program.goals[goal].is_conversation => Ok(goal),
        Some(_) => Err(c.error(WrongSort, name, format!("`{name}` is not a conversation"))),
        None => Err(c
            .not_a_goal(name)
            .or_hint(Some(format!("declare it with `conversation {name}(a, b) {{ … }}`")))),
    }
}

/// Points every body that shares a memory at the one entity that keeps it, that entity included.
fn join_shared_memories(c: &mut Compiler) {
    let Compiled { kinds, named, .. } = &mut c.program;
    let next = |id: &NamedId| kinds[named[*id].kind].shares_memory;
    let keeper = |first: NamedId| {
        let chain: Vec<_> = std::iter::successors(Some(first), next)
            .take(2 * crate::base::limits::NESTING)
            .collect();
        // A chain that is still going has come round in a ring, whose first member keeps it.
        let ring = chain.get(crate::base::limits::NESTING..).filter(|ring| !ring.is_empty());
        ring.and_then(|ring| ring.iter().min()).or(chain.last()).copied().unwrap_or(first)
    };
    let sharers: Vec<_> =
        kinds.entries().filter_map(|(id, kind)| Some((id, keeper(kind.shares_memory?)))).collect();
    for (id, keeper) in sharers {
        let is_persistent = kinds[id].is_persistent;
        kinds[id].shares_memory = Some(keeper);
        let home = &mut kinds[named[keeper].kind];
        (home.shares_memory, home.is_persistent) =
            (Some(keeper), home.is_persistent || is_persistent);
    }
}

impl Compiler {
    fn factions(&self, line: &Node) -> Attempt<Vec<FactionId>> {
        let select = |meaning: &ExprKind| match meaning {
            ExprKind::Constant(Value::Faction(faction)) => Some(*faction),
            _ => None,
        };
        let faction = |name: Node| {
            self.resolve(&name, "faction", select)
                .map_err(|error| error.or_hint(Some(format!("declare it with `faction {name}`"))))
        };
        line.children().map(faction).collect()
    }
}
