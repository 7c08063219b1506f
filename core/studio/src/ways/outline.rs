//! What a rough way comes down to: its *objectives*, such as to get the key, to get the jewel and to
//! get out. Whatever else it does is only a hint of how they can be met.

use super::aim::{Aim, End};
use super::attempt::Terms;
use super::moves::{Move, Play, Verb};
use super::signs::Sign;
use glassmind::world::Role;
use glassmind::{Input, Order, World};
use glassmind_lang::base::Ticks;
use glassmind_lang::map::Cell;

/// How long an order that was broken off is given to be carried out.
const PATIENCE: Ticks = 200;
const PRUNING_TICKS: Ticks = 30_000;

#[derive(Default)]
pub struct Objective {
    /// What holds once it has been met. The last has none, and ends with the aim.
    pub gain: Option<Sign>,
    /// The orders that were in force at its end. There is at least one.
    pub endings: Vec<Cue>,
    /// The deeds that came before.
    pub aids: Vec<Cue>,
    /// The cells that were walked through. There is at least one.
    pub trail: Vec<Cell>,
}

/// An order, and where it was given if that may matter.
#[derive(Clone)]
pub struct Cue {
    pub step: Move,
    pub from: Option<Cell>,
}

impl Cue {
    /// The order, after a walk to where it was given.
    pub fn in_place(&self) -> impl Iterator<Item = Move> + use<> {
        let walk = self.from.map(|from| Move::whole(self.step.by, Verb::Walk(from)));
        walk.into_iter().chain([self.step.clone()])
    }

    fn of(step: &Move, world: &World) -> Self {
        let goes_there = match &step.verb {
            Verb::Do(order) => !matches!(**order, Order::PutDown(_) | Order::Say(..)),
            verb => !matches!(verb, Verb::Command(..)),
        };
        let ticks = if step.ends_when_done { step.ticks } else { step.ticks.max(PATIENCE) };
        Self {
            step: Move { ticks, ends_when_done: true, ..step.clone() },
            from: (!goes_there).then(|| step.cell(world)),
        }
    }
}

/// Empty if the way has no order.
pub fn outline(terms: &Terms, start: &World, moves: &[Move], spent: &mut Ticks) -> Vec<Objective> {
    let (mut play, mut objectives) = (Play::new(&terms.aim, start), Vec::new());
    let (mut objective, mut held, mut is_busy) = (Objective::default(), Vec::new(), false);
    for step in moves.iter().chain(&Move::closing(moves)) {
        if !matches!(step.verb, Verb::Wait | Verb::Stop) {
            let cue = Cue::of(step, &play.world);
            // A command or a word leaves the last order running.
            let lasting = objective.endings.pop().filter(|_| is_busy && cue.from.is_some());
            objective.endings = lasting.into_iter().chain([cue.clone()]).collect();
            objective.aids.extend((!matches!(step.verb, Verb::Walk(_))).then_some(cue));
        }
        let last = objective.endings.last().map(|cue| cue.step.clone());
        let result = play.make_watched(step, |world, _| {
            objective.trail.extend(last.as_ref().map(|last| last.cell(world)));
        });
        let Some(last) = last else { continue };
        objective.trail.push(last.cell(&play.world));
        is_busy = !last.is_done(&play.world);
        if result == Err(End::Reached) {
            if let Verb::Walk(_) = last.verb {
                // It may have been on its way to somewhere else.
                let step = Move::whole(last.by, Verb::Walk(last.cell(&play.world)));
                objective.endings.push(Cue { step, from: None });
            }
            objectives.push(objective);
            break;
        }
        let before = std::mem::replace(&mut held, terms.ordinary.gains(&play.world));
        objective.gain = held.iter().copied().find(|sign| !before.contains(sign));
        if objective.gain.is_some() {
            // The aim may follow with no further order.
            let next = Objective { endings: objective.endings.clone(), ..Objective::default() };
            objectives.push(std::mem::replace(&mut objective, next));
        }
    }
    for Objective { endings, aids, trail, .. } in &mut objectives {
        aids.retain(|aid| endings.iter().all(|ending| ending.step != aid.step));
        trail.dedup();
    }
    *spent += play.world.tick() - start.tick();
    objectives
}

/// The same world, in which no NPC sees. None if none did.
pub fn blindfolded(start: &World) -> Option<World> {
    let (reader, mut blind) = (start.reader(), None);
    for npc in reader.state.entities.present() {
        if npc.role != Role::Player && reader.kind(npc.id).has_sight {
            let blinding = Input::Set(Some(npc.id), "vision_range".into(), 0.0.into());
            // One that refuses is only in the way for longer.
            _ = blind.get_or_insert_with(|| start.clone()).apply(&blinding);
        }
    }
    blind
}

/// Leaves out the objectives that are needless where nobody sees. Says whether it could tell: their
/// last orders alone must reach the aim there.
pub fn prune(objectives: &mut Vec<Objective>, aim: &Aim, blind: &World, spent: &mut Ticks) -> bool {
    let most = *spent + PRUNING_TICKS;
    let mut works = |objectives: &[Objective], without: usize| {
        let kept = objectives.iter().enumerate().filter(|it| it.0 != without);
        let moves = Vec::from_iter(kept.flat_map(|it| &it.1.endings).flat_map(Cue::in_place));
        let mut play = Play::new(aim, blind);
        play.deadline = play.deadline.min(blind.tick() + most.saturating_sub(*spent));
        let closing = Move::closing(&moves);
        let mut ends = moves.iter().chain(&closing).filter_map(|step| play.make(step).err());
        let end = ends.find(|end| *end != End::Refused);
        *spent += play.world.tick() - blind.tick();
        end == Some(End::Reached)
    };
    let (can_tell, mut index) = (works(objectives, usize::MAX), 0);
    while can_tell && index + 1 < objectives.len() {
        match works(objectives, index) {
            true => _ = objectives.remove(index),
            false => index += 1,
        }
    }
    can_tell
}
