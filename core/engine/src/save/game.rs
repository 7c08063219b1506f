//! What a game has taken over, by names.

use super::capture::Capture;
use super::model as saved;
use super::restore::Binder;
use crate::world::{Errand, Game};
use glassmind_lang::base::words::fold;

impl Capture<'_> {
    /// None if no game has left a trace, as in every save from before there were games.
    pub fn game(self, game: &Game) -> Option<saved::Game> {
        let (goals, defines) = (&self.0.goals, &self.0.defines);
        let errand = |errand: &Errand| {
            (
                errand.actor,
                errand.goal.clone(),
                errand.args.iter().map(|arg| self.value(arg)).collect(),
            )
        };
        let is_untouched = game.requests == 0
            && game.goals.is_empty()
            && game.values.is_empty()
            && game.bodies.is_empty();
        (!is_untouched).then(|| saved::Game {
            goals: game.goals.iter().map(|&goal| fold(&goals[goal].name)).collect(),
            values: (game.values.iter())
                .map(|(&(define, of), value)| (fold(&defines[define].name), of, self.value(value)))
                .collect(),
            errands: game.errands.iter().map(|(&id, open)| (id, errand(open))).collect(),
            requests: game.requests,
            bodies: game.bodies.iter().map(|(&id, &steering)| (id, steering)).collect(),
        })
    }
}

impl Binder<'_> {
    /// What is no longer external goes back to the scenario.
    pub fn game(&self, saved: &saved::Game) -> Game {
        let mut game = Game { requests: saved.requests, ..Game::default() };
        for (id, goal) in self.program.goals.entries() {
            if goal.is_external && saved.goals.contains(&fold(&goal.name)) {
                game.goals.insert(id);
            }
        }
        for (id, define) in self.program.defines.entries().filter(|(_, define)| define.is_external)
        {
            let name = fold(&define.name);
            for (_, of, value) in saved.values.iter().filter(|supplied| supplied.0 == name) {
                game.values.insert((id, *of), self.value(value));
            }
        }
        for (id, (actor, goal, args)) in &saved.errands {
            let args = args.iter().map(|arg| self.value(arg)).collect();
            game.errands.insert(*id, Errand { actor: *actor, goal: goal.clone(), args });
        }
        game.bodies.extend(saved.bodies.iter().copied());
        game
    }
}
