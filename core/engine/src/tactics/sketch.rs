//! A copy of a scene, on which effects can be tried. Its stats and predicates are the world's own.

use std::cell::Cell as Slot;
use std::rc::Rc;

use super::kit::{Bonus, Kit, READ};
use super::scene::{ME, Scene};
use super::surroundings::Surroundings;
use crate::effects::moving::{self, BESIDE};
use crate::effects::targets::Stroke;
use crate::stats::StatSheet;
use crate::world::{Boon, Entities, HeldStatus, Life, Provocation};
use glassmind_lang::base::{EntityId, Id, Point, Ticks, time};
use glassmind_lang::map::Cell;
use glassmind_lang::program::*;

/// A body's numbers with its effects applied.
#[derive(Clone, Copy)]
pub struct Form {
    /// What is added to its base hp, and what the sum is multiplied by.
    hp: (f64, f64),
    pub ap: f64,
    pub damage: f64,
    pub speed: f64,
    pub reach: f64,
    /// How many good modifiers apply to it, less the bad ones.
    pub boons: f64,
}

pub struct Sketch<'a, 'p> {
    pub scene: &'a Scene<'p>,
    pub surroundings: &'a Surroundings<'p>,
    pub entities: Entities,
    pub clock: Ticks,
    /// Events that triggered effects have yet to answer.
    pub provocations: Vec<Provocation>,
    /// Whether anything has happened since this was last cleared.
    pub has_changed: bool,
    kits: Vec<Rc<Kit>>,
    /// Worked out again each second, and when something is done to the body.
    forms: Vec<Slot<Option<Form>>>,
}

impl<'a, 'p> Sketch<'a, 'p> {
    pub fn new(scene: &'a Scene<'p>, surroundings: &'a Surroundings<'p>) -> Self {
        Self {
            scene,
            surroundings,
            entities: scene.fresh_entities(),
            clock: scene.reader.state.clock,
            provocations: Vec::new(),
            has_changed: false,
            kits: scene.kits.clone(),
            forms: scene.figures.iter().map(|_| Slot::new(None)).collect(),
        }
    }

    #[inline]
    pub fn sheet(&self) -> StatSheet<'_> {
        StatSheet::among(self.scene.reader.program, &self.entities)
    }

    #[inline]
    pub fn rule(&self, effect: EffectId) -> &'p Rule {
        &self.scene.reader.program.effects[effect].rule
    }

    #[inline]
    pub fn at(&self, id: EntityId) -> Point {
        self.entities[id].position
    }

    #[inline]
    pub fn is_alive(&self, id: EntityId) -> bool {
        self.entities[id].life == Life::Alive
    }

    #[inline]
    pub fn kit(&self, id: EntityId) -> &Rc<Kit> {
        &self.kits[id.index()]
    }

    #[inline]
    pub fn form(&self, id: EntityId) -> Form {
        self.forms[id.index()].get().unwrap_or_else(|| self.work_out_form(id))
    }

    #[inline(never)]
    fn work_out_form(&self, id: EntityId) -> Form {
        let (body, mut boons) = (&self.entities[id], 0.0);
        let stats = &body.stats;
        let mut sums =
            [stats[READ[0]], stats[READ[1]], stats[READ[2]], stats[READ[3]], stats[READ[4]]];
        let mut factors = [1.0; READ.len()];
        let mut apply = |Bonus { modifier, stat, boon }| {
            if let Some(at) = stat {
                let part = if modifier.is_factor { &mut factors[at] } else { &mut sums[at] };
                *part = modifier.applied_to(*part);
            }
            boons += boon;
        };
        for &(effect, bonus) in &self.kit(id).modifiers {
            if effect.is_none_or(|effect| self.sheet().is_active(body, effect, None)) {
                apply(bonus);
            }
        }
        for boon in &body.powers.boons {
            apply(Bonus::of(self.scene.reader.program, boon.modifier));
        }
        let stat = |at: usize| (sums[at] * factors[at]).max(0.0);
        let [ap, damage, speed, reach] = [stat(1), stat(2), stat(3), stat(4)];
        let hp = (sums[0] - body.stats[Stat::Hp], factors[0]);
        let form = Form { hp, ap, damage, speed, reach: reach.max(1.5), boons };
        self.forms[id.index()].set(Some(form));
        form
    }

    #[inline]
    pub fn hp(&self, id: EntityId) -> f64 {
        if !self.is_alive(id) {
            return 0.0;
        }
        let (bonus, factor) = self.form(id).hp;
        ((self.entities[id].stats[Stat::Hp] + bonus) * factor).max(0.0)
    }

    /// Notes a change in a body, which its own effects and those of the scene's owner may depend on.
    fn touch(&mut self, id: EntityId) {
        self.has_changed = true;
        [id, ME].into_iter().for_each(|id| self.forms[id.index()].set(None));
    }

    /// The same for a change in which effects it has.
    fn refit(&mut self, id: EntityId) {
        self.kits[id.index()] = Kit::of(self.sheet(), &self.entities[id]).into();
        self.touch(id);
    }

    pub fn put(&mut self, id: EntityId, to: Point) {
        let from = std::mem::replace(&mut self.entities[id].position, to);
        let is_crossed = |room: &Room| {
            !room.effects.is_empty()
                && room.area.contains(Cell::of(from)) != room.area.contains(Cell::of(to))
        };
        if self.scene.reader.program.rooms.iter().any(is_crossed) {
            self.refit(id);
        } else if from != to {
            self.touch(id);
        }
    }

    /// Lets time pass, and ends the statuses and gains that run out in it.
    pub fn pass(&mut self, ticks: Ticks) {
        self.clock += ticks;
        for &id in &self.scene.cast {
            let (body, now) = (&mut self.entities[id], self.clock);
            let before = body.statuses.len();
            self.has_changed |= !body.powers.boons.is_empty()
                || body.statuses.iter().any(|held| held.until.is_some());
            body.statuses.retain(|held| held.until.is_none_or(|until| until > now));
            body.powers.boons.retain(|boon| boon.until > now);
            body.powers.spent = 0.0;
            self.forms[id.index()].set(None);
            if body.statuses.len() != before {
                self.refit(id);
            }
        }
    }

    /// Does what `firing` would, but that nobody hears of it.
    pub fn strike(&mut self, owner: EntityId, effect: EffectId, stroke: Stroke<&Output>) {
        let (on, other) = (stroke.on, stroke.other.unwrap_or(stroke.on));
        if !self.is_alive(on) {
            return;
        }
        let (program, now) = (self.scene.reader.program, self.clock);
        match *stroke.output {
            Output::Attack(_) => return self.attack(owner, on),
            Output::Harm(_, amount, with) => return self.harm(on, amount, owner, with),
            Output::Heal(_, amount) => {
                let body = &mut self.entities[on];
                let amount = amount.min(body.powers.full_hp - body.stats[Stat::Hp]);
                if amount <= 0.0 {
                    return;
                }
                body.stats[Stat::Hp] += amount;
                self.provoke(on, Trigger::Healed, Some(owner), None);
            }
            Output::Modify(..) if self.rule(effect).timing == Timing::Static => return,
            Output::Modify(modifier, lasting) => self.modify(owner, effect, modifier, lasting),
            Output::Apply(status, _, lasting) => {
                let until = lasting.or(program.statuses[status].lasts);
                let until = until.map(|lasting| now + time::ticks(lasting));
                let statuses = &mut self.entities[on].statuses;
                if let Some(held) = statuses.iter_mut().find(|held| held.status == status) {
                    held.until = held.until.zip(until).map(|(old, new)| old.max(new));
                } else {
                    statuses.push(HeldStatus { status, until });
                    self.refit(on);
                    self.provoke(on, Trigger::Become, None, Some(status));
                }
            }
            Output::Clear(status, _) => {
                self.entities[on].statuses.retain(|held| held.status != status);
                self.refit(on);
            }
            Output::Take(_) => self.take(owner, on),
            Output::Drop(kind) => {
                let is_it = |&&item: &&EntityId| program.kinds[self.entities[item].kind].is(kind);
                if let Some(&item) = self.entities[on].carried.iter().find(is_it) {
                    self.entities.set_carrier(item, None);
                    self.refit(on);
                }
            }
            Output::Move { cells, is_away: true, .. } => self.back_off(on, self.at(other), cells),
            Output::Move { cells, .. } => {
                let (real, from) = (self.scene.figure(on).real, self.at(on));
                self.put(on, self.surroundings.flung(real, from, self.at(other), BESIDE, cells));
            }
            Output::Teleport(..) => {
                let (reader, real) = (self.scene.reader, self.scene.figure(on).real);
                let spot = moving::landing(reader, real, self.at(on), self.at(other));
                self.put(on, spot.filter(|_| on != other).unwrap_or(self.at(on)));
            }
            Output::Either(_) | Output::AtRandom(_) => {}
        }
        self.touch(on);
    }

    pub fn attack(&mut self, by: EntityId, victim: EntityId) {
        self.provoke(by, Trigger::Hit, Some(victim), None);
        self.harm(victim, self.form(by).damage, by, None);
    }

    pub fn take(&mut self, taker: EntityId, item: EntityId) {
        self.entities.set_carrier(item, Some(taker));
        self.refit(taker);
        self.provoke(taker, Trigger::Take, Some(item), None);
    }

    pub fn back_off(&mut self, id: EntityId, from: Point, cells: f64) {
        let heading = from.heading_to(self.at(id)).unwrap_or(self.entities[id].heading);
        let step = Point::default().offset(heading, cells);
        self.put(id, self.surroundings.slide(self.scene.figure(id).real, self.at(id), step));
    }

    fn harm(&mut self, victim: EntityId, amount: f64, by: EntityId, with: Option<StatusId>) {
        self.entities[victim].stats[Stat::Hp] -= amount;
        self.has_changed = true;
        self.provoke(victim, Trigger::Hurt, Some(by), with);
        if self.hp(victim) <= 0.0 {
            self.entities[victim].life = Life::Dead;
            self.provoke(victim, Trigger::Die, Some(by), None);
            self.provoke(by, Trigger::Kill, Some(victim), None);
        }
    }

    fn modify(&mut self, id: EntityId, effect: EffectId, modifier: Modifier, lasting: Option<f64>) {
        let (body, kinds) = (&mut self.entities[id], &self.scene.reader.program.kinds);
        match (lasting, modifier.attribute) {
            (Some(lasting), _) => {
                body.powers.boons.retain(|boon| (boon.effect, boon.modifier) != (effect, modifier));
                let until = self.clock + time::ticks(lasting);
                body.powers.boons.push(Boon { effect, modifier, until });
            }
            (None, Attribute::Stat(stat)) => {
                body.stats[stat] = modifier.applied_to(body.stats[stat]);
            }
            (None, Attribute::Var(var)) => {
                let value = kinds[body.kind].var_index(var).and_then(|it| body.vars.get_mut(it));
                if let Some(Value::Number(number)) = value {
                    *number = modifier.applied_to(*number);
                }
            }
        }
    }

    fn provoke(
        &mut self,
        owner: EntityId,
        trigger: Trigger,
        source: Option<EntityId>,
        status: Option<StatusId>,
    ) {
        if self.kit(owner).triggered.iter().any(|answer| answer.1 == trigger) {
            self.provocations.push(Provocation { owner, trigger, source, status });
        }
    }
}
