//! Aims an effect at actual targets, by the same measure that gave it its tickets.

use super::pressure::Party;
use super::weighing::Scales;
use crate::base::{Dice, EntityId};
use crate::eval::Reader;
use crate::program::{Output, Root, Stat, Who};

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
    found.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
    found.truncate(most);
    found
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
        Ok(Plan { worth: if is_needless { 0.0 } else { weight.total() }, strokes: vec![stroke] })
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
