//! Factions, and the social lines of any body.

use std::sync::Arc;

use super::names::{Callable, text};
use super::scope::{Context, Scope};
use super::{Checked, Compiler, lines};
use crate::base::{Id, Text};
use crate::program::builtins::Type;
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax};

pub fn declare(c: &mut Compiler, node: &Node) -> Checked<()> {
    let name = c.first(node)?;
    let title = name.to_string().replace('_', " ").into();
    let id = c.program.factions.push(Faction { name: text(&name), title, ..Faction::default() });
    c.add_value(&name, ExprKind::Constant(Value::Faction(id)))
}

pub fn compile(c: &mut Compiler) {
    let mut ids = (0..).map(FactionId::new);
    c.each(&[Syntax::Faction], |c, node| {
        let Some(id) = ids.next() else { return Ok(()) };
        let mut faction = std::mem::take(&mut c.program.factions[id]);
        for line in lines(node) {
            let result = faction_line(c, &mut faction, &line);
            c.check(result);
        }
        c.program.factions[id] = faction;
        Ok(())
    });
    join_shared_memories(c);
}

fn faction_line(c: &mut Compiler, faction: &mut Faction, line: &Node) -> Checked<()> {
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
                Some(line.children().map(|name| insider(c, &name)).collect::<Checked<_>>()?);
        }
        _ if culture_line(c, &mut faction.culture, line)? => {}
        _ => {
            let hint = "a faction has `size`, `name`, `enemy of`, `hidden`, `secret`, `hobby`, `impression`, \
                        `fades`, `judges`, `knows`, `factoid`, `story`, `stirred by` and `plays`";
            return Err(c.error(line, "a faction has no such line").with_hint(hint));
        }
    }
    Ok(())
}

fn insider(c: &Compiler, name: &Node) -> Checked<Insider> {
    c.resolve(name, "creature, kind or faction", |meaning| match *meaning {
        ExprKind::Named(named) => Some(Insider::Named(named)),
        ExprKind::Constant(Value::Kind(kind)) => Some(Insider::Kind(kind)),
        ExprKind::Constant(Value::Faction(faction)) => Some(Insider::Faction(faction)),
        _ => None,
    })
}

/// Says whether the line is a social one.
pub fn body_line(c: &mut Compiler, kind: &mut Kind, line: &Node) -> Checked<bool> {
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
            return Err(c.error(line, format!("`{}` belongs in a faction", line.operator())));
        }
        _ => {
            kind.has_hearing |= line.kind() == Syntax::Lore;
            return culture_line(c, &mut kind.culture, line);
        }
    }
    Ok(true)
}

fn culture_line(c: &mut Compiler, culture: &mut Culture, line: &Node) -> Checked<bool> {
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

fn about_other(c: &mut Compiler) -> Scope<'_> {
    let mut scope = Scope::new(c, Context::Body);
    scope.declare("other");
    scope
}

fn gate(scope: &mut Scope, word: &'static str, line: &Node) -> Checked<Option<Expr>> {
    line.after("when").map(|when| scope.steady(word, &when, Scope::condition)).transpose()
}

fn impression(c: &mut Compiler, line: &Node) -> Checked<Impression> {
    let (span, amount, mut scope) = (c.span(line), c.first(line)?, about_other(c));
    let amount =
        scope.steady("impression", &amount, |scope, node| scope.typed(node, Type::Number))?;
    Ok(Impression { amount, when: gate(&mut scope, "impression", line)?, span })
}

fn topic(c: &mut Compiler, node: &Node) -> Checked<Text> {
    if node.kind() == Syntax::Name { Ok(text(node)) } else { c.text(node) }
}

fn lore(c: &mut Compiler, line: &Node) -> Checked<Lore> {
    let (topic, condition, mut scope) =
        (topic(c, &c.first(line)?)?, line.after("when"), about_other(c));
    let texts = line.children().skip(1).filter(|child| Some(child) != condition.as_ref());
    let lines =
        texts.map(|text| scope.steady("knows", &text, Scope::expr)).collect::<Checked<_>>()?;
    Ok(Lore { topic, lines, when: gate(&mut scope, "when", line)? })
}

fn judgement(c: &mut Compiler, line: &Node) -> Checked<(Conduct, Judgement)> {
    let name = c.first(line)?;
    let conduct =
        Conduct::ALL.into_iter().find(|conduct| conduct.name() == name.key()).ok_or_else(|| {
            let hint = "the deeds are `gift`, `theft`, `harm` and `killing`";
            c.unknown(&name, "deed", Conduct::ALL.map(Conduct::name).into_iter())
                .or_hint(Some(hint.into()))
        })?;
    let mut part = |word, usual| line.after(word).map_or(Ok(usual), |amount| c.number(&amount));
    let Judgement { like, trust } = conduct.usual_judgement();
    Ok((conduct, Judgement { like: part("like", like)?, trust: part("trust", trust)? }))
}

fn script(c: &Compiler, name: &Node) -> Checked<GoalId> {
    match c.callable(name) {
        Some(Callable::Goal(Callee::Goal(goal))) if c.program.goals[goal].is_conversation => {
            Ok(goal)
        }
        Some(_) => Err(c.error(name, format!("`{name}` is not a conversation"))),
        None => Err(c
            .not_a_goal(name)
            .or_hint(Some(format!("declare it with `conversation {name}(a, b) {{ … }}`")))),
    }
}

/// Points every body that shares a memory at the one entity that keeps it, that entity included.
fn join_shared_memories(c: &mut Compiler) {
    let Program { kinds, named, .. } = &mut c.program;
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
    fn factions(&self, line: &Node) -> Checked<Vec<FactionId>> {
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
