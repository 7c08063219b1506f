//! `expect way to` and `expect no way to`.

use super::TestRun;
use super::halt::Halt;
use crate::ways::{Aim, Effort, Finding, Seeker, Way};
use glassmind::World;
use glassmind_lang::base::{Ticks, limits};
use glassmind_lang::program::WayTrial;

impl TestRun {
    pub(super) fn expect_way(&mut self, trial: &WayTrial) -> Result<(), Halt> {
        let (within, start) = (self.ticks(&trial.within)?, self.world.clone());
        if let Some(avoid) = &trial.avoid {
            start.reader().holds(avoid, &self.running.scope())?;
        }
        let aim = Aim {
            until: trial.until.clone(),
            avoid: trial.avoid.clone(),
            locals: self.running.locals.clone(),
            deadline: start.tick() + within.min(limits::TEST_TICKS),
            allows_errors: self.allows_errors,
            ban: None,
        };
        let mut seeker = Seeker::new(&start, aim, self.effort(trial, within)?);
        // An error that cut attempts short might be all that hides a way.
        while !trial.is_wanted && !seeker.is_over() && seeker.tried().errors.is_none() {
            seeker.search_until(seeker.tried().ticks + 1);
        }
        if let Some(((way, world), (_, error))) =
            seeker.mishap().zip(seeker.tried().errors.clone()).filter(|_| !trial.is_wanted)
        {
            self.show(way, world);
            return Err(Halt::Erred(error));
        }
        let Finding { way, world, tried } = seeker.finish_roughly();
        self.searched += tried.ticks;
        let Some(way) = way else {
            if tried.unreadable.is_some() {
                start.reader().holds(&trial.until, &self.running.scope())?;
            }
            if trial.is_wanted {
                self.values = tried.extent(&start);
                return Err(Halt::NoWay(trial.until.span, within, tried.amount()));
            }
            let aim = start.program().code().quote(trial.until.span);
            self.notes.push(format!("found no way to `{aim}` in {}", tried.amount()));
            return Ok(());
        };
        if !trial.is_wanted {
            let halt = Halt::Way(trial.until.span, way.ticks);
            self.show(way, world);
            return Err(halt);
        }
        self.work += way.ticks;
        self.world = world;
        Ok(())
    }

    fn effort(&self, trial: &WayTrial, within: Ticks) -> Result<Effort, Halt> {
        let effort = match &trial.effort {
            None => Effort::fitting(&self.world, within),
            Some(ticks) => {
                Effort::exactly(self.world.reader().number(ticks, &self.running.scope())? as Ticks)
            }
        };
        let is_allowed =
            (1..=limits::SEARCH_TICKS.saturating_sub(self.searched)).contains(&effort.most);
        if is_allowed { Ok(effort) } else { Err(Halt::Effort) }
    }

    /// Makes a way part of the failure, which is then at its end.
    fn show(&mut self, way: Way, end: World) {
        self.values = way.told().collect();
        self.values.push(format!("as statements: {}", way.script(None).join("; ")));
        (self.orders, self.world) = (way.orders, end);
    }
}
