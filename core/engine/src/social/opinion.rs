//! Like and trust. An opinion is never stored whole: it is the sum of its terms at each read, so
//! the ledger that explains it is the same code that decides it.

use super::culture::{about, cultures, passes};
use super::factions;
use crate::eval::{Eval, Reader, Stage};
use crate::memory;
use crate::world::{Change, Feeling, Happening, Holder, Record, Role, Subject};
use glassmind_lang::base::{EntityId, Span, Text, time};
use glassmind_lang::program::Type;
use glassmind_lang::program::{Culture, FactionId, Value};

pub const LIMIT: f64 = 10.0;
const USUAL_FADING: f64 = 1.0 / (14.0 * time::DAY);
/// What sharing a hobby adds to liking.
const FELLOW_HOBBYIST: f64 = 1.0;
/// How many causes a record keeps, for the ledger.
const CHANGES_KEPT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// An `impression` line of its own or of a faction.
    Impression {
        from: Option<FactionId>,
        span: Span,
    },
    Hobby(FactionId),
    /// One holder's record of one subject. That of an enemy faction counts against.
    Record {
        holder: Holder,
        subject: Subject,
        is_enemys: bool,
    },
}

pub fn opinion(reader: Reader, feeling: Feeling, holder: Holder, subject: Subject) -> Eval<f64> {
    let mut sum = 0.0;
    terms(reader, feeling, holder, subject, |_, amount| sum += amount.unwrap_or(0.0))?;
    Ok(sum.clamp(-LIMIT, LIMIT))
}

/// Gives each term with its amount, which is none for an impression whose condition fails.
pub fn terms(
    reader: Reader,
    feeling: Feeling,
    holder: Holder,
    subject: Subject,
    mut add: impl FnMut(Term, Option<f64>),
) -> Eval<()> {
    if let (Feeling::Like, Subject::Entity(other)) = (feeling, subject) {
        impressions(reader, holder, other, &mut add)?;
    }
    let mut record = |holder, subject, is_enemys| {
        let amount = recorded(reader, feeling, holder, subject);
        add(
            Term::Record { holder, subject, is_enemys },
            Some(if is_enemys { 0.0 - amount } else { amount }),
        );
    };
    record(holder, subject, false);
    let own: Vec<_> = match holder {
        Holder::Entity(judge) => {
            factions::allegiances(reader, judge)
                .for_each(|faction| record(Holder::Faction(faction), subject, false));
            if let Subject::Entity(other) = subject {
                factions::known_allegiances(reader, judge, other)
                    .for_each(|faction| record(holder, Subject::Faction(faction), false));
            }
            factions::allegiances(reader, judge).collect()
        }
        Holder::Faction(faction) => vec![faction],
        Holder::Public => Vec::new(),
    };
    factions::foes(reader, own.into_iter())
        .into_iter()
        .for_each(|foe| record(Holder::Faction(foe), subject, true));
    Ok(())
}

fn impressions(
    reader: Reader,
    holder: Holder,
    other: EntityId,
    add: &mut impl FnMut(Term, Option<f64>),
) -> Eval<()> {
    let (me, sources): (_, Vec<(Option<FactionId>, &Culture)>) = match holder {
        Holder::Entity(judge) => (Some(judge), cultures(reader, judge).collect()),
        Holder::Faction(faction) => {
            (None, vec![(Some(faction), &reader.program.factions[faction].culture)])
        }
        Holder::Public => return Ok(()),
    };
    for (from, culture) in sources {
        for line in &culture.impressions {
            let amount = if passes(reader, &line.when, me, other)? {
                about(reader, &line.amount, me, Some(other))?
            } else {
                None
            };
            add(
                Term::Impression { from, span: line.span },
                match amount {
                    Some(Value::Number(amount)) => Some(amount),
                    Some(other) => {
                        return Err(reader.wrong_type(&line.amount, Type::Number, &other));
                    }
                    None => None,
                },
            );
        }
        let is_shared_hobby = |faction: &FactionId| {
            reader.program.factions[*faction].is_hobby
                && reader.entity(other).factions.contains(faction)
        };
        from.filter(is_shared_hobby)
            .into_iter()
            .for_each(|hobby| add(Term::Hobby(hobby), Some(FELLOW_HOBBYIST)));
    }
    Ok(())
}

pub fn record<'a>(
    reader: Reader<'a>,
    feeling: Feeling,
    holder: Holder,
    subject: Subject,
) -> Option<&'a Record> {
    Some(&memory::dossier(reader, holder, subject)?.records[feeling as usize])
}

/// A record as it has faded to by now.
pub fn recorded(reader: Reader, feeling: Feeling, holder: Holder, subject: Subject) -> f64 {
    let Some(record) = record(reader, feeling, holder, subject) else { return 0.0 };
    let fading = match holder {
        Holder::Entity(id) => reader.kind(id).culture.fading,
        Holder::Faction(id) => reader.program.factions[id].culture.fading,
        Holder::Public => None,
    };
    let faded = fading.unwrap_or(USUAL_FADING) * time::seconds(reader.state.age(record.at));
    (record.value.abs() - faded).max(0.0).copysign(record.value) + 0.0
}

/// Moves an opinion, and spreads the change through the factions of both sides.
pub fn change(
    stage: &mut Stage,
    feeling: Feeling,
    holder: Holder,
    subject: Subject,
    amount: f64,
    why: &Text,
) {
    if amount == 0.0 {
        return;
    }
    add(stage, feeling, holder, subject, amount, why.clone());
    let (reader, Holder::Entity(judge)) = (stage.reader(), holder) else { return };
    let share = |faction| amount / factions::size(reader, faction);
    let passed_on = factions::allegiances(reader, judge)
        .map(|faction| (Holder::Faction(faction), subject, share(faction), judge));
    let mut spread: Vec<_> = passed_on.collect();
    if let Subject::Entity(other) = subject {
        spread.extend(
            factions::known_allegiances(reader, judge, other)
                .map(|faction| (holder, Subject::Faction(faction), share(faction), other)),
        );
    }
    for (holder, subject, amount, through) in spread {
        let why = format!("{why} (through {})", stage.entity(through).name).into();
        add(stage, feeling, holder, subject, amount, why);
    }
    stage.emit(judge, Happening::Felt { feeling, about: subject, amount, why: why.clone() });
}

fn add(
    stage: &mut Stage,
    feeling: Feeling,
    holder: Holder,
    subject: Subject,
    amount: f64,
    why: Text,
) {
    let (before, now) = (recorded(stage.reader(), feeling, holder, subject), stage.state.now());
    let Some(dossier) = memory::open(stage, holder, subject) else { return };
    let record = &mut dossier.records[feeling as usize];
    // The bound only keeps the sum of any number of changes finite.
    (record.value, record.at) = ((before + amount).clamp(-1e9, 1e9), now);
    record.changes.push(Change { amount: amount.clamp(-1e9, 1e9), why, when: now });
    record.changes.drain(..record.changes.len().saturating_sub(CHANGES_KEPT));
}

/// Whether all that is left about a stranger is an opinion that has faded to nothing.
pub(crate) fn is_spent(reader: Reader, holder: Holder, subject: Subject) -> bool {
    matches!(subject, Subject::Entity(id) if reader.entity(id).role == Role::Extra)
        && memory::dossier(reader, holder, subject).is_some_and(|dossier| {
            let was_felt = dossier.records.iter().any(|record| !record.changes.is_empty());
            was_felt
                && dossier.facts.is_empty()
                && dossier.side.is_none()
                && dossier.told.is_empty()
                && dossier.stirred.is_empty()
        })
        && Feeling::ALL.into_iter().all(|feeling| recorded(reader, feeling, holder, subject) == 0.0)
}
