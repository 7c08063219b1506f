//! The ways in which a creature could walk, or stand, while it fights.

use super::kit::is_harmful;
use super::scene::{Known, class_of};
use super::surroundings::Surroundings;
use crate::effects::actions::{Ability, Hindrance};
use crate::effects::deriving::reach_of;
use crate::effects::pressure::{Aspect, Party, Pressure};
use crate::effects::targets::{Miss, candidates};
use crate::effects::wants::Want;
use crate::eval::Reader;
use crate::wayfinding::nearest_reachable;
use crate::world::Side;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::Cell;
use glassmind_lang::program::*;

/// How many enemies, and how many wanted places and items, it compares walking to.
const MOST_CHARGES: usize = 2;
const MOST_ERRANDS: usize = 3;
/// It stops this far inside a distance that it needs.
pub(super) const MARGIN: f64 = 0.2;
/// How many enemies it tries to find a way to.
const MOST_SOUGHT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manoeuvre {
    Stay,
    /// Up to an enemy: to within reach of its blows, and within so many cells if they need that.
    Charge {
        foe: EntityId,
        within: Option<f64>,
    },
    /// To a point in a room that it wants to be in.
    Enter {
        room: RoomId,
        at: Point,
    },
    /// To something that it wants to be near. Unless it `lingers`, it goes on to fight.
    Approach {
        thing: EntityId,
        within: f64,
        lingers: bool,
    },
    Fetch(EntityId),
    /// Out of a place that harms it or its friends.
    StepAside(Point),
    Flee {
        foe: EntityId,
        by: Point,
    },
}

impl Manoeuvre {
    pub fn target(self) -> Option<EntityId> {
        match self {
            Self::Charge { foe, .. } | Self::Flee { foe, .. } => Some(foe),
            Self::Approach { thing, .. } | Self::Fetch(thing) => Some(thing),
            Self::Stay | Self::Enter { .. } | Self::StepAside(_) => None,
        }
    }

    /// The entity or room that it leads to, or `none`.
    pub(super) fn destination(self) -> Value {
        match self {
            Self::Enter { room, .. } => Value::Room(room),
            Self::Flee { .. } => Value::None,
            _ => self.target().into(),
        }
    }

    pub(super) fn ends_in_waiting(self) -> bool {
        !matches!(
            self,
            Self::Charge { .. } | Self::Fetch(_) | Self::Approach { lingers: false, .. }
        )
    }

    /// What to give `go_to` now, or none if there is no walking to do. A creature is given only
    /// where coming within reach of it will do.
    pub(super) fn stop(
        self,
        reader: Reader,
        me: EntityId,
        surroundings: &Surroundings,
    ) -> Option<Value> {
        let (body, stop): (_, Value) = (
            reader.entity(me),
            match self {
                Self::Stay => return None,
                Self::Enter { at, .. } | Self::StepAside(at) | Self::Flee { by: at, .. } => {
                    at.into()
                }
                _ => self.target()?.into(),
            },
        );
        let to = crate::memory::whereabouts(reader, me, &stop).ok()??;
        let (within, is_by_reach) = match self {
            Self::Charge { foe, within } => {
                let within = within.unwrap_or(f64::INFINITY);
                let is_seen = body.sighting(foe).is_some() || !reader.kind(me).has_sight;
                if is_seen && reader.within_reach(me, foe) && body.position.distance(to) <= within {
                    return None;
                }
                (1.0_f64.min(within), is_seen && within >= reader.reach(me))
            }
            Self::Approach { within, .. } => (within, false),
            Self::Fetch(_) => (-1.0, false),
            _ => (0.0, false),
        };
        if !is_by_reach && body.position.distance(to) <= within {
            return None;
        }
        // A fast walker would be on top of the thing before it judged again.
        if let Self::Approach { within, .. } = self {
            let share = (within - MARGIN).max(0.0) / body.position.distance(to);
            let edge = to + (body.position - to) * share;
            if reader.is_passable(Cell::of(edge), me).unwrap_or(false)
                && surroundings.is_in_view(edge, to)
            {
                return Some(surroundings.detour(edge).unwrap_or(edge).into());
            }
        }
        let is_creature = self.target().is_some_and(|id| reader.kind(id).is_creature());
        let stop = if is_creature && !is_by_reach { to.into() } else { stop };
        Some(surroundings.detour(to).map_or(stop, Value::from))
    }
}

/// Closing in on the nearest enemies that it could hurt only from close by, each with whether there
/// is a way to walk there.
pub(super) fn charges(reader: Reader, me: EntityId, known: &[Known]) -> Vec<(Manoeuvre, bool)> {
    let charge = |foe: &Known| {
        let is_meant = |who| class_of(who).is_some_and(|it| reader.kind(foe.id).is(it.kind));
        let (mut is_close_work, mut within) = (false, None::<f64>);
        for (effect, _) in reader.sheet().effects(reader.entity(me)) {
            let rule = &reader.program.effects[effect].rule;
            let outputs: Vec<_> = rule.outputs.iter().flat_map(Output::leaves).collect();
            if matches!(rule.timing, Timing::On(..))
                || !outputs.iter().any(|output| is_meant(output.parties().0))
            {
                continue;
            }
            let is_blow =
                outputs.iter().any(|it| matches!(it, Output::Attack(who) if is_meant(*who)));
            let is_unseen =
                reader.kind(me).has_sight && reader.entity(me).sighting(foe.id).is_none();
            let cells = reach_of(reader, foe.id, rule);
            let is_harmful = is_harmful(reader.program, &rule.outputs);
            if let Some(cells) = cells.filter(|_| is_harmful) {
                within = Some(within.map_or(cells, |other| other.min(cells)));
            }
            is_close_work |= is_blow || (is_harmful && (is_unseen || cells.is_some()));
        }
        let manoeuvre = is_close_work.then_some(Manoeuvre::Charge { foe: foe.id, within })?;
        Some((manoeuvre, has_way(reader, me, foe.id, reader.reach(me))))
    };
    let foes = known.iter().filter(|other| other.side == Some(Side::Enemy)).take(MOST_SOUGHT);
    let mut found: Vec<(Manoeuvre, bool)> = Vec::new();
    for (manoeuvre, is_open) in foes.filter_map(charge) {
        if is_open || found.is_empty() {
            found.push((manoeuvre, is_open));
        }
        if found.iter().filter(|charge| charge.1).count() == MOST_CHARGES {
            break;
        }
    }
    found
}

/// Walks to the items and places that it wants, and to what an action could pick up.
pub(super) fn errands(
    reader: Reader,
    me: EntityId,
    wants: &[Want],
    abilities: &[Ability],
) -> Vec<Manoeuvre> {
    let closest = |who, cells| {
        let found = candidates(reader, me, Who::Any(class_of(who)?), None);
        found.into_iter().find(|&id| has_way(reader, me, id, cells))
    };
    let errand = |want: &Want| {
        let derived = want.derived.as_ref().filter(|derived| !derived.is_met)?;
        match (want.pressure, want.place()) {
            (Pressure { of: Party::Me, aspect: Aspect::Holding(Some(kind)), rises: true }, _) => {
                closest(Who::Any(Class { kind, status: None }), 1.0).map(Manoeuvre::Fetch)
            }
            (_, Some((Check::In(room), true, _))) => {
                let route = reader.route(me, reader.program.rooms[room].area).ok()??;
                let at = route.corners.last().copied().map(Cell::centre)?;
                Some(Manoeuvre::Enter { room, at })
            }
            (_, Some((Check::Within(within, who), true, _))) => {
                let has = |&effect: &EffectId| reader.sheet().has(reader.entity(me), effect);
                let lingers = derived.because.iter().any(has);
                Some(Manoeuvre::Approach { thing: closest(who, within)?, within, lingers })
            }
            _ => None,
        }
    };
    let pickings = abilities.iter().filter(|it| it.tickets > 0.0).filter_map(|ability| {
        let Err(Hindrance::NoTarget(Miss::OutOfReach(_))) = ability.ways else { return None };
        let mut outputs = reader.program.effects[ability.effect].rule.outputs.iter();
        outputs.find_map(|it| if let Output::Take(who) = *it { closest(who, 1.0) } else { None })
    });
    wants
        .iter()
        .filter_map(errand)
        .chain(pickings.map(Manoeuvre::Fetch))
        .take(MOST_ERRANDS)
        .collect()
}

fn has_way(reader: Reader, me: EntityId, to: EntityId, cells: f64) -> bool {
    nearest_reachable(reader, me, &[to.into()], cells).is_ok_and(|found| found.is_some())
}
