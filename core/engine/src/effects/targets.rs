//! Aims an effect at actual targets, by the same measure that gave it its tickets.

use super::deriving::wants;
use super::pressure::Party;
use super::wants::Want;
use super::weighing::Scales;
use crate::eval::Reader;
use glassmind_lang::base::{EntityId, Point, Sorting, Ticks};
use glassmind_lang::program::{KindId, Output, Root, Stat, Who};

/// Of the entities that `any KIND` could mean, the closest so many are weighed.
const MOST_CANDIDATES: usize = 12;
/// For a kind of more than a few, it looks first within so many cells.
const FEW: usize = 32;
const FIRST_CIRCLE: f64 = 8.0;
/// How many ways to aim one effect are kept.
const MOST_WAYS: usize = 3;

/// One plain output, aimed.
#[derive(Clone, Copy, Debug)]
pub struct Stroke<O = Output> {
    pub output: O,
    pub on: EntityId,
    pub other: Option<EntityId>,
}

/// One way to aim an effect.
#[derive(Clone, Debug, Default)]
pub struct Aimed {
    pieces: Vec<Piece>,
    /// Its tickets with these very targets. For a gamble, it is the mean.
    pub worth: f64,
    /// Whether it could do anything but hurt a friend, wound its owner or help an enemy.
    pub may_serve: bool,
}

#[derive(Clone, Debug)]
enum Piece {
    Sure(Stroke),
    Gamble(Vec<Aimed>),
}

impl Aimed {
    /// What happens if `throw` picks the branch of each gamble from so many.
    pub fn strokes(&self, throw: &dyn Fn(usize) -> usize) -> Vec<Stroke> {
        let strokes = |piece: &Piece| match piece {
            Piece::Sure(stroke) => vec![stroke.clone()],
            Piece::Gamble(branches) => branches[throw(branches.len())].strokes(throw),
        };
        self.pieces.iter().flat_map(strokes).collect()
    }

    /// Of its widest gamble, or 1.
    pub fn branches(&self) -> usize {
        let width = |piece: &Piece| match piece {
            Piece::Sure(_) => 1,
            Piece::Gamble(all) => all.iter().map(Self::branches).fold(all.len(), usize::max),
        };
        self.pieces.iter().map(width).fold(1, usize::max)
    }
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
}

/// What it sees. A thing without eyes feels what is within its `vision_range`.
pub fn sensed(reader: Reader, me: EntityId) -> Vec<EntityId> {
    let owner = reader.entity(me);
    if reader.kind(me).has_sight {
        return owner.in_sight.iter().map(|seen| seen.who).collect();
    }
    let range = reader.stat(owner, Stat::VisionRange);
    let mut felt = reader.caches.census.around(owner.position, range);
    felt.retain(|&id| owner.position.distance(reader.entity(id).position) <= range);
    felt
}

/// Whom `who` could mean to `me`, closest first. Furniture and the source need not be sensed.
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
    let is_meant = |other| other != me && sheet.is_of(reader.entity(other), class);
    match reader.program.kinds[class.kind].root {
        Root::Furniture => closest_of_kind(reader, class.kind, owner.position, most, &is_meant),
        _ => closest(reader, &sensed(reader, me), owner.position, most, &is_meant),
    }
}

/// The closest so many of a kind that `is_meant` picks, in that order. Where they are common, it
/// looks no further than it must.
pub fn closest_of_kind(
    reader: Reader,
    kind: KindId,
    here: Point,
    most: usize,
    is_meant: &dyn Fn(EntityId) -> bool,
) -> Vec<EntityId> {
    let (census, mut cells) = (&reader.caches.census, FIRST_CIRCLE);
    let everyone = census.of_kind(kind);
    while everyone.len() > FEW
        && let near = census.around(here, cells)
        && 2 * near.len() < everyone.len()
    {
        let is_inside = |id| here.distance(reader.entity(id).position) <= cells && is_meant(id);
        let found = closest(reader, &near, here, most, &is_inside);
        if found.len() == most {
            return found;
        }
        cells *= 2.0;
    }
    closest(reader, everyone, here, most, is_meant)
}

/// Of equals, the oldest comes first.
fn closest(
    reader: Reader,
    ids: &[EntityId],
    here: Point,
    most: usize,
    is_meant: &dyn Fn(EntityId) -> bool,
) -> Vec<EntityId> {
    let mut found: Vec<(f64, EntityId)> = Vec::new();
    for &id in ids {
        let next = (here.distance(reader.entity(id).position), id);
        if found.get(most - 1).is_none_or(|last| next < *last) && is_meant(id) {
            found.truncate(most - 1);
            found.insert(found.partition_point(|it| *it < next), next);
        }
    }
    found.into_iter().map(|it| it.1).collect()
}

/// The wants that it takes to aim some outputs: none, if they leave nothing to choose.
pub(crate) fn wants_for(reader: Reader, me: EntityId, outputs: &[Output]) -> Vec<Want> {
    let is_open = |output: &Output| {
        matches!(output, Output::Either(_) | Output::AtRandom(_))
            || matches!(output.parties(), (Who::Any(_), _) | (_, Some(Who::Any(_))))
    };
    if outputs.iter().any(is_open) { wants(reader, me) } else { Vec::new() }
}

impl Aim<'_> {
    /// The ways with most tickets, in that order. Every output needs a target.
    pub fn ways(self, outputs: &[Output]) -> Result<Vec<Aimed>, Miss> {
        outputs.iter().try_fold(vec![Aimed::default()], |so_far, output| {
            let (parts, mut ways) = (self.output(output)?, Vec::new());
            for way in &so_far {
                ways.extend(parts.iter().map(|part| Aimed {
                    pieces: [&way.pieces[..], &part.pieces].concat(),
                    worth: way.worth + part.worth,
                    may_serve: way.may_serve || part.may_serve,
                }));
            }
            Ok(best(ways))
        })
    }

    fn output(self, output: &Output) -> Result<Vec<Aimed>, Miss> {
        match output {
            Output::Either(branches) => {
                Ok(best(possible(&mut branches.iter().map(|branch| self.ways(branch)))?))
            }
            Output::AtRandom(branches) => {
                let first = |branch: &Vec<_>| self.ways(branch).map(|ways| ways[..1].to_vec());
                let plans = possible(&mut branches.iter().map(first))?;
                let worth = plans.iter().map(|plan| plan.worth).sum::<f64>() / plans.len() as f64;
                let may_serve = plans.iter().any(|plan| plan.may_serve);
                Ok(vec![Aimed { pieces: vec![Piece::Gamble(plans)], worth, may_serve }])
            }
            plain => self.plain(plain),
        }
    }

    fn plain(self, output: &Output) -> Result<Vec<Aimed>, Miss> {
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
        Ok(best(possible(&mut pairs.map(|stroke| Ok(vec![self.weigh(stroke)?])))?))
    }

    fn weigh(self, stroke: Stroke) -> Result<Aimed, Miss> {
        let (reader, me) = (self.scales.matcher.reader, self.scales.matcher.me);
        let target = reader.entity(stroke.on);
        match stroke.output {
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
            _ => {}
        }
        let party = |id| if id == me { Party::Me } else { Party::One(id) };
        let weight = self.scales.plain(
            &stroke.output,
            party(stroke.on),
            stroke.other.map_or(Party::Unknown, party),
        );
        let worth = if is_needless(reader, &stroke, 0) { 0.0 } else { weight.total() };
        let is_plain = stroke.on != me || matches!(stroke.output, Output::Harm(..));
        let may_serve =
            !is_plain || weight.total() >= 0.0 || weight.0.iter().any(|it| it.fit > 0.0);
        Ok(Aimed { worth, may_serve, pieces: vec![Piece::Sure(stroke)] })
    }
}

/// Whether what a stroke would bring about is so already, and will be for more than `ticks`.
pub fn is_needless(reader: Reader, stroke: &Stroke, ticks: Ticks) -> bool {
    let (target, lasts) = (reader.entity(stroke.on), |until| until > reader.state.clock + ticks);
    match stroke.output {
        Output::Heal(..) => target.stats[Stat::Hp] >= target.powers.full_hp,
        Output::Modify(modifier, Some(_)) => {
            target.powers.boons.iter().any(|boon| boon.modifier == modifier && lasts(boon.until))
        }
        Output::Apply(status, ..) => {
            target.statuses.iter().any(|held| held.status == status && held.until.is_none_or(lasts))
        }
        Output::Clear(status, _) => !target.has_status(status),
        Output::Move { is_away: false, .. } | Output::Teleport(..) => {
            stroke.other.is_some_and(|other| {
                target.position.distance(reader.entity(other).position)
                    <= super::moving::BESIDE + 0.01
            })
        }
        _ => false,
    }
}

/// The ways that can be carried out, or else why the first cannot.
fn possible(tries: &mut dyn Iterator<Item = Result<Vec<Aimed>, Miss>>) -> Result<Vec<Aimed>, Miss> {
    let (mut ways, mut miss) = (Vec::new(), None);
    for result in tries {
        match result {
            Ok(more) => ways.extend(more),
            Err(why) => miss = miss.or(Some(why)),
        }
    }
    miss.filter(|_| ways.is_empty()).map_or(Ok(ways), Err)
}

/// Of equals, the first comes first: the closest target, or the branch that is written first.
fn best(mut ways: Vec<Aimed>) -> Vec<Aimed> {
    ways.order_by(|a, b| b.worth.total_cmp(&a.worth));
    ways.truncate(MOST_WAYS);
    ways
}
