//! Those who matter to one creature's next few seconds, copied small.

use std::cell::Cell;
use std::rc::Rc;

use super::kit::Kit;
use crate::effects::pressure::side_of;
use crate::effects::targets::{closest_of_kind, sensed};
use crate::eval::Reader;
use crate::memory;
use crate::world::{Entities, Entity, Powers, Role, Side};
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Id, Point, Sorting, Ticks};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::*;

/// The one whose scene it is.
pub const ME: EntityId = EntityId(0);
/// An enemy that was sensed this lately is taken to be where it was.
const FRESH: Ticks = 5 * TICKS_PER_SECOND;
/// How many enemies, other creatures and pieces of furniture it keeps in mind, the closest first.
const MOST_ENEMIES: usize = 3;
const MOST_OTHERS: usize = 2;
const MOST_FURNITURE: usize = 4;
const USUAL_SIZE: usize = 1 + MOST_ENEMIES + MOST_OTHERS;
/// Others matter only this close, and enemies this much beyond the closest, unless it aims at them.
const NEARBY: f64 = 5.0;
/// The least and the most that a point of its own side's health counts for, in an enemy's points.
const CHEAPEST: f64 = 0.25;
const DEAREST: f64 = 3.0;
/// What a point of a bystander's health counts for.
const BYSTANDER: f64 = 0.25;

/// A creature, and where it is believed to be.
#[derive(Clone, Copy)]
pub struct Known {
    pub id: EntityId,
    pub at: Point,
    pub side: Option<Side>,
}

/// The creatures that it senses and the enemies that it sensed a moment ago, closest first.
pub fn known(reader: Reader, me: EntityId) -> Vec<Known> {
    let body = reader.entity(me);
    let note = |id, at| {
        let is_creature = reader.entity(id).is_alive() && reader.kind(id).is_creature();
        (id != me && is_creature).then(|| Known { id, at, side: side_of(reader, me, id) })
    };
    let present = sensed(reader, me).into_iter();
    let mut found: Vec<_> = present.filter_map(|id| note(id, reader.entity(id).position)).collect();
    let tracks = memory::of(reader, me).tracks.iter().rev();
    for track in tracks.take_while(|track| reader.state.age(track.when) <= FRESH) {
        if found.iter().all(|other| other.id != track.who) {
            found.extend(note(track.who, track.at).filter(|it| it.side == Some(Side::Enemy)));
        }
    }
    let distance = |other: &Known| body.position.distance(other.at);
    found.order_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)));
    found
}

pub fn threat(reader: Reader, me: EntityId) -> Option<EntityId> {
    known(reader, me).iter().find(|other| other.side == Some(Side::Enemy)).map(|other| other.id)
}

/// What does not change about one entity while a scene is played.
#[derive(Clone, Copy)]
pub struct Participant {
    pub real: EntityId,
    pub side: Option<Side>,
    /// What a point of its health is worth to the one whose scene it is. An enemy's is -1.
    pub weight: f64,
    /// Whether it is expected to strike at the other side.
    pub fights: bool,
    pub is_walking: bool,
}

/// Its entities have ids of their own, which index `figures`.
pub struct Scene<'a> {
    pub reader: Reader<'a>,
    pub figures: Vec<Participant>,
    pub entities: Entities,
    /// Those that act or are acted on. The rest are only there to be near, carried or read.
    pub cast: Vec<EntityId>,
    /// Those of the cast who are its enemies, and its allies.
    sides: [Vec<EntityId>; 2],
    pub kits: Vec<Rc<Kit>>,
    /// The entities of a sketch that is done with, for the next to use again.
    pub spare: Cell<Option<Entities>>,
}

impl<'a> Scene<'a> {
    /// `targets` are those that it might act on or walk to.
    pub fn of(reader: Reader<'a>, me: EntityId, known: &[Known], targets: &[EntityId]) -> Self {
        let (figures, entities, cast, sides, kits, spare) = Default::default();
        let mut scene = Self { reader, figures, entities, cast, sides, kits, spare };
        scene.entities.make_room(USUAL_SIZE);
        let here = reader.entity(me).position;
        scene.add(me, here, Some(Side::Ally), true);
        let is_enemy = |other: &&Known| other.side == Some(Side::Enemy);
        let others = known.iter().filter(|it| !is_enemy(it) && here.distance(it.at) <= NEARBY);
        let aimed_at = known.iter().filter(|other| targets.contains(&other.id));
        let closest = known.iter().find(is_enemy).map_or(0.0, |foe| here.distance(foe.at));
        let enemies = known.iter().filter(is_enemy).take(MOST_ENEMIES);
        let enemies = enemies.filter(|foe| here.distance(foe.at) <= closest + NEARBY);
        for other in enemies.chain(others.take(MOST_OTHERS)).chain(aimed_at) {
            scene.add(other.id, other.at, other.side, true);
        }
        for &id in targets {
            let is_played = reader.kind(id).root != Root::Item;
            scene.add(id, reader.entity(id).position, side_of(reader, me, id), is_played);
        }
        scene.add_props();
        scene.weigh();
        scene
    }

    /// A copy of its entities to play on.
    pub fn fresh_entities(&self) -> Entities {
        let Some(mut entities) = self.spare.take() else { return self.entities.clone() };
        // These are all that a sketch changes.
        for (own, first) in entities.all_mut().iter_mut().zip(self.entities.all()) {
            (own.position, own.life, own.carrier) = (first.position, first.life, first.carrier);
            (own.stats, own.powers.spent) = (first.stats.clone(), first.powers.spent);
            own.vars.clone_from(&first.vars);
            own.carried.clone_from(&first.carried);
            own.statuses.clone_from(&first.statuses);
            own.powers.boons.clone_from(&first.powers.boons);
        }
        entities
    }

    pub fn me(&self) -> EntityId {
        self.figures[0].real
    }

    pub fn local(&self, real: EntityId) -> Option<EntityId> {
        self.figures.iter().position(|figure| figure.real == real).map(EntityId::new)
    }

    #[inline]
    pub fn figure(&self, id: EntityId) -> &Participant {
        &self.figures[id.index()]
    }

    pub fn played(&self) -> impl Iterator<Item = EntityId> {
        self.cast.iter().copied()
    }

    /// Those of the cast who are on the other side.
    #[inline]
    pub fn opponents(&self, of: EntityId) -> &[EntityId] {
        self.figure(of).side.map_or(&[], |side| &self.sides[1 - side as usize])
    }

    fn add(&mut self, real: EntityId, at: Point, side: Option<Side>, is_played: bool) -> EntityId {
        if let Some(id) = self.local(real) {
            return id;
        }
        let (reader, id) = (self.reader, self.entities.next_id());
        let body = reader.entity(real);
        let kit = Kit::of(reader.sheet(), body);
        // One with no actions may be a sheep. It strikes only if it has taken sides too.
        let is_willing = || kit.has_actions || side_of(reader, real, self.me()) == side;
        let is_active = || body.mind.live().next().is_some() && is_willing();
        let fights = id != ME && side.is_some() && (body.role == Role::Player || is_active());
        let action = body.mind.running().and_then(|stack| stack.action.as_ref());
        let is_walking = action.is_some_and(|action| {
            matches!(action.builtin, Action::Walk | Action::Move | Action::Forward | Action::Steer)
        });
        let weight = 0.0;
        self.figures.push(Participant { real, side, weight, fights, is_walking });
        self.cast.extend(is_played.then_some(id));
        if let Some(side) = side.filter(|_| is_played) {
            self.sides[side as usize].push(id);
        }
        self.kits.push(kit.into());
        let Powers { effects, boons, full_hp, spent, .. } = &body.powers;
        let (effects, boons) = (effects.clone(), boons.clone());
        self.entities.add(Entity {
            position: at,
            heading: body.heading,
            stats: body.stats.clone(),
            vars: body.vars.clone(),
            statuses: body.statuses.clone(),
            powers: Powers {
                effects,
                boons,
                full_hp: *full_hp,
                spent: *spent,
                ..Powers::default()
            },
            ..Entity::new(id, body.name.clone(), body.kind, body.role)
        });
        for &item in &body.carried {
            let item = self.add(item, at, None, false);
            self.entities.set_carrier(item, Some(id));
        }
        id
    }

    /// Adds the furniture that has effects or is named in those of the scene, and whoever else makes
    /// one of its own predicates hold.
    fn add_props(&mut self) {
        let (reader, me) = (self.reader, self.reader.entity(self.me()));
        let (mut kinds, mut witnesses) = (Vec::new(), Vec::new());
        for id in self.played() {
            for (effect, _) in reader.sheet().effects(reader.entity(self.figure(id).real)) {
                let rule = &reader.program.effects[effect].rule;
                let mut name = |who| kinds.extend(class_of(who).map(|class| class.kind));
                for (atom, _) in rule.when.iter().flat_map(Predicate::atoms) {
                    name(atom.who);
                    if let Check::Within(_, other) = atom.check {
                        name(other);
                    } else if id == ME && atom.who != Who::Me {
                        witnesses.extend(reader.sheet().witness(&atom, me));
                    }
                }
                rule.outputs.iter().filter_map(|output| output.parties().1).for_each(name);
            }
        }
        let matters = |kind: &Kind| {
            kind.root == Root::Furniture
                && (!kind.effects.is_empty() || kinds.iter().any(|&named| kind.is(named)))
        };
        let furniture = furniture(reader, me.position, MOST_FURNITURE, &matters);
        for id in furniture.into_iter().chain(witnesses) {
            let is_played = reader.kind(id).root == Root::Furniture
                && !reader.entity(id).powers.effects.is_empty();
            self.add(id, reader.entity(id).position, None, is_played);
        }
    }

    /// A race is won by whoever loses the smaller share of what it has. So its own points are cheap
    /// while it has more than its enemies, and dear only once it is hurt. A friend's are never cheap.
    fn weigh(&mut self) {
        let hp = |id| self.entities[id].stats[Stat::Hp].max(0.01);
        let enemies = self.played().filter(|&id| self.figure(id).side == Some(Side::Enemy));
        let theirs = enemies.map(hp).reduce(|a, b| a + b).unwrap_or(f64::INFINITY);
        for (index, figure) in self.figures.iter_mut().enumerate() {
            let (body, own) = (&self.entities[EntityId::new(index)], hp(EntityId::new(index)));
            figure.weight = match figure.side {
                Some(Side::Enemy) => -1.0,
                Some(Side::Ally) => {
                    let most = (body.powers.full_hp / own).clamp(1.0, DEAREST);
                    if index == 0 { (theirs / own).clamp(CHEAPEST, most) } else { most }
                }
                None if self.reader.program.kinds[body.kind].is_creature() => BYSTANDER,
                None => 0.0,
            };
        }
    }
}

pub fn class_of(who: Who) -> Option<Class> {
    if let Who::Any(class) | Who::Closest(class) = who { Some(class) } else { None }
}

/// The closest so many pieces of furniture of the kinds that `matters` picks, in that order.
pub fn furniture(
    reader: Reader,
    here: Point,
    most: usize,
    matters: &dyn Fn(&Kind) -> bool,
) -> Vec<EntityId> {
    let is_meant = |id| matters(reader.kind(id)) && reader.entity(id).is_alive();
    let kind = reader.program.kinds.iter().find(|kind| matters(kind));
    kind.map_or_else(Vec::new, |kind| {
        closest_of_kind(reader, kind.lineage[0], here, most, &is_meant)
    })
}
