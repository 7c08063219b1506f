//! Carries each actor's [`Ranking`]s through a save or an edit, beside the state and outside its hash.

use serde::{Deserialize, Serialize};

use super::capture::Capture;
use super::model as saved;
use super::restore::Binder;
use crate::world::{Ranking, StackId, Standing, State};
use glassmind_lang::base::{EntityId, Text};
use glassmind_lang::program::Compiled;

#[derive(Serialize, Deserialize)]
pub struct SavedRanking {
    actor: EntityId,
    stack: Option<u32>,
    source: Text,
    tick: u64,
    count: usize,
    entries: Vec<(saved::Value, Standing)>,
}

pub fn write(program: &Compiled, state: &State) -> Vec<SavedRanking> {
    let mut all = Vec::new();
    for entity in state.entities.all() {
        for Ranking { stack, source, tick, count, entries, .. } in &entity.mind.rankings {
            let entries =
                entries.iter().map(|it| (Capture(program).value(&it.0), it.1.clone())).collect();
            let (actor, stack) = (entity.id, stack.map(|id| id.0));
            all.push(SavedRanking {
                actor,
                stack,
                source: source.clone(),
                tick: *tick,
                count: *count,
                entries,
            });
        }
    }
    all
}

pub fn bind(binder: &Binder, state: &mut State, saved: Vec<SavedRanking>) {
    for SavedRanking { actor, stack, source, tick, count, entries } in saved {
        if state.entities.get(actor).is_some() {
            let entries =
                Vec::from_iter(entries.into_iter().map(|it| (binder.value(&it.0), it.1))).into();
            let ranking =
                Ranking { stack: stack.map(StackId), source, span: None, tick, count, entries };
            state.entities[actor].mind.rankings.push(ranking);
        }
    }
}
