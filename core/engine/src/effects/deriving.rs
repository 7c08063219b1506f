//! Works out the core wants, and those that follow from effects.

use super::pressure::{Aspect, Casting, HEALTH, Matcher, Party, Pressure, need};
use super::wants::{Derived, Prospect, Want};
use super::weighing::Scales;
use crate::eval::Reader;
use crate::stats::Bearer;
use glassmind_lang::base::EntityId;
use glassmind_lang::program::*;

pub fn wants(reader: Reader, me: EntityId) -> Vec<Want> {
    let (mut wants, prospects) = (core_wants(reader, me), prospects(reader, me));
    let (core, matcher) = (wants.len(), Matcher { reader, me });
    // Each round follows the chain of wants one link further.
    for _ in 0..=prospects.len() {
        let mut next = Vec::new();
        for prospect in &prospects {
            let worth = worth(Scales::new(matcher, &wants), prospect);
            if worth != 0.0 {
                derive(reader, me, prospect, worth > 0.0)
                    .filter(|want| !is_a_death_wish(matcher, &wants[..core], want))
                    .for_each(|want| add(&mut next, want));
            }
        }
        if wants[core..] == next {
            break;
        }
        wants.truncate(core);
        wants.append(&mut next);
    }
    wants
}

/// Above 0 if an effect is wanted, and below if it is avoided. Nobody has to use an action, so one
/// is worth having at hand for its good side alone.
pub fn worth(scales: Scales, prospect: &Prospect) -> f64 {
    let mut weight = scales.worth_of_prospect(prospect);
    if matches!(scales.matcher.reader.program.effects[prospect.effect].rule.timing, Timing::For(_))
    {
        weight.0.retain(|reason| reason.tickets > 0.0);
    }
    weight.total()
}

/// No effect is reason enough to want wounds on its own side, or health on the other.
fn is_a_death_wish(matcher: Matcher, core: &[Want], want: &Want) -> bool {
    want.pressure.aspect == HEALTH
        && core.iter().any(|core| matcher.fit(want.pressure, core.pressure) < 0.0)
}

fn core_wants(reader: Reader, me: EntityId) -> Vec<Want> {
    let want = |of, aspect, rises| Want { pressure: Pressure { of, aspect, rises }, derived: None };
    let vars = reader.kind(me).vars.iter().map(|&var| Attribute::Var(var));
    let stats = Stat::ALL.into_iter().map(Attribute::Stat).chain(vars);
    let levels = stats.filter_map(|stat| {
        Some(want(Party::Me, Aspect::Level(stat), reader.program.is_good(stat)?))
    });
    let others = [
        want(Party::Enemies, HEALTH, false),
        want(Party::Allies, HEALTH, true),
        want(Party::Me, Aspect::Holding(None), true),
    ];
    let mut wants = Vec::with_capacity(2 * Stat::ALL.len());
    wants.extend(levels.chain(others));
    wants
}

pub fn prospects<'a>(reader: Reader<'a>, me: EntityId) -> Vec<Prospect<'a>> {
    let rule = |effect: EffectId| &reader.program.effects[effect].rule;
    let prospect = |effect, place| Prospect {
        effect,
        casting: Casting::own(rule(effect).timing),
        outputs: &rule(effect).outputs,
        place,
    };
    let at = |check| Some(Atom { who: Who::Me, check, passes: true });
    let mut found: Vec<Prospect> = Vec::new();
    for (effect, bearer) in reader.sheet().effects(reader.entity(me)) {
        if !matches!(bearer, Bearer::Room(_)) && found.iter().all(|other| other.effect != effect) {
            found.push(prospect(effect, None));
        }
    }
    for (id, room) in reader.program.rooms.entries() {
        found.extend(room.effects.iter().map(|&effect| prospect(effect, at(Check::In(id)))));
    }
    for kind in reader.program.kinds.iter().filter(|kind| kind.root == Root::Furniture) {
        let Some(&class) = kind.lineage.last() else { continue };
        let landmark = Class { kind: class, status: None };
        for &effect in kind.effects.iter().filter(|&&effect| rule(effect).timing == Timing::Static)
        {
            let place = reach_of(reader, me, rule(effect))
                .and_then(|cells| at(Check::Within(cells, Who::Any(landmark))));
            if place.is_some()
                && found.iter().all(|other| (other.effect, other.place) != (effect, place))
            {
                found.push(Prospect {
                    casting: Casting { me: Party::Class(landmark), source: Party::Unknown },
                    ..prospect(effect, place)
                });
            }
        }
    }
    found
}

/// How near an entity must come to the owner of an effect to set it off, if nearness does.
pub(crate) fn reach_of(reader: Reader, me: EntityId, rule: &Rule) -> Option<f64> {
    let could_be_me = |who| matches!(who, Who::Any(class) | Who::Closest(class) if reader.kind(me).is(class.kind));
    rule.when.as_ref()?.atoms().into_iter().find_map(|(atom, helps)| match (atom.who, atom.check) {
        (Who::Me, Check::Within(cells, other)) | (other, Check::Within(cells, Who::Me))
            if helps && atom.passes && could_be_me(other) =>
        {
            Some(cells)
        }
        _ => None,
    })
}

/// The predicate of a wanted effect is wanted, and that of a harmful one is avoided.
fn derive(
    reader: Reader,
    me: EntityId,
    prospect: &Prospect,
    is_wanted: bool,
) -> impl Iterator<Item = Want> {
    let (rule, because) = (&reader.program.effects[prospect.effect].rule, vec![prospect.effect]);
    let mut atoms = prospect.place.map(|place| (place, true)).into_iter().collect::<Vec<_>>();
    if prospect.casting.me == Party::Me {
        atoms.extend(rule.when.iter().flat_map(Predicate::atoms));
    }
    let want = |need: Pressure, atom: Option<Atom>, should_hold: bool| {
        let holds =
            atom.is_some_and(|atom| reader.sheet().atom_holds(&atom, reader.entity(me), None));
        let derived = Derived {
            atom,
            should_hold,
            is_aversion: !is_wanted,
            is_met: holds == should_hold,
            because: because.clone(),
        };
        Want {
            pressure: Pressure { rises: need.rises == should_hold, ..need },
            derived: Some(derived),
        }
    };
    let mut wants: Vec<_> = atoms
        .into_iter()
        .filter_map(|(atom, helps)| Some(want(need(atom)?, Some(atom), helps == is_wanted)))
        .collect();
    match rule.timing {
        Timing::On(Trigger::Hurt, Some(with)) if !is_wanted => {
            wants.push(want(
                Pressure { of: Party::Me, aspect: Aspect::HurtWith(with), rises: true },
                None,
                false,
            ));
        }
        Timing::On(Trigger::Become, Some(status)) => {
            let atom = Atom { who: Who::Me, check: Check::Is(status), passes: true };
            wants.extend(need(atom).map(|need| want(need, Some(atom), is_wanted)));
        }
        _ => {}
    }
    wants.into_iter()
}

/// Two effects that need the same thing make one want.
fn add(wants: &mut Vec<Want>, want: Want) {
    let atom = |want: &Want| want.derived.as_ref().map(|derived| derived.atom);
    let twin = wants
        .iter_mut()
        .find(|other| other.pressure == want.pressure && atom(other) == atom(&want));
    match (twin.and_then(|twin| twin.derived.as_mut()), &want.derived) {
        (Some(twin), Some(derived)) => twin.because.extend(&derived.because),
        _ => wants.push(want),
    }
}
