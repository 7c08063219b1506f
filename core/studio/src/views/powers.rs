//! An entity's effects, wants and raffle.

use super::odds::{self, ManoeuvreView};
use glassmind::effects::deriving::{prospects, worth};
use glassmind::effects::pressure::{Matcher, Party};
use glassmind::effects::wants::Want;
use glassmind::effects::weighing::{Contribution, Scales};
use glassmind::effects::wishes;
use glassmind::eval::Reader;
use glassmind::stats::Bearer;
use glassmind::tactics::judging::Mood;
use glassmind::tactics::raffle::{Entry, Raffle};
use glassmind_lang::base::words::{number, signed};
use glassmind_lang::base::{EntityId, Sorting, Span, Text, time};
use glassmind_lang::program::{Attribute, EffectId, Modifier, Stat, Timing};
use glassmind_lang::wording::english::English;
use serde::{Deserialize, Serialize};

/// Core wants → effects → derived wants → actions. Each link is from an index in one list to an
/// index in another, and says whether it serves or works against.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WantsView {
    /// The core wants that some effect bears on, then the derived ones.
    pub wants: Vec<WantView>,
    pub effects: Vec<EffectView>,
    pub actions: Vec<ActionView>,
    pub manoeuvre: ManoeuvreView,
    pub last_draw: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WantView {
    /// What follows "it wants".
    pub wish: String,
    pub sentence: String,
    pub is_core: bool,
    pub is_met: bool,
    pub is_aversion: bool,
    /// The effects that it comes from.
    pub because: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EffectView {
    pub name: Text,
    pub sentence: String,
    pub span: Span,
    /// Such as `its horn` or `the shrine`.
    pub from: Option<String>,
    /// Whether it is the entity's own, and so can be taken away.
    pub is_own: bool,
    pub is_active: bool,
    pub is_action: bool,
    pub worth: f64,
    pub bears_on: Vec<(usize, bool)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActionView {
    pub name: Text,
    pub span: Span,
    pub ability: String,
    pub cost: f64,
    pub tickets: f64,
    /// Its chance in a draw at the start of a second.
    pub odds: f64,
    pub reasons: Vec<(f64, String)>,
    /// From those tickets to its stake: each an amount, and what that is.
    pub steps: Vec<(String, String)>,
    pub left_out: Option<String>,
    pub was_drawn: bool,
    pub bears_on: Vec<(usize, bool)>,
}

pub fn wants(reader: Reader, me: EntityId) -> WantsView {
    let (raffle, prospects) = (Raffle::of(reader, me, Mood::default()), prospects(reader, me));
    let Raffle { wants, entries, .. } = &raffle;
    let (english, entity) = (English(reader.program), reader.entity(me));
    let scales = Scales::new(Matcher { reader, me }, wants);
    let weights: Vec<_> =
        prospects.iter().map(|prospect| scales.worth_of_prospect(prospect)).collect();
    let reasons = || {
        weights
            .iter()
            .chain(entries.iter().map(|entry| &entry.ability.weight))
            .flat_map(|weight| &weight.0)
    };
    let shown: Vec<_> = (0..wants.len())
        .filter(|&index| {
            wants[index].derived.is_some() || reasons().any(|reason| reason.want == index)
        })
        .collect();
    let links = |reasons: &[Contribution]| {
        reasons
            .iter()
            .filter_map(|reason| Some((shown.binary_search(&reason.want).ok()?, reason.fit > 0.0)))
            .collect()
    };

    let want = |want: &Want| {
        let derived = want.derived.as_ref();
        let sources = derived.into_iter().flat_map(|derived| &derived.because);
        WantView {
            wish: wishes::wish(english, want),
            sentence: wishes::want(english, want),
            is_core: derived.is_none(),
            is_met: derived.is_some_and(|derived| derived.is_met),
            is_aversion: derived.is_some_and(|derived| derived.is_aversion),
            because: sources
                .filter_map(|&effect| {
                    prospects.iter().position(|prospect| prospect.effect == effect)
                })
                .collect(),
        }
    };
    let effects = prospects.iter().zip(&weights).map(|(prospect, weight)| {
        let declared = &reader.program.effects[prospect.effect];
        let is_there = |place| reader.sheet().atom_holds(&place, entity, None);
        EffectView {
            name: declared.name.clone(),
            sentence: match prospect.casting.me {
                Party::Class(owner) => format!(
                    "{}'s own effect: {}",
                    reader.program.kinds[owner.kind].name,
                    english.effect(&declared.rule)
                ),
                _ => english.effect(&declared.rule),
            },
            span: declared.span,
            from: prospect
                .place
                .map(|place| english.place(place))
                .or_else(|| bearer(reader, me, prospect.effect)),
            is_own: prospect.place.is_none() && entity.powers.effects.contains(&prospect.effect),
            is_active: prospect
                .place
                .map_or_else(|| reader.sheet().is_active(entity, prospect.effect, None), is_there),
            is_action: matches!(declared.rule.timing, Timing::For(_)),
            worth: worth(scales, prospect),
            bears_on: links(&weight.0),
        }
    });
    let action = |entry: &Entry| {
        let (ability, declared) = (&entry.ability, &reader.program.effects[entry.ability.effect]);
        let reason = |it: &Contribution| (it.tickets, explain(english, &wants[it.want], it));
        ActionView {
            name: declared.name.clone(),
            ability: english.ability(&declared.rule),
            span: declared.span,
            cost: ability.cost,
            tickets: ability.tickets,
            odds: if entry.stake() > 0.0 { entry.stake() / raffle.total() } else { 0.0 },
            reasons: ability.weight.0.iter().map(reason).collect(),
            steps: odds::steps(reader, &raffle, entry),
            left_out: odds::why_left_out(reader, me, entry),
            was_drawn: entity.powers.last_draw.is_some_and(|draw| draw.effect == ability.effect),
            bears_on: links(&ability.weight.0),
        }
    };
    let last_draw = entity.powers.last_draw.map(|draw| {
        let (name, ago) = (
            &reader.program.effects[draw.effect].name,
            time::duration(reader.state.clock.saturating_sub(draw.when)),
        );
        format!("It drew `{name}` {ago} ago, at odds of {:.0}%.", draw.percent())
    });
    WantsView {
        wants: shown.iter().map(|&index| want(&wants[index])).collect(),
        effects: effects.collect(),
        actions: entries.iter().map(action).collect(),
        manoeuvre: odds::manoeuvre(reader, &raffle),
        last_draw,
    }
}

fn explain(english: English, want: &Want, reason: &Contribution) -> String {
    let mut text = format!(
        "{} wanting {}",
        if reason.fit > 0.0 { "serves" } else { "works against" },
        wishes::wish(english, want)
    );
    for (applies, remark) in [
        (reason.tickets == 0.0, ", which is met"),
        (reason.fit.abs() < 1.0, ", in part"),
        (reason.chance < 1.0, ", by chance"),
    ] {
        text += if applies { remark } else { "" };
    }
    text
}

fn bearer(reader: Reader, me: EntityId, effect: EffectId) -> Option<String> {
    let (_, bearer) = reader.sheet().effects(reader.entity(me)).find(|(own, _)| *own == effect)?;
    match bearer {
        Bearer::Own => reader
            .kind(me)
            .parts
            .iter()
            .find(|part| part.1.contains(&effect))
            .map(|part| format!("its {}", part.0)),
        Bearer::Item(item) => Some(format!("carrying {}", reader.entity(item).name)),
        Bearer::Status(status) => {
            Some(format!("being {}", reader.program.statuses[status].name.replace('_', " ")))
        }
        Bearer::Room(room) => Some(format!("the {}", reader.program.rooms[room].name)),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatView {
    pub name: String,
    pub base: f64,
    /// Such as `× 5`, each with its effect's name, in the order in which they apply.
    pub modifiers: Vec<(String, Text)>,
    pub value: f64,
}

/// The stats that matter in a fight, the designer's own, and any other that is modified.
pub fn stat_sheet(reader: Reader, id: EntityId) -> Vec<StatView> {
    let (sheet, entity) = (reader.sheet(), reader.entity(id));
    let vars = reader.kind(id).vars.iter().map(|&var| Attribute::Var(var));
    let view = |attribute: Attribute| {
        let mut modifiers: Vec<_> = sheet.modifiers(entity, attribute).collect();
        modifiers.order_by_key(|(_, modifier)| modifier.is_factor);
        let is_always_shown = match attribute {
            Attribute::Stat(stat) => {
                [Stat::Hp, Stat::Damage, Stat::Ap, Stat::Speed].contains(&stat)
            }
            Attribute::Var(_) => reader.program.is_good(attribute).is_some(),
        };
        (is_always_shown || !modifiers.is_empty()).then_some(StatView {
            name: reader.program.attribute_name(attribute).into(),
            base: sheet.base(entity, attribute)?,
            modifiers: modifiers
                .into_iter()
                .map(|(effect, modifier)| {
                    (operation(modifier), reader.program.effects[effect].name.clone())
                })
                .collect(),
            value: sheet.value(entity, attribute)?,
        })
    };
    Stat::ALL.into_iter().map(Attribute::Stat).chain(vars).filter_map(view).collect()
}

fn operation(modifier: Modifier) -> String {
    match (modifier.is_factor, modifier.is_loss) {
        (false, _) => signed(modifier.applied_to(0.0)),
        (true, is_loss) => {
            format!("{}{}", if is_loss { '÷' } else { '×' }, number(modifier.amount))
        }
    }
}
