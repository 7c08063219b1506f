//! Compares forecasts: first of the manoeuvres, and then of each action on the best of those.

use std::cell::RefCell;

use super::blows::{Opening, Salvo};
use super::combos::{Link, combo};
use super::forecast::{Forecast, Plan, SLIGHT, Situation};
use super::kit::is_harmful;
use super::manoeuvres::{Manoeuvre, charges, errands};
use super::scene::{ME, Scene, known};
use super::surroundings::Surroundings;
use crate::effects::actions::Ability;
use crate::effects::targets::{Aimed, Stroke, is_needless};
use crate::effects::wants::Want;
use crate::eval::Reader;
use glassmind_lang::base::EntityId;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::program::{EffectId, Output, Value};

/// How many outcomes of a gamble are played.
const MOST_OUTCOMES: usize = 12;
/// What it must gain to turn from a walk that it has begun. Forecasts go by whole seconds, so two
/// that are half a second apart may differ by a blow.
const RESOLVE: f64 = 1.5;

/// What a creature brings to a draw.
#[derive(Clone, Copy, Default)]
pub struct Mood {
    /// Whether it chooses for the rest of this second, and not as if a new one began.
    pub is_midway: bool,
    /// Whether it has waited too long for an enemy to come to it.
    pub is_impatient: bool,
}

/// What it expects of one action.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// Which of the action's ways to aim it is for.
    pub way: usize,
    pub with: Forecast,
    /// The same seconds if the points were thrown away.
    pub without: Forecast,
    /// How much better it is than that, in an enemy's points of health.
    pub good: f64,
    /// The same for all that it would do with this second's points, against doing nothing.
    pub gain: f64,
    pub objection: Option<Objection>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objection {
    /// It could die of it, with no help from anyone.
    Lethal,
    AlreadySo,
    /// With these targets it only works against its wants.
    Baneful,
    /// Its side would pay health, and the fight would go no better.
    TooCostly,
    /// It leaves things worse in some other way.
    Setback,
    Pointless,
    /// The time or the points are better spent on its manoeuvre.
    Untimely,
    /// It would do more a second later.
    TooEarly,
}

pub(super) struct Judge<'a> {
    situation: Situation<'a>,
    /// Each with whether there is a way to walk it.
    charges: Vec<(Manoeuvre, bool)>,
    errands: Vec<Manoeuvre>,
    /// Whether it can hurt an enemy without closing in.
    can_shoot: bool,
    /// What every forecast would have it strike with now.
    hardest_blow: Option<Salvo<'a>>,
    /// A step out of harm's way.
    aside: Option<Manoeuvre>,
    /// The best manoeuvre with no action first.
    pub baseline: (Manoeuvre, Forecast),
    /// Its combination, if it does better to keep that up than to strike plain blows.
    combo: Vec<Link>,
    /// For each cost, the forecast if so many points were thrown away.
    wasted: RefCell<Vec<(f64, Forecast)>>,
}

impl<'a> Judge<'a> {
    pub fn new(
        reader: Reader<'a>,
        me: EntityId,
        wants: &[Want],
        abilities: &[Ability],
        mood: Mood,
    ) -> Self {
        let known = known(reader, me);
        let (charges, errands) =
            (charges(reader, me, &known), errands(reader, me, wants, abilities));
        let manoeuvres = charges.iter().map(|charge| charge.0).chain(errands.iter().copied());
        let mut targets: Vec<_> = manoeuvres.filter_map(Manoeuvre::target).collect();
        for way in abilities.iter().flat_map(|ability| ability.ways.iter().flatten()) {
            for stroke in outcomes(way).flatten() {
                targets.extend([stroke.on].into_iter().chain(stroke.other));
            }
        }
        let can_shoot = abilities.iter().any(|ability| {
            let outputs = &reader.program.effects[ability.effect].rule.outputs;
            let is_shot = |it: &&Output| {
                !matches!(it, Output::Attack(_))
                    && is_harmful(reader.program, std::slice::from_ref(it))
            };
            ability.ways.is_ok() && outputs.iter().flat_map(Output::leaves).any(|it| is_shot(&it))
        });
        let into_second = (reader.state.step + TICKS_PER_SECOND - 1) % TICKS_PER_SECOND;
        let open_charge = charges.iter().find(|charge| charge.1).or(charges.first());
        let situation = Situation {
            scene: Scene::of(reader, me, &known, &targets),
            surroundings: Surroundings::of(reader, me, wants, &known),
            spent: if mood.is_midway { reader.entity(me).powers.spent } else { 0.0 },
            ticks: TICKS_PER_SECOND - if mood.is_midway { into_second } else { 0 },
            is_impatient: mood.is_impatient,
            charge: open_charge.map_or(Manoeuvre::Stay, |charge| charge.0),
        };
        let sketch = situation.sketch();
        let hardest_blow = sketch.hardest_blow(ME);
        situation.scene.spare.set(Some(sketch.entities));
        let aside = situation.surroundings.clearing().map(Manoeuvre::StepAside);
        let mut judge = Self {
            situation,
            charges,
            errands,
            can_shoot,
            hardest_blow,
            aside,
            baseline: (Manoeuvre::Stay, Forecast::default()),
            combo: Vec::new(),
            wasted: RefCell::default(),
        };
        let best = |combo: &[Link]| {
            let play = |manoeuvre| judge.situation.play(Plan { combo, ..Plan::on(manoeuvre) });
            judge.best_manoeuvre(None, false, &play)
        };
        let (plain, combo) = (best(&[]), combo(abilities, wants));
        let kept_up = (!combo.is_empty() && judge.situation.sketch().opponent(ME).is_some())
            .then(|| best(&combo));
        (judge.baseline, judge.combo) = match kept_up {
            Some(kept_up) if kept_up.1.gain_over(&plain.1) > SLIGHT => (kept_up, combo),
            _ => (plain, Vec::new()),
        };
        judge
    }

    fn plan(&self, manoeuvre: Manoeuvre) -> Plan<'_> {
        Plan { combo: &self.combo, ..Plan::on(manoeuvre) }
    }

    /// Where its manoeuvre takes it now, if anywhere.
    pub fn stop(&self) -> Option<Value> {
        let Situation { scene, surroundings, .. } = &self.situation;
        self.baseline.0.stop(scene.reader, scene.me(), surroundings)
    }

    /// A fighter closes in unless it has a reason not to. Of manoeuvres that come out alike it takes the
    /// first: staying in a wanted place, an errand, closing in, staying anywhere else. A second
    /// look, after an action, takes up no errand but the one `chosen` at the first.
    fn best_manoeuvre(
        &self,
        chosen: Option<Manoeuvre>,
        has_leapt: bool,
        play: &dyn Fn(Manoeuvre) -> Forecast,
    ) -> (Manoeuvre, Forecast) {
        let (situation, played) = (&self.situation, |manoeuvre| (manoeuvre, play(manoeuvre)));
        let open = self.charges.iter().filter(|charge| charge.1 || has_leapt);
        let mut charge = self.best(
            open.take(if chosen.is_some() { 1 } else { usize::MAX }).map(|charge| played(charge.0)),
        );
        let is_dire = |forecast: &Forecast| match situation.is_impatient {
            true => forecast.end.is_some() && !forecast.kills(),
            false => {
                forecast.end.is_some() || (forecast.suffered() > 0.0 && forecast.dealt() <= 0.0)
            }
        };
        let is_free = charge.as_ref().is_none_or(|charge| is_dire(&charge.1));
        let may_wait =
            !situation.is_impatient && (has_leapt || situation.surroundings.is_in_haven());
        let mut stay = (is_free || may_wait || self.can_shoot).then(|| played(Manoeuvre::Stay));
        if let (Some((_, waiting)), Some((_, closing))) = (&stay, &charge) {
            let keeps_boon = may_wait && waiting.boons > closing.boons + SLIGHT;
            if keeps_boon && waiting.suffered() <= 0.0 {
                charge = None;
            } else if !(keeps_boon || is_free || (self.can_shoot && waiting.dealt() > 0.0)) {
                stay = None;
            }
        }
        let is_hurt = stay.as_ref().is_some_and(|stay| stay.1.fates[0].change < 0.0);
        let flight = (is_free && is_hurt).then(|| self.flight()).flatten();
        // To be run down is no better than to stand and fight.
        let flight = flight.map(played).filter(|flight| flight.1.end.is_none());
        let (stay_first, stay_last) =
            if situation.surroundings.is_in_haven() { (stay, None) } else { (None, stay) };
        let is_bound = situation.is_impatient && !is_free;
        let is_open = |manoeuvre: &Manoeuvre| {
            !(is_bound && manoeuvre.ends_in_waiting())
                && chosen.is_none_or(|chosen| chosen == *manoeuvre)
        };
        let errands = self.errands.iter().copied().filter(is_open).map(played);
        let rest = self.aside.filter(is_open).map(played).into_iter().chain(flight);
        self.best(stay_first.into_iter().chain(errands).chain(charge).chain(stay_last).chain(rest))
            .unwrap_or_else(|| played(Manoeuvre::Stay))
    }

    fn best(
        &self,
        played: impl Iterator<Item = (Manoeuvre, Forecast)>,
    ) -> Option<(Manoeuvre, Forecast)> {
        let scene = &self.situation.scene;
        let bound_for = &scene.reader.entity(scene.me()).powers.bound_for;
        let is_begun = |it: Manoeuvre| *bound_for != Value::None && it.destination() == *bound_for;
        let head_start = |it| if is_begun(it) { RESOLVE } else { 0.0 };
        played.reduce(|best, next| {
            let gain = next.1.gain_over(&best.1) + head_start(next.0) - head_start(best.0);
            if gain > SLIGHT { next } else { best }
        })
    }

    fn flight(&self) -> Option<Manoeuvre> {
        let (scene, sketch) = (&self.situation.scene, self.situation.sketch());
        let foe = sketch.opponent(ME)?;
        let by = self.situation.surroundings.escape(sketch.at(ME), sketch.at(foe))?;
        Some(Manoeuvre::Flee { foe: scene.figure(foe).real, by })
    }

    /// Of the ways to aim an action, the best that there is nothing against.
    pub fn appraise(&self, ability: &Ability) -> Option<Appraisal> {
        let ways = ability.ways.iter().flatten().enumerate();
        let all = ways.map(|way| self.appraise_way(ability, way));
        let rank =
            |it: &Appraisal| (it.objection.is_none(), it.objection != Some(Objection::Lethal));
        all.reduce(|best, next| {
            let is_better = (rank(&next), next.gain) > (rank(&best), best.gain + SLIGHT);
            if is_better { next } else { best }
        })
    }

    fn appraise_way(
        &self,
        &Ability { effect, cost, .. }: &Ability,
        (index, way): (usize, &Aimed),
    ) -> Appraisal {
        let (situation, (manoeuvre, baseline)) = (&self.situation, &self.baseline);
        let (reader, me) = (situation.scene.reader, situation.scene.me());
        let outcomes: Vec<_> = outcomes(way).collect();
        let strokes = || outcomes.iter().flatten();
        let mut appraisal = Appraisal {
            way: index,
            with: Forecast::default(),
            without: Forecast::default(),
            good: 0.0,
            gain: 0.0,
            objection: Some(Objection::AlreadySo),
        };
        if strokes().all(|stroke| is_needless(reader, stroke, TICKS_PER_SECOND)) {
            return appraisal;
        } else if !way.may_serve {
            return Appraisal { objection: Some(Objection::Baneful), ..appraisal };
        }
        let local = |id| situation.scene.local(id).unwrap_or(ME);
        let salvo = |strokes: Vec<Stroke>| {
            let moved = |it: Stroke| Stroke { on: local(it.on), other: it.other.map(local), ..it };
            Opening { effect, cost, strokes: strokes.into_iter().map(moved).collect() }
        };
        let salvos: Vec<_> = outcomes.iter().cloned().map(salvo).collect();
        let play = |plan: Plan| {
            let play = |salvo| situation.play(Plan { opening: Some(salvo), ..plan });
            Forecast::mean(salvos.iter().map(play).collect())
        };
        let play_on = |manoeuvre| play(self.plan(manoeuvre));
        let has_leapt = strokes().any(|stroke| stroke.on == me && stroke.other.is_some());
        // What it does first may change its mind about where to go.
        let (then, with) = match has_leapt || self.is_held_back() {
            true => self.best_manoeuvre(Some(*manoeuvre), has_leapt, &play_on),
            false => (*manoeuvre, play_on(*manoeuvre)),
        };
        let is_blow = self.is_hardest_blow(&salvos);
        let without = if is_blow { baseline.clone() } else { self.wasted(effect, cost) };
        let truce = Plan { is_truce: true, ..Plan::on(Manoeuvre::Stay) };
        let is_lethal = with.end.is_some()
            && play(truce)
                .end
                .is_some_and(|end| situation.play(truce).end.is_none_or(|anyway| end < anyway));
        let is_early = || {
            let lasts = |it: &Stroke| {
                it.on == me && matches!(it.output, Output::Apply(..) | Output::Modify(_, Some(_)))
            };
            self.hardest_blow.is_none()
                && with.dealt() > 0.0
                && strokes().all(lasts)
                && play(Plan { is_put_off: true, ..self.plan(then) }).fight > with.fight + SLIGHT
        };
        let (good, gain) = (with.gain_over(&without), with.gain_over(baseline));
        // Where the forecast sees no difference its wants decide, but not to swap one place for another.
        let has_reason = way.worth > 0.0 && !(has_leapt && situation.surroundings.is_in_haven());
        let objection = match () {
            () if is_lethal => Some(Objection::Lethal),
            // Every forecast goes on with that blow, so to leave it out would only put it off.
            () if is_blow => None,
            () if with.is_dearer_than(&without) => Some(Objection::TooCostly),
            () if good < -SLIGHT => Some(Objection::Setback),
            () if good <= SLIGHT && !has_reason => Some(Objection::Pointless),
            () if gain < -SLIGHT => Some(Objection::Untimely),
            () => is_early().then_some(Objection::TooEarly),
        };
        (appraisal.with, appraisal.without) = (with, without);
        Appraisal { good, gain: gain.max(0.0), objection, ..appraisal }
    }

    /// Whether it keeps away from an enemy only because it would lose.
    fn is_held_back(&self) -> bool {
        matches!(
            self.baseline.0,
            Manoeuvre::Stay | Manoeuvre::StepAside(_) | Manoeuvre::Flee { .. }
        ) && !self.situation.surroundings.is_in_haven()
            && self.charges.iter().any(|charge| charge.1)
    }

    fn is_hardest_blow(&self, salvos: &[Opening]) -> bool {
        let is_same = |a: &Stroke<&Output>, b: &Stroke| a.on == b.on && *a.output == b.output;
        matches!(salvos, [salvo] if self.hardest_blow.as_ref().is_some_and(|blow| {
            blow.effect == salvo.effect
                && blow.strokes.iter().zip(&salvo.strokes).all(|(a, b)| is_same(a, b))
        }))
    }

    fn wasted(&self, effect: EffectId, cost: f64) -> Forecast {
        let mut wasted = self.wasted.borrow_mut();
        let index = wasted.iter().position(|known| known.0 == cost).unwrap_or_else(|| {
            let nothing = Opening { effect, cost, strokes: Default::default() };
            wasted.push((
                cost,
                self.situation.play(Plan { opening: Some(&nothing), ..self.plan(self.baseline.0) }),
            ));
            wasted.len() - 1
        });
        wasted[index].1.clone()
    }
}

/// The strokes of each outcome: first of every gamble's first branch, then of its second, and so on.
fn outcomes(way: &Aimed) -> impl Iterator<Item = Vec<Stroke>> {
    (0..way.branches().min(MOST_OUTCOMES)).map(|nth| way.strokes(&|count| nth % count))
}
