//! Aims an effect at actual targets, by the same measure that gave it its tickets.

use super::pressure::Party;
use super::wants::{Want, wants};
use super::weighing::{DERIVED_WEIGHT, Scales};
use crate::base::{Dice, EntityId, Sorting};
use crate::eval::Reader;
use crate::map::Cell;
use crate::program::{Check, Output, Root, Stat, Who};

/// Of the entities that `any KIND` could mean, the closest so many are weighed.
const MOST_CANDIDATES: usize = 12;

/// One plain output, aimed.
#[derive(Clone, Debug)]
pub struct Stroke {
    pub output: Output,
    pub on: EntityId,
    pub other: Option<EntityId>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub strokes: Vec<Stroke>,
    /// With these very targets. For a gamble, it is the mean.
    pub worth: f64,
}

/// Why an effect cannot be aimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    Unsensed(Who),
    OutOfReach(EntityId),
    NothingToDrop,
}

#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub scales: Scales<'a>,
    pub source: Option<EntityId>,
    /// Without them, a gamble is only weighed, and not thrown.
    pub dice: Option<&'a Dice>,
}

/// Whom `who` could mean to `me`, closest first. Furniture and the source need not be sensed, and a
/// thing without eyes feels what is within its `vision_range`.
pub fn candidates(
    reader: Reader,
    me: EntityId,
    who: Who,
    source: Option<EntityId>,
) -> Vec<EntityId> {
    let (owner, sheet) = (reader.entity(me), reader.sheet());
    let (class, most) = match who {
        Who::Me => return vec![me],
        Who::Source => {
            return source
                .filter(|&source| reader.entity(source).is_present())
                .into_iter()
                .collect();
        }
        Who::Any(class) => (class, MOST_CANDIDATES),
        Who::Closest(class) => (class, 1),
    };
    let distance = |other: EntityId| owner.position.distance(reader.entity(other).position);
    let everyone = reader.state.entities.present().map(|other| other.id);
    let mut found: Vec<_> = if reader.program.kinds[class.kind].root == Root::Furniture {
        everyone.collect()
    } else if reader.kind(me).has_sight {
        owner.in_sight.iter().map(|seen| seen.who).collect()
    } else {
        let range = reader.stat(owner, Stat::VisionRange);
        everyone.filter(|&other| distance(other) <= range).collect()
    };
    found.retain(|&other| other != me && sheet.is_of(reader.entity(other), class));
    found.order_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
    found.truncate(most);
    found
}

/// The wants that it takes to aim some outputs: none, if they leave nothing to choose.
pub fn wants_for(reader: Reader, me: EntityId, outputs: &[Output]) -> Vec<Want> {
    let is_open = |output: &Output| {
        matches!(output, Output::Either(_) | Output::AtRandom(_))
            || matches!(output.parties(), (Who::Any(_), _) | (_, Some(Who::Any(_))))
    };
    if outputs.iter().any(is_open) { wants(reader, me) } else { Vec::new() }
}

impl Aim<'_> {
    /// Every output needs a target.
    pub fn plan(self, outputs: &[Output]) -> Result<Plan, Miss> {
        outputs.iter().try_fold(Plan::default(), |mut whole, output| {
            let part = self.output(output)?;
            whole.strokes.extend(part.strokes);
            whole.worth += part.worth;
            Ok(whole)
        })
    }

    fn output(self, output: &Output) -> Result<Plan, Miss> {
        match output {
            Output::Either(branches) => {
                Ok(best(possible(branches.iter().map(|branch| self.plan(branch)))?))
            }
            Output::AtRandom(branches) => {
                let mut plans = possible(branches.iter().map(|branch| self.plan(branch)))?;
                let worth = plans.iter().map(|plan| plan.worth).sum::<f64>() / plans.len() as f64;
                Ok(Plan {
                    worth,
                    ..plans.swap_remove(self.dice.map_or(0, |dice| dice.below(plans.len())))
                })
            }
            plain => self.plain(plain),
        }
    }

    fn plain(self, output: &Output) -> Result<Plan, Miss> {
        let (reader, me, (on, other)) =
            (self.scales.matcher.reader, self.scales.matcher.me, output.parties());
        let sensed = |who| {
            Some(candidates(reader, me, who, self.source))
                .filter(|found| !found.is_empty())
                .ok_or(Miss::Unsensed(who))
        };
        let others: Vec<_> = other.map_or(Ok(vec![None]), |other| {
            sensed(other).map(|found| found.into_iter().map(Some).collect())
        })?;
        let pairs = sensed(on)?.into_iter().flat_map(|on| {
            others.iter().map(move |&other| Stroke { output: output.clone(), on, other })
        });
        Ok(best(possible(pairs.map(|stroke| self.weigh(stroke)))?))
    }

    fn weigh(self, stroke: Stroke) -> Result<Plan, Miss> {
        let (reader, me) = (self.scales.matcher.reader, self.scales.matcher.me);
        let target = reader.entity(stroke.on);
        let is_needless = match stroke.output {
            Output::Attack(_) if !reader.within_reach(me, stroke.on) => {
                return Err(Miss::OutOfReach(stroke.on));
            }
            Output::Take(_) if !reader.within_arms_length(me, stroke.on) => {
                return Err(Miss::OutOfReach(stroke.on));
            }
            Output::Drop(kind)
                if !target.carried.iter().any(|&item| reader.kind(item).is(kind)) =>
            {
                return Err(Miss::NothingToDrop);
            }
            Output::Heal(..) => target.stats[Stat::Hp] >= target.powers.full_hp,
            Output::Modify(modifier, Some(_)) => {
                target.powers.boons.iter().any(|boon| boon.modifier == modifier)
            }
            Output::Apply(status, ..) => target.has_status(status),
            Output::Clear(status, _) => !target.has_status(status),
            Output::Move { is_away: false, .. } | Output::Teleport(..) => {
                stroke.other.is_some_and(|other| {
                    target.position.distance(reader.entity(other).position)
                        <= super::moving::BESIDE + 0.01
                })
            }
            _ => false,
        };
        let party = |id| if id == me { Party::Me } else { Party::One(id) };
        let weight = self.scales.plain(
            &stroke.output,
            party(stroke.on),
            stroke.other.map_or(Party::Unknown, party),
        );
        let worth = if is_needless {
            0.0
        } else {
            self.scales.worth_now(weight) - self.cost_of_leaving(&stroke)
        };
        Ok(Plan { worth, strokes: vec![stroke] })
    }

    /// Moving itself works against each met want that the spot where it would land does not meet.
    fn cost_of_leaving(self, stroke: &Stroke) -> f64 {
        let (reader, me) = (self.scales.matcher.reader, self.scales.matcher.me);
        let Some(other) = stroke.other.filter(|_| stroke.on == me) else { return 0.0 };
        let (from, to) = (reader.entity(me).position, reader.entity(other).position);
        let gap = from.distance(to) - super::moving::BESIDE;
        let cells = match stroke.output {
            Output::Move { cells, is_away: true, .. } => -cells,
            Output::Move { cells, .. } => cells.min(gap),
            _ => gap,
        };
        let landing = from.offset(from.heading_to(to).unwrap_or_default(), cells);
        let would_be_in = |place| match place {
            Check::In(room) => reader.program.rooms[room].area.contains(Cell::of(landing)),
            Check::Within(cells, who) => candidates(reader, me, who, self.source)
                .iter()
                .any(|&near| landing.distance(reader.entity(near).position) <= cells),
            _ => false,
        };
        let places = self.scales.wants.iter().filter_map(Want::place);
        let lost =
            places.filter(|&(place, is_sought, is_met)| is_met && would_be_in(place) != is_sought);
        DERIVED_WEIGHT * lost.count() as f64
    }
}

/// The plans that can be carried out, or else why the first cannot.
fn possible(tries: impl Iterator<Item = Result<Plan, Miss>>) -> Result<Vec<Plan>, Miss> {
    let (mut plans, mut miss) = (Vec::new(), None);
    for result in tries {
        match result {
            Ok(plan) => plans.push(plan),
            Err(why) => miss = miss.or(Some(why)),
        }
    }
    miss.filter(|_| plans.is_empty()).map_or(Ok(plans), Err)
}

/// Of equals, the first: the closest target, or the branch that is written first.
fn best(plans: Vec<Plan>) -> Plan {
    plans.into_iter().rev().max_by(|a, b| a.worth.total_cmp(&b.worth)).unwrap_or_default()
}
