//! The one form in which needs and gifts are compared: some state of some class of things, pushed
//! up or down.

use crate::eval::Reader;
use crate::social::factions;
use crate::world::Side;
use glassmind_lang::base::EntityId;
use glassmind_lang::program::*;

/// How well a broader or narrower class stands in for the one that is wanted.
const IN_PART: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pressure {
    pub of: Party,
    pub aspect: Aspect,
    pub rises: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Party {
    Me,
    Class(Class),
    /// An actual target.
    One(EntityId),
    Enemies,
    Allies,
    /// The source of an event that says nothing about whose side it is on.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Status(StatusId),
    Nearness(Party),
    Level(Attribute),
    /// With no kind, of anything.
    Holding(Option<KindId>),
    InRoom(RoomId),
    /// Being hurt with something, such as cold.
    HurtWith(StatusId),
}

impl Aspect {
    /// False only if no gift of the one can fit a want of the other.
    #[inline]
    pub fn may_bear_on(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Level(one), Self::Level(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

pub(crate) const HEALTH: Aspect = Aspect::Level(Attribute::Stat(Stat::Hp));

/// Whom the words of an effect stand for, where it is judged as written.
#[derive(Clone, Copy)]
pub struct Casting {
    pub me: Party,
    pub source: Party,
}

impl Casting {
    /// For an effect of one's own. Whoever trades blows with it counts as an enemy.
    pub fn own(timing: Timing) -> Self {
        let is_in_a_fight = matches!(
            timing,
            Timing::On(Trigger::Hurt | Trigger::Hit | Trigger::Kill | Trigger::Die, _)
        );
        Self { me: Party::Me, source: if is_in_a_fight { Party::Enemies } else { Party::Unknown } }
    }

    pub(crate) fn party(self, who: Who) -> Party {
        match who {
            Who::Me => self.me,
            Who::Source => self.source,
            Who::Any(class) | Who::Closest(class) => Party::Class(class),
        }
    }
}

/// What would make an atom hold. None where no output could bring that about.
pub(crate) fn need(atom: Atom) -> Option<Pressure> {
    let casting = Casting { me: Party::Me, source: Party::Unknown };
    let (aspect, rises) = match atom.check {
        Check::Is(status) => (Aspect::Status(status), true),
        Check::Within(_, other) => (Aspect::Nearness(casting.party(other)), true),
        Check::In(room) => (Aspect::InRoom(room), true),
        Check::Carries(kind) => (Aspect::Holding(Some(kind)), true),
        Check::FreeHand => (Aspect::Holding(None), false),
        Check::IsKind(_) | Check::Compare(_, Operator::Equal | Operator::Unequal, _) => {
            return None;
        }
        Check::Compare(quantity, operator, _) => {
            let aspect = match quantity {
                Quantity::Of(attribute) => Aspect::Level(attribute),
                Quantity::HealthPercent => HEALTH,
                Quantity::Inventory | Quantity::InventoryPercent => Aspect::Holding(None),
            };
            (aspect, matches!(operator, Operator::Greater | Operator::AtLeast))
        }
    };
    Some(Pressure { of: casting.party(atom.who), aspect, rises: rises == atom.passes })
        .filter(|need| need.of != Party::Unknown)
}

/// What a plain output gives, when it acts on `on` with regard to `other`.
pub(crate) fn gifts(reader: Reader, output: &Output, on: Party, other: Party) -> Vec<Pressure> {
    let push = |aspect, rises| Pressure { of: on, aspect, rises };
    match *output {
        Output::Modify(modifier, _) => {
            let gift = modifier.raises().and_then(|rises| match on {
                Party::Me => Some(push(Aspect::Level(modifier.attribute), rises)),
                // To anyone else, a stat matters only as a part of being well.
                _ => reader
                    .program
                    .is_good(modifier.attribute)
                    .map(|is_good| push(HEALTH, rises == is_good)),
            });
            gift.into_iter().collect()
        }
        Output::Harm(_, 0.0, _) | Output::Heal(_, 0.0) | Output::Move { cells: 0.0, .. } => {
            Vec::new()
        }
        Output::Harm(_, _, Some(with)) => {
            vec![push(HEALTH, false), push(Aspect::HurtWith(with), true)]
        }
        Output::Attack(_) | Output::Harm(..) => vec![push(HEALTH, false)],
        Output::Heal(..) => vec![push(HEALTH, true)],
        Output::Move { is_away, .. } => vec![push(Aspect::Nearness(other), !is_away)],
        Output::Teleport(..) => vec![push(Aspect::Nearness(other), true)],
        Output::Apply(status, ..) => vec![push(Aspect::Status(status), true)],
        Output::Clear(status, _) => vec![push(Aspect::Status(status), false)],
        Output::Take(_) => vec![Pressure {
            of: Party::Me,
            aspect: Aspect::Holding(kind_of(reader, on)),
            rises: true,
        }],
        Output::Drop(kind) => vec![push(Aspect::Holding(Some(kind)), false)],
        Output::Either(_) | Output::AtRandom(_) => Vec::new(),
    }
}

fn kind_of(reader: Reader, party: Party) -> Option<KindId> {
    match party {
        Party::Class(class) => Some(class.kind),
        Party::One(id) => reader.kind(id).lineage.last().copied(),
        _ => None,
    }
}

/// Its combat lists decide, then its `hostile to` and `friendly to`, and then their factions.
pub fn side_of(reader: Reader, me: EntityId, other: EntityId) -> Option<Side> {
    factions::stance(reader, me, other).or_else(|| {
        let theirs = || factions::known_allegiances(reader, me, other);
        let any_own = |test: &dyn Fn(FactionId, FactionId) -> bool| {
            factions::allegiances(reader, me).any(|own| theirs().any(|their| test(own, their)))
        };
        let is_foe = |own, their| reader.program.factions[own].enemies.contains(&their);
        let ally = any_own(&|own, their| own == their).then_some(Side::Ally);
        ally.or_else(|| any_own(&is_foe).then_some(Side::Enemy))
    })
}

/// Compares pressures through one entity's eyes.
#[derive(Clone, Copy)]
pub struct Matcher<'a> {
    pub reader: Reader<'a>,
    pub me: EntityId,
}

impl Matcher<'_> {
    /// 1 if the gift is just what is wanted, less if only in part, and negative if it works
    /// against it.
    pub fn fit(self, gift: Pressure, wanted: Pressure) -> f64 {
        let parties = || self.party(gift.of, wanted.of);
        let degree = match (gift.aspect, wanted.aspect) {
            // Nearness is mutual: moving either one serves.
            (Aspect::Nearness(to), Aspect::Nearness(wanted_to)) => f64::max(
                parties() * self.party(to, wanted_to),
                self.party(to, wanted.of) * self.party(gift.of, wanted_to),
            ),
            (Aspect::Holding(_), Aspect::Holding(None)) => parties(),
            (Aspect::Holding(given), Aspect::Holding(Some(kind))) => {
                parties() * given.map_or(IN_PART, |given| self.kind(given, kind))
            }
            (given, aspect) if given == aspect => parties(),
            _ => 0.0,
        };
        if gift.rises == wanted.rises { degree } else { 0.0 - degree }
    }

    fn party(self, given: Party, wanted: Party) -> f64 {
        let is = |holds: bool| f64::from(u8::from(holds));
        match (given, wanted) {
            (Party::Unknown, _) => 0.0,
            (Party::One(id), Party::Me) => is(id == self.me),
            (Party::One(id), _) if id == self.me => 0.0,
            (Party::One(id), Party::Class(class)) => {
                is(self.reader.sheet().is_of(self.reader.entity(id), class))
            }
            (Party::One(id), Party::Enemies | Party::Allies) => {
                let side = if wanted == Party::Enemies { Side::Enemy } else { Side::Ally };
                is(side_of(self.reader, self.me, id) == Some(side))
            }
            (Party::Class(given), Party::Class(wanted)) => {
                self.kind(given.kind, wanted.kind)
                    * if given.status == wanted.status { 1.0 } else { IN_PART }
            }
            (Party::Class(given), Party::Enemies | Party::Allies) => {
                let stances = self
                    .reader
                    .kind(self.me)
                    .stances
                    .iter()
                    .filter(|stance| stance.1 == (wanted == Party::Enemies));
                match stances.map(|stance| self.kind(given.kind, stance.0)).fold(0.0, f64::max) {
                    0.0 if wanted == Party::Enemies => is(self.sees_enemy(given.kind)) * IN_PART,
                    fit => fit,
                }
            }
            _ => is(given == wanted),
        }
    }

    /// Such as one that it has marked, or one of an enemy faction.
    fn sees_enemy(self, kind: KindId) -> bool {
        self.reader.entity(self.me).in_sight.iter().any(|seen| {
            seen.alive
                && self.reader.kind(seen.who).is(kind)
                && side_of(self.reader, self.me, seen.who) == Some(Side::Enemy)
        })
    }

    fn kind(self, given: KindId, wanted: KindId) -> f64 {
        let kinds = &self.reader.program.kinds;
        match given == wanted {
            true => 1.0,
            false if kinds[given].is(wanted) || kinds[wanted].is(given) => IN_PART,
            false => 0.0,
        }
    }
}
