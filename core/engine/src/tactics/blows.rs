//! What the figures in a sketch do when nothing is planned for them: they answer events, keep up
//! their standing effects, and spend their points on their hardest blows.

use smallvec::SmallVec;

use super::kit::{AFTERMATH, Weapon, drain};
use super::scene::{ME, class_of};
use super::sketch::Sketch;
use crate::effects::targets::Stroke;
use crate::stats::Bearer;
use crate::world::{Life, Provocation, Side};
use glassmind_lang::base::EntityId;
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::program::*;

/// One event is followed through this many answers.
const LONGEST_CHAIN: usize = 12;

pub type Strokes<'a> = SmallVec<[Stroke<&'a Output>; 2]>;

pub struct Salvo<'a> {
    pub effect: EffectId,
    pub cost: f64,
    pub strokes: Strokes<'a>,
}

/// A salvo that is aimed before a forecast begins.
pub struct Opening {
    pub effect: EffectId,
    pub cost: f64,
    pub strokes: Vec<Stroke>,
}

impl Opening {
    pub fn salvo(&self) -> Salvo<'_> {
        let strokes = self.strokes.iter().map(|&Stroke { ref output, on, other }| Stroke {
            output,
            on,
            other,
        });
        Salvo { effect: self.effect, cost: self.cost, strokes: strokes.collect() }
    }
}

impl<'p> Sketch<'_, 'p> {
    /// The closest living figure on the other side.
    pub fn opponent(&self, of: EntityId) -> Option<EntityId> {
        let (mut best, here) = ((f64::INFINITY, None), self.at(of));
        for &other in self.scene.opponents(of) {
            let body = &self.entities[other];
            let distance = here.distance(body.position);
            if distance < best.0 && body.life == Life::Alive {
                best = (distance, Some(other));
            }
        }
        best.1
    }

    fn opposes(&self, one: EntityId, other: EntityId) -> bool {
        let sides = self.scene.figure(one).side.zip(self.scene.figure(other).side);
        sides.is_some_and(|(one, other)| one != other)
    }

    fn reaches(&self, id: EntityId, other: EntityId) -> bool {
        let (ends, real) = ([self.at(id), self.at(other)], self.scene.figure(id).real);
        self.scene.reader.can_touch(real, ends, self.form(id).reach)
    }

    pub fn points(&self, id: EntityId) -> f64 {
        self.form(id).ap - self.entities[id].powers.spent
    }

    /// Spends what points it can on blows, and gives how many that was.
    pub fn fight(&mut self, id: EntityId, most: u64) -> u64 {
        if !self.kit(id).has_actions {
            let is_ready = id != ME && self.entities[id].powers.spent == 0.0;
            let victim = self.opponent(id).filter(|&other| is_ready && self.reaches(id, other));
            let Some(victim) = victim else { return 0 };
            self.entities[id].powers.spent = 1.0;
            self.attack(id, victim);
            self.answer();
            return 1;
        }
        let mut count = 0;
        while let Some(salvo) = (count < most).then(|| self.hardest_blow(id)).flatten() {
            self.fire(id, &salvo);
            count += 1;
            if !self.is_alive(id) {
                break;
            }
        }
        count
    }

    pub fn fire(&mut self, owner: EntityId, salvo: &Salvo) {
        self.entities[owner].powers.spent += salvo.cost;
        salvo.strokes.iter().for_each(|&stroke| self.strike(owner, salvo.effect, stroke));
        self.answer();
    }

    /// An action, if the rules allow it now.
    pub fn salvo(&self, owner: EntityId, effect: EffectId) -> Option<Salvo<'p>> {
        let Timing::For(cost) = self.rule(effect).timing else { return None };
        (cost <= self.points(owner) + EPSILON).then_some(())?;
        Some(Salvo { effect, cost, strokes: self.aim(owner, effect, None)? })
    }

    /// The action that takes most from the other side for the points that are left, less what it
    /// costs its own.
    pub fn hardest_blow(&self, id: EntityId) -> Option<Salvo<'p>> {
        let (mut best, points) = ((0.0, None), self.points(id));
        let is_near = |other| self.at(id).distance(self.at(other)) <= self.form(id).reach + EPSILON;
        for &Weapon { effect, cost, needs_reach } in &self.kit(id).blows {
            if cost <= points + EPSILON
                && (!needs_reach || self.opponent(id).is_some_and(is_near))
                && let Some(salvo) = self.salvo(id, effect)
            {
                let uses = (points / salvo.cost.max(0.1) + EPSILON).floor().max(1.0);
                let worth = self.bite(id, &salvo.strokes, uses);
                if worth > best.0 {
                    best = (worth, Some(salvo));
                }
            }
        }
        best.1
    }

    /// A rough worth of some strokes to their owner, thorns and lingering harm included.
    fn bite(&self, owner: EntityId, strokes: &[Stroke<&Output>], uses: f64) -> f64 {
        let (mut worth, mut own_loss) = (0.0, 0.0);
        let weight = |id| match self.scene.figure(owner).side {
            Some(Side::Enemy) => {
                if self.opposes(owner, id) {
                    -1.0
                } else {
                    1.0
                }
            }
            _ => self.scene.figure(id).weight,
        };
        for stroke in strokes {
            let (loss, times) = match *stroke.output {
                Output::Attack(_) => (self.form(owner).damage, uses),
                Output::Harm(_, amount, _) => (amount, uses),
                Output::Apply(status, ..) if !self.entities[stroke.on].has_status(status) => {
                    let program = self.scene.reader.program;
                    (drain(program, std::slice::from_ref(stroke.output), &|_| true), 1.0)
                }
                _ => continue,
            };
            let is_felt = stroke.on != owner && !matches!(stroke.output, Output::Apply(..));
            let thorns = if is_felt { self.thorns(stroke.on) } else { 0.0 };
            own_loss += if stroke.on == owner { loss } else { thorns };
            worth -= times * (weight(stroke.on) * loss + weight(owner) * thorns);
        }
        if own_loss > 0.0 && own_loss >= self.hp(owner) { 0.0 } else { worth }
    }

    /// What it takes from whoever hurts it.
    fn thorns(&self, id: EntityId) -> f64 {
        let answers = self.kit(id).triggered.iter().filter(|&&(effect, trigger, with)| {
            (trigger, with) == (Trigger::Hurt, None)
                && self.sheet().is_active(&self.entities[id], effect, None)
        });
        let outputs = answers.flat_map(|answer| &self.rule(answer.0).outputs);
        let toll = |output: &Output| match *output {
            Output::Harm(Who::Source, amount, _) => amount,
            Output::Attack(Who::Source) => self.form(id).damage,
            _ => 0.0,
        };
        outputs.map(toll).sum()
    }

    /// Lets triggered effects answer all that has happened, each once.
    pub fn answer(&mut self) {
        if self.provocations.is_empty() {
            return;
        }
        let (mut fired, mut next) = (SmallVec::<[_; LONGEST_CHAIN]>::new(), 0);
        while let Some(&Provocation { owner, trigger, source, status }) =
            self.provocations.get(next)
        {
            next += 1;
            let can_answer =
                self.is_alive(owner) || matches!(trigger, Trigger::Hurt | Trigger::Die);
            for &(effect, event, with) in &self.kit(owner).clone().triggered {
                let fits = can_answer && event == trigger && (with.is_none() || with == status);
                if fits && fired.len() < LONGEST_CHAIN && !fired.contains(&(owner, effect)) {
                    fired.push((owner, effect));
                    self.set_off(owner, effect, source);
                }
            }
        }
        self.provocations.clear();
    }

    /// What happens once a second.
    pub fn keep_up(&mut self, id: EntityId) {
        if self.kit(id).standing.is_empty() {
            return;
        }
        for &(effect, _) in &self.kit(id).clone().standing {
            self.set_off(id, effect, None);
            self.answer();
        }
    }

    /// The health that its statuses and items will yet take from it, short of a cure of its own.
    pub fn aftermath(&self, id: EntityId) -> f64 {
        let (sheet, body, program) = (self.sheet(), &self.entities[id], self.scene.reader.program);
        let can = |undoes: &dyn Fn(&Output) -> bool| {
            let rules = sheet.effects(body).map(|(effect, _)| self.rule(effect));
            let mut actions = rules.filter(|it| matches!(it.timing, Timing::For(_)));
            actions.any(|rule| rule.when.is_none() && rule.outputs.iter().any(undoes))
        };
        let seconds = |bearer| match bearer {
            Bearer::Status(status) if can(&|it| *it == Output::Clear(status, Who::Me)) => 0.0,
            Bearer::Status(status) => {
                let until =
                    body.statuses.iter().find(|it| it.status == status).and_then(|it| it.until);
                until.map_or(AFTERMATH, |until| ((until - self.clock) / TICKS_PER_SECOND) as f64)
            }
            Bearer::Item(item) => {
                let kind = &program.kinds[self.entities[item].kind];
                let can_drop = can(&|it| matches!(*it, Output::Drop(named) if kind.is(named)));
                if can_drop { 0.0 } else { AFTERMATH }
            }
            Bearer::Own | Bearer::Room(_) => 0.0,
        };
        let lingering = self.kit(id).standing.iter().filter(|it| sheet.is_active(body, it.0, None));
        let loss = |&(effect, bearer): &_| {
            drain(program, &self.rule(effect).outputs, &|who| who == Who::Me) * seconds(bearer)
        };
        lingering.map(loss).sum()
    }

    fn set_off(&mut self, owner: EntityId, effect: EffectId, source: Option<EntityId>) {
        for &stroke in self.aim(owner, effect, source).iter().flatten() {
            self.strike(owner, effect, stroke);
        }
    }

    fn aim(
        &self,
        owner: EntityId,
        effect: EffectId,
        source: Option<EntityId>,
    ) -> Option<Strokes<'p>> {
        self.sheet().is_active(&self.entities[owner], effect, source).then_some(())?;
        self.strokes(owner, &self.rule(effect).outputs, source)
    }

    /// A choice takes its hardest branch, and a gamble each branch in turn.
    fn strokes(
        &self,
        owner: EntityId,
        outputs: &'p [Output],
        source: Option<EntityId>,
    ) -> Option<Strokes<'p>> {
        let mut strokes = Strokes::new();
        for output in outputs {
            if let Output::Either(branches) | Output::AtRandom(branches) = output {
                let aimed = branches.iter().filter_map(|it| self.strokes(owner, it, source));
                let mut aimed: Vec<_> = aimed.collect();
                let bite = |&index: &usize| self.bite(owner, &aimed[index], 1.0);
                let index = match output {
                    Output::Either(_) => {
                        (0..aimed.len()).rev().max_by(|a, b| bite(a).total_cmp(&bite(b)))
                    }
                    _ => ((self.clock / TICKS_PER_SECOND) as usize).checked_rem(aimed.len()),
                };
                strokes.extend(aimed.swap_remove(index?));
                continue;
            }
            let (on, other) = output.parties();
            let on = self.target(owner, on, source, output)?;
            let other = match other {
                Some(who) => Some(self.target(owner, who, source, output)?),
                None => None,
            };
            if matches!(output, Output::Attack(_) | Output::Take(_)) && !self.reaches(owner, on) {
                return None;
            }
            strokes.push(Stroke { output, on, other });
        }
        Some(strokes)
    }

    /// For `any`, help goes to its own side if it can, and all else to the other.
    fn target(
        &self,
        owner: EntityId,
        who: Who,
        source: Option<EntityId>,
        output: &Output,
    ) -> Option<EntityId> {
        let Some(class) = class_of(who) else {
            return if who == Who::Me { Some(owner) } else { source };
        };
        let (body, kinds) = (&self.entities[owner], &self.scene.reader.program.kinds);
        let is_help = matches!(output, Output::Heal(..) | Output::Clear(..));
        let senses = |at| {
            kinds[class.kind].root == Root::Furniture
                || matches!(output, Output::Attack(_))
                || (body.position.distance(at) <= body.stats[Stat::VisionRange]
                    && (!kinds[body.kind].has_sight
                        || self.surroundings.is_in_view(body.position, at)))
        };
        let (mut best, sheet) = ((f64::INFINITY, None), self.sheet());
        for other in self.entities.all() {
            if other.id != owner && sheet.is_of(other, class) {
                let is_second_best =
                    matches!(who, Who::Any(_)) && self.opposes(owner, other.id) == is_help;
                let rank =
                    body.position.distance(other.position) + if is_second_best { 1e6 } else { 0.0 };
                if rank < best.0 && senses(other.position) {
                    best = (rank, Some(other.id));
                }
            }
        }
        best.1
    }
}
