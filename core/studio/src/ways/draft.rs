//! The beginning of a plan, and how it is carried on: by a wait of whole seconds, perhaps a deed
//! that helps, and then an order that is carried out to its end.

use std::sync::Arc;

use super::aim::{End, players};
use super::attempt::{Footprints, Terms};
use super::grade::{EASY, MARGINS, delays_up_to, forgiven};
use super::moves::{Move, Play, Verb};
use super::outline::{Cue, Objective};
use glassmind::world::{Entity, Role};
use glassmind::{World, memory};
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{Dice, Ticks};
use glassmind_lang::map::{Area, Cell};

/// How many ways of going on are tried from a draft at one time.
const TRIALS: usize = 8;

/// What all the drafts of a plan share.
pub struct Brief<'a> {
    pub terms: &'a Terms,
    pub start: &'a World,
    pub objectives: &'a [Objective],
}

#[derive(Clone)]
pub struct Draft {
    pub moves: Vec<Move>,
    pub world: World,
    /// The number of the objective that it is on. Past the last, it has reached the aim.
    pub objective: usize,
    /// How late any of its orders may be, as far as is known.
    pub margin: Ticks,
    lateness: Lateness,
}

#[derive(Clone)]
enum Lateness {
    /// Most drafts are never gone on from, so this waits until one is. It holds the draft before,
    /// and how many moves lead up to the first new order.
    Untried(Arc<Draft>, usize),
    /// The world if the first order is late by the margin, unless that is 0.
    Tried(Option<Box<World>>),
}

/// How much there is to a way, counted in orders. Time, and being pressed for it, count as well.
pub fn burden(moves: &[Move], ticks: Ticks, margin: Ticks) -> f64 {
    let price = |step: &Move| if step.verb == Verb::Wait { 0.2 } else { 1.0 };
    let haste = match margin {
        0 => 5.0,
        1..3 => 4.0,
        3..EASY => 2.5,
        _ => 0.0,
    };
    moves.iter().map(price).sum::<f64>() + ticks as f64 / 400.0 + haste
}

impl Draft {
    pub fn is_tried(&self) -> bool {
        matches!(self.lateness, Lateness::Tried(_))
    }

    /// How many NPCs have sensed a player, up to a few. A plan is the surer for stirring none.
    pub fn stir(&self) -> usize {
        let reader = self.world.reader();
        let is_stirred = |npc: &&Entity| {
            npc.role != Role::Player
                && players(reader).any(|it| memory::last_sensed(reader, npc.id, it.id).is_some())
        };
        reader.state.entities.present().filter(is_stirred).take(3).count()
    }
}

impl Brief<'_> {
    pub fn blank(&self) -> Draft {
        let mut late = self.play(self.start);
        let late = late.make(&self.pause(EASY)).ok().map(|()| late.world.into());
        let (margin, lateness) = (if late.is_some() { EASY } else { 0 }, Lateness::Tried(late));
        Draft { moves: Vec::new(), world: self.start.clone(), objective: 0, margin, lateness }
    }

    pub fn burden(&self, draft: &Draft) -> f64 {
        burden(&draft.moves, draft.world.tick() - self.start.tick(), draft.margin)
    }

    /// The cell of whoever pursues a draft's objective, and how far it has to walk to where that ends.
    pub fn bearings(&self, draft: &Draft) -> (Cell, f64) {
        let objective = &self.objectives[draft.objective];
        let (step, to) = (&objective.endings[0].step, objective.trail[objective.trail.len() - 1]);
        let route = draft.world.reader().route(step.by, Area::between(to, to)).ok().flatten();
        let here = step.cell(&draft.world);
        (here, route.map_or_else(|| 1.5 * here.centre().distance(to.centre()), |it| it.cost))
    }

    fn pause(&self, ticks: Ticks) -> Move {
        self.objectives[0].endings[0].step.pause(ticks)
    }

    fn play(&self, world: &World) -> Play<'_> {
        Play::new(&self.terms.aim, world)
    }

    /// Gives the world after some moves, and the objective that is next there. None if they fail.
    fn make(
        &self,
        (from, objective): (&World, usize),
        moves: &[Move],
        tracks: &mut Footprints,
        spent: &mut Ticks,
    ) -> Option<(World, usize)> {
        let mut play = self.play(from);
        tracks.follow(from);
        let make = |step| play.make_watched(step, |world, _| tracks.follow(world));
        let mut result = moves.iter().try_for_each(make);
        let ends_last = |step: &Move| {
            self.objectives[objective..].len() == 1
                && self.objectives[objective].endings.iter().any(|cue| cue.step == *step)
        };
        if result.is_ok() && moves.last().is_some_and(ends_last) {
            result = Err(play.finish(&[self.pause(0)]));
        }
        tracks.close(&play.world, result == Err(End::Lost));
        *spent += (play.world.tick() - from.tick()).max(1);
        let next = match result {
            Ok(()) => {
                let gains = self.terms.ordinary.gains(&play.world);
                let is_met = |it: &&Objective| it.gain.is_some_and(|gain| gains.contains(&gain));
                objective + self.objectives[objective..].iter().take_while(is_met).count()
            }
            Err(End::Reached) => self.objectives.len(),
            Err(_) => return None,
        };
        Some((play.world, next))
    }

    /// Learns a draft's margin, by trying it with its first order late, and with its newest.
    pub fn try_late(&self, draft: &Draft, spent: &mut Ticks) -> Draft {
        let Lateness::Untried(before, waited) = &draft.lateness else { return draft.clone() };
        let (from, new) = ((&before.world, before.objective), &draft.moves[before.moves.len()..]);
        let mut survive = |from: (&World, usize), moves: &[Move]| {
            self.make(from, moves, &mut Footprints::default(), spent)
                .filter(|end| end.1 >= draft.objective)
                .map(|end| end.0)
        };
        let mut margins = MARGINS.into_iter().rev().filter(|&margin| margin <= before.margin);
        let survived = margins.find_map(|margin| {
            let pause = [self.pause(margin)];
            let late = match &before.lateness {
                Lateness::Tried(Some(late)) if margin == before.margin => {
                    survive((late, before.objective), new)?
                }
                _ => {
                    let mut play = self.play(self.start);
                    pause.iter().chain(&before.moves).try_for_each(|it| play.make(it)).ok()?;
                    survive((&play.world, before.objective), new)?
                }
            };
            let mut orders = (*waited..new.len()).filter(|&at| new[at].verb != Verb::Wait);
            orders.try_for_each(|at| {
                survive(from, &[&new[..at], &pause, &new[at..]].concat()).map(|_| ())
            })?;
            Some((margin, Some(late.into())))
        });
        let (margin, late) = survived.unwrap_or((0, None));
        if margin < before.margin {
            *spent += before.world.tick() - self.start.tick();
        }
        Draft { margin, lateness: Lateness::Tried(late), ..draft.clone() }
    }

    /// The same for a whole plan, which is worth trying with each order late in turn.
    pub fn grade(&self, plan: Draft, spent: &mut Ticks) -> Draft {
        let delays = delays_up_to(plan.margin);
        Draft { margin: forgiven(&self.terms.aim, self.start, &plan.moves, delays, spent), ..plan }
    }

    /// Tries to go on from a draft in several ways, after ever longer waits. Gives the drafts that came
    /// of it, and the tracks of every trial.
    pub fn extend(
        &self,
        from: &Arc<Draft>,
        dice: &Dice,
        spent: &mut Ticks,
    ) -> (Vec<Draft>, Vec<Footprints>) {
        let (mut waiting, mut drafts) = (self.play(&from.world), Vec::new());
        let longest = [1, 3, 6, 10][dice.below(4)];
        let mut trials = Vec::from_iter((0..TRIALS).map(|_| Footprints::default()));
        for tracks in &mut trials {
            let waited = waiting.world.tick() - from.world.tick();
            let (wait, leg) = (self.pause(waited), self.choose(from, &waiting.world, dice));
            if let Some((world, objective)) =
                self.make((&waiting.world, from.objective), &leg, tracks, spent)
            {
                let wait = Vec::from_iter((waited > 0).then_some(wait));
                let lateness = Lateness::Untried(from.clone(), wait.len());
                let moves = [&from.moves[..], &wait, &leg].concat();
                drafts.push(Draft { moves, world, objective, margin: from.margin, lateness });
            }
            let (mut longer, more) = (waiting.clone(), seconds(dice, longest));
            *spent += more;
            waiting = if longer.make(&self.pause(more)).is_ok() { longer } else { waiting };
        }
        (drafts, trials)
    }

    fn choose(&self, draft: &Draft, world: &World, dice: &Dice) -> Vec<Move> {
        let objective = &self.objectives[draft.objective];
        let follow = |cue: &Cue| match cue.from != Some(cue.step.cell(world)) && dice.unit() < 0.5 {
            true => Vec::from_iter(cue.in_place()),
            false => vec![cue.step.clone()],
        };
        let ending = &objective.endings[dice.below(objective.endings.len())];
        let mut moves = match dice.unit() < 0.35 {
            true if !objective.aids.is_empty() && dice.unit() < 0.5 => {
                follow(&objective.aids[dice.below(objective.aids.len())])
            }
            true => Vec::from_iter(self.terms.repertoire.any_command(world, ending.step.by, dice)),
            false => Vec::new(),
        };
        // A deed that was walked to may be a step of its own.
        if moves.len() > 1 && dice.unit() < 0.5 {
            return moves;
        }
        let pause = if moves.is_empty() { 0 } else { seconds(dice, 4) };
        moves.extend((pause > 0).then(|| ending.step.pause(pause)));
        match dice.unit() < 0.55 {
            true => moves.extend(follow(ending)),
            false => moves.push(self.stopover(objective, &ending.step, world, dice)),
        }
        moves
    }

    /// A walk to somewhere on the rough way's trail, or else not far out of the way.
    fn stopover(&self, objective: &Objective, ending: &Move, world: &World, dice: &Dice) -> Move {
        let (here, end) = (ending.cell(world), objective.trail[objective.trail.len() - 1]);
        let cells = if dice.unit() < 0.3 { &objective.trail } else { &self.terms.repertoire.open };
        let length = |via: &Cell| [here, end].map(|it| it.centre().distance(via.centre()));
        let length = |via: &&Cell| length(via).iter().sum::<f64>();
        let some = (0..=dice.below(4)).filter_map(|_| dice.pick(cells));
        let via = some.min_by(|a, b| length(a).total_cmp(&length(b)));
        Move::whole(ending.by, Verb::Walk(*via.unwrap_or(&end)))
    }
}

/// From none to `most` whole seconds.
fn seconds(dice: &Dice, most: usize) -> Ticks {
    dice.below(most + 1) as Ticks * TICKS_PER_SECOND
}
