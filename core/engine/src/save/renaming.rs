//! The first part of an edit: what is only renamed goes on as it was.
//!
//! The old text with the new names compiles to the same ids, so the state fits it as it is.

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Text};
use glassmind_lang::compile::compile;
use glassmind_lang::program::Compiled;
use glassmind_lang::renames::Renames;

use super::kept::KeptMemory;
use super::pursuers;
use crate::world::{Reason, Role, State};

/// The old program under the new names, unless they would change what its text means.
pub fn renamed_program(old: &Compiled, renames: &Renames) -> Option<Compiled> {
    if renames.is_empty() {
        return None;
    }
    let new = compile(&renames.applied_to(&old.files), &old.library().text).ok()?;
    let is_heir = |(was, is): (&Text, &Text)| was == is || renames.of(was).as_deref() == Some(is);
    let is_alike = shape(old) == shape(&new) && old.vars.iter().zip(new.vars.iter()).all(is_heir);
    is_alike.then_some(new)
}

/// The sizes of all that a state indexes.
fn shape(program: &Compiled) -> Vec<usize> {
    let kinds = program.kinds.iter().flat_map(|kind| [kind.vars.len(), kind.starters.len()]);
    let goals = program.goals.iter().flat_map(|goal| {
        goal.sections.iter().map(|section| section.ops.len()).chain([goal.locals.len()])
    });
    kinds.chain(goals).chain([program.vars.len(), program.globals.len()]).collect()
}

/// Changes the few names that a state holds itself. Gives the old name of each named entity.
pub fn rename(
    state: &mut State,
    [old, new]: [&Compiled; 2],
    renames: &Renames,
) -> Vec<(EntityId, String)> {
    let mut notes = Vec::new();
    for entity in state.entities.all_mut() {
        if let Some(name) = renames.of(&entity.name) {
            let was = std::mem::replace(&mut entity.name, name.into());
            if entity.role != Role::Extra {
                notes.push((entity.id, format!("renamed from `{was}`")));
            }
        }
        let lines = old.kinds[entity.kind].starters.iter().zip(&new.kinds[entity.kind].starters);
        for stack in entity.mind.stacks.iter_mut() {
            let mut lines = lines.clone();
            if let Some((_, is)) =
                lines.find(|(was, _)| stack.reason == Reason::Starter(was.fingerprint))
            {
                stack.reason = Reason::Starter(is.fingerprint);
            }
        }
    }
    pursuers::follow_renames(state, [old, new]);
    let serials = std::mem::take(&mut state.entities.serials).into_iter();
    let serial =
        |(kind, count): (String, u64)| (renames.of(&kind).map_or(kind, |it| fold(&it)), count);
    state.entities.serials = serials.map(serial).collect();
    state.unclaimed = KeptMemory::unclaimed(state).renamed(renames).write().map(Text::from);
    notes
}
