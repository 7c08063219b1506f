//! `cooldown`: a goal that has ended cannot be started again for a time.

use super::Thread;
use crate::world::{Cooldown, Failure};
use glassmind_lang::program::GoalId;

impl Thread<'_, '_> {
    /// Its length is read as the goal ends, with the goal's variables.
    pub(super) fn start_cooldown(&mut self, depth: usize) {
        let Some(lasting) = &self.goal(depth).cooldown else { return };
        let outer = self.stage.budget.begin_turn();
        let ticks = self.stage.reader().ticks(lasting, &self.scope(depth));
        self.stage.budget.resume_turn(outer);
        let (goal, since) = (self.frame(depth).goal, self.stage.state.clock);
        match ticks {
            Ok(ticks) => {
                let cooldowns = &mut self.stage.entity(self.actor).mind.cooldowns;
                cooldowns.retain(|old| old.goal != goal && old.until > since);
                cooldowns.push(Cooldown { goal, since, until: since.saturating_add(ticks) });
            }
            Err(fault) if fault.is_unset() => {}
            Err(fault) => self.stage.report(self.actor, &fault),
        }
    }

    /// Why a `do` cannot start a goal, if it cannot.
    pub(super) fn refusal_of(&self, goal: GoalId) -> Option<Failure> {
        let left =
            self.stage.state.entities.at(self.place).mind.cooling(goal, self.stage.state.clock)?;
        Some(Failure::CoolingDown(self.program.goals[goal].name.clone(), left))
    }
}
