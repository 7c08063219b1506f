//! A short cut for levels where the difficulty is to keep out of sight. With the NPCs blindfolded,
//! exploring soon learns what has to be done. The planner then looks for a way to do that in the
//! real world, so nothing comes of it that has not been played there.

use super::attempt::Terms;
use super::effort::Effort;
use super::explorer::Explorer;
use super::outline::{blindfolded, outline, prune};
use super::planner::Planner;
use super::shrink::{Shrinking, shrink};
use super::signs::mix;
use super::tried::Tried;
use glassmind::World;
use glassmind_lang::base::Ticks;

const EXPLORING_TICKS: Ticks = 30_000;
const CUTTING_TICKS: Ticks = 20_000;
/// Then it starts again, since another outline may be easier.
const PLANNING_TICKS: Ticks = 100_000;

pub struct Rehearsal {
    blind: World,
    /// The ticks that it may still simulate.
    left: Ticks,
    /// How often it has started.
    takes: u64,
    act: Act,
}

enum Act {
    Starting,
    Exploring(Box<Explorer>),
    Planning(Box<Planner>),
}

impl Rehearsal {
    /// None if no NPC can see.
    pub fn new(start: &World, allowance: Ticks) -> Option<Self> {
        Some(Self { blind: blindfolded(start)?, left: allowance, takes: 0, act: Act::Starting })
    }

    pub fn has_plan(&self) -> bool {
        matches!(&self.act, Act::Planning(planner) if planner.best.is_some())
    }

    pub fn has_failed(&self) -> bool {
        self.left == 0 && !self.has_plan()
    }

    /// If it has a plan.
    pub fn into_planner(self) -> Option<Box<Planner>> {
        let Act::Planning(planner) = self.act else { return None };
        planner.best.is_some().then_some(planner)
    }

    /// Gives the ticks that it simulated. Only what it tries in the real world is noted in `tried`.
    pub fn round(&mut self, terms: &Terms, start: &World, tried: &mut Tried) -> Ticks {
        let mut spent = 0;
        match &mut self.act {
            Act::Starting => {
                self.takes += 1;
                let (effort, seed) = (Effort::exactly(EXPLORING_TICKS), start.state().seed);
                let mut explorer =
                    Explorer::new(&self.blind, terms.aim.clone(), effort, mix(seed, self.takes));
                explorer.terms.repertoire.is_brisk = true;
                spent = explorer.tried.ticks;
                self.act = Act::Exploring(explorer.into());
            }
            Act::Exploring(explorer) if !explorer.is_over() => {
                let before = explorer.tried.ticks;
                explorer.round();
                spent = explorer.tried.ticks - before;
            }
            Act::Exploring(explorer) => {
                let (moves, blind) = (explorer.found.take().unwrap_or_default(), &self.blind);
                let mut objectives = outline(terms, blind, &moves, &mut spent);
                if !objectives.is_empty() && !prune(&mut objectives, &terms.aim, blind, &mut spent)
                {
                    let how = Shrinking::Cutting;
                    let moves = shrink(&terms.aim, blind, moves, how, CUTTING_TICKS, &mut spent);
                    objectives = outline(terms, blind, &moves, &mut spent);
                }
                match objectives.is_empty() {
                    // Sight is not what stands in the way.
                    true => self.left = 0,
                    false => {
                        let planner = Planner::new(terms, start, objectives, f64::MAX, self.takes);
                        self.act = Act::Planning(planner.into());
                    }
                }
            }
            Act::Planning(planner) if planner.spent >= PLANNING_TICKS || planner.is_over() => {
                self.act = Act::Starting;
            }
            Act::Planning(planner) => spent = planner.round(terms, start, tried),
        }
        self.left = self.left.saturating_sub(spent.max(1));
        spent
    }
}
