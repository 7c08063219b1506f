//! A search that expands one cell a tick, so that the transport plays, steps and rewinds it.

use std::cell::RefCell;
use std::rc::Rc;

use glassmind::World;
use glassmind_studio::debug::Probe;
use glassmind_studio::lessons::Search;

/// More steps than any search has.
const ALL: i64 = 1 << 20;

pub struct Sweep {
    probe: Probe,
    /// How many steps the search is ahead of the tick.
    lead: i64,
    last_tick: u64,
    /// The search as it was last shown, and how many steps it has in all.
    shown: RefCell<Option<(Rc<Search>, usize)>>,
}

impl Sweep {
    pub(super) fn new(expression: &str) -> Self {
        Self { probe: Probe::new(expression), lead: 0, last_tick: 0, shown: RefCell::default() }
    }

    /// The search as far as it has got, and how many steps it has in all.
    pub fn now(&self, world: &World) -> Result<(Rc<Search>, usize), String> {
        let asked = Search::asked(&self.probe, world)?;
        let known = self.shown.take().filter(|(shown, _)| shown.is_like(&asked));
        let total =
            known.as_ref().map_or_else(|| asked.after(usize::MAX).expanded.len(), |it| it.1);
        let steps = (world.tick() as i64 + self.lead).clamp(0, total as i64) as usize;
        let current = known.map(|it| it.0).filter(|shown| shown.expanded.len() == steps);
        let now = (current.unwrap_or_else(|| asked.after(steps).into()), total);
        self.shown.replace(Some(now.clone()));
        Ok(now)
    }

    /// A search that is shown to its end stays so when a change makes it longer.
    pub(super) fn show(&mut self, steps: usize, world: &World) {
        let is_whole = self.now(world).is_ok_and(|(_, total)| steps >= total);
        self.lead = if is_whole { ALL } else { steps as i64 - world.tick() as i64 };
        self.last_tick = world.tick();
    }

    /// It starts again when the world does.
    pub(super) fn follow(&mut self, world: &World) {
        if std::mem::replace(&mut self.last_tick, world.tick()) > 0 && world.tick() == 0 {
            self.lead = 0;
        }
    }
}
