//! Makes a way that has been found into one that a person could follow. It goes in steps, and has a
//! way to show after each.

use super::attempt::Terms;
use super::draft::burden;
use super::grade::{DELAYS, EASY, delays_up_to, forgiven};
use super::moves::Move;
use super::outline::{blindfolded, outline, prune};
use super::planner::Planner;
use super::shrink::{Shrinking, shrink};
use super::tried::Tried;
use super::way::Way;
use glassmind::World;
use glassmind_lang::base::Ticks;
use glassmind_lang::map::Cell;

const CUTTING_TICKS: Ticks = 120_000;
const PLANNING_TICKS: Ticks = 200_000;
const POLISHING_TICKS: Ticks = 60_000;
/// Of planning.
const STEP_TICKS: Ticks = 20_000;
/// For a way that no person is to follow.
const ROUGH_TICKS: Ticks = 25_000;
/// The most steps that there can be before [`Tidier::finish`].
pub const TIDYING_STEPS: usize = 2 + (PLANNING_TICKS / STEP_TICKS) as usize;

/// How a search came out.
pub struct Finding {
    pub way: Option<Way>,
    /// At the end of the way, or else as it was.
    pub world: World,
    pub tried: Tried,
}

enum Next {
    Cutting,
    Planning(Box<Planner>),
    Polishing,
    Grading,
}

pub struct Tidier {
    start: World,
    terms: Terms,
    tried: Tried,
    /// The search's, which tidying shares.
    effort: Ticks,
    moves: Vec<Move>,
    /// The lateness that they are known to forgive.
    margin: Ticks,
    /// The moves before they were polished.
    unpolished: Vec<Move>,
    next: Next,
}

impl Tidier {
    pub(super) fn new(
        start: World,
        terms: Terms,
        tried: Tried,
        effort: Ticks,
        moves: Vec<Move>,
        planner: Option<Box<Planner>>,
    ) -> Self {
        let (margin, unpolished) = (0, Vec::new());
        let next = planner.map_or(Next::Cutting, Next::Planning);
        Self { start, terms, tried, effort, moves, margin, unpolished, next }
    }

    pub fn tried(&self) -> &Tried {
        &self.tried
    }

    /// As it stands, with no grade.
    pub fn way(&self) -> Way {
        Way::of(&self.terms.aim, &self.start, &self.moves).0
    }

    /// Says whether there was a step left to take.
    pub fn step(&mut self) -> bool {
        self.next = match std::mem::replace(&mut self.next, Next::Grading) {
            Next::Cutting => self.cut(),
            Next::Planning(planner) => self.plan(planner),
            Next::Polishing => {
                self.unpolished = self.moves.clone();
                self.shrink(Shrinking::Polishing(self.margin), POLISHING_TICKS);
                Next::Grading
            }
            Next::Grading => return false,
        };
        true
    }

    pub fn finish(mut self) -> Finding {
        while self.step() {}
        let mut forgives = self.forgiven(&DELAYS);
        // Polishing tries too few delays to be sure that it does no harm.
        if forgives < self.margin && self.moves != self.unpolished {
            std::mem::swap(&mut self.moves, &mut self.unpolished);
            match self.forgiven(&DELAYS) {
                more if more > forgives => forgives = more,
                _ => std::mem::swap(&mut self.moves, &mut self.unpolished),
            }
        }
        self.conclude(Some(forgives))
    }

    /// Only shrinks it a little.
    pub fn finish_roughly(mut self) -> Finding {
        let before = self.tried.ticks;
        self.shrink(Shrinking::Cutting, ROUGH_TICKS);
        let left = ROUGH_TICKS.saturating_sub(self.tried.ticks - before);
        self.shrink(Shrinking::Polishing(0), left);
        self.conclude(None)
    }

    fn conclude(mut self, forgives: Option<Ticks>) -> Finding {
        let (mut way, world) = Way::of(&self.terms.aim, &self.start, &self.moves);
        way.forgives = forgives;
        way.trails.iter().flatten().for_each(|&at| self.tried.reach(Cell::of(at)));
        self.tried.ticks += way.ticks;
        Finding { way: Some(way), world, tried: self.tried }
    }

    fn left(&self) -> Ticks {
        self.effort.saturating_sub(self.tried.ticks)
    }

    fn shrink(&mut self, how: Shrinking, most: Ticks) {
        let (moves, allowance) = (std::mem::take(&mut self.moves), self.left().min(most));
        self.moves =
            shrink(&self.terms.aim, &self.start, moves, how, allowance, &mut self.tried.ticks);
    }

    fn forgiven(&mut self, delays: &[Ticks]) -> Ticks {
        forgiven(&self.terms.aim, &self.start, &self.moves, delays, &mut self.tried.ticks)
    }

    fn cut(&mut self) -> Next {
        self.shrink(Shrinking::Cutting, CUTTING_TICKS);
        if self.left() == 0 {
            return Next::Grading;
        }
        self.margin = self.forgiven(delays_up_to(EASY));
        let mut ticks = 0;
        let mut objectives = outline(&self.terms, &self.start, &self.moves, &mut ticks);
        self.tried.ticks += ticks;
        if objectives.is_empty() || self.margin >= EASY {
            return Next::Polishing;
        }
        let (terms, start, spent) = (&self.terms, &self.start, &mut self.tried.ticks);
        blindfolded(start).inspect(|blind| _ = prune(&mut objectives, &terms.aim, blind, spent));
        let bound = burden(&self.moves, ticks, self.margin);
        Next::Planning(Planner::new(terms, start, objectives, bound, 0).into())
    }

    fn plan(&mut self, mut planner: Box<Planner>) -> Next {
        let (before, most) = (planner.spent, PLANNING_TICKS.min(planner.spent + self.left()));
        while planner.spent < most.min(before + STEP_TICKS) && !planner.is_over() {
            planner.round(&self.terms, &self.start, &mut self.tried);
        }
        self.tried.ticks += planner.spent - before;
        if let Some(best) = &planner.best {
            (self.moves, self.margin) = (best.moves.clone(), best.margin);
        }
        let is_over = planner.spent >= most || planner.is_over();
        if is_over { Next::Polishing } else { Next::Planning(planner) }
    }
}
