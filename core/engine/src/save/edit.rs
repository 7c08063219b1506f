//! Applies edited text to a running world.
//!
//! Renames come first. What the edit does away with is then ended, under the old text, so that each
//! `on exit` runs. The state is bound to the new program, and brought in line with what that
//! declares anew.

use super::arguments::{arguments, renew_stale_calls, swap_lists};
use super::capture::capture;
use super::keys::Constants;
use super::persistent::{Roll, carry_across};
use super::reconcile::reconcile;
use super::renaming::{rename, renamed_program};
use super::restore::Binder;
use super::unreadable::Damage;
use super::{pursuers, rankings};
use crate::eval::{Stage, Unobserved};
use crate::goals;
use crate::sim::BUILTINS;
use crate::world::{Caches, Event, Happening, Reason, Role, Stack, State};
use glassmind_lang::base::EntityId;
use glassmind_lang::base::words::fold;
use glassmind_lang::program::{Callee, Compiled, GoalId, Value};
use glassmind_lang::renames::Renames;

pub fn edit(old: &Compiled, state: &State, new: &Compiled) -> Result<(State, Vec<Event>), Damage> {
    let (mut before, mut events) = (state.clone(), Vec::new());
    let renames = Renames::between(old.project(), new.project());
    let renamed = renamed_program(old, &renames);
    let mut notes =
        renamed.as_ref().map(|it| rename(&mut before, [old, it], &renames)).unwrap_or_default();
    let old = renamed.as_ref().unwrap_or(old);

    let caches = &mut Caches::of(old, &before);
    let observer = &mut Unobserved;
    let stage = &mut Stage::new(old, &mut before, caches, &mut events, observer, BUILTINS);
    let roll = Roll::of(stage.reader());
    let kept = roll.gather(stage.reader());
    notes.extend(retire(stage, new));
    let calls = arguments(stage.reader());
    // These refer to the old program, and could no longer be described.
    events.clear();

    let old_constants = Constants::of(old);
    let is_changed = |goal| !is_same_goal(new, goal, old, &old_constants);
    let mut binder = Binder::new(new, &is_changed);
    let mut after = binder.restore(&capture(old, &before))?;
    after.entities.serials.retain(|kind, _| new.kinds.iter().any(|it| fold(&it.name) == *kind));
    pursuers::bind(new, &mut after, &pursuers::write(old, &before));
    rankings::bind(&binder, &mut after, rankings::write(old, &before));
    let bound = after.clone();

    let caches = &mut Caches::of(new, &after);
    let stage = &mut Stage::new(new, &mut after, caches, &mut events, observer, BUILTINS);
    for (actor, note) in notes.into_iter().chain(binder.notes) {
        stage.emit(actor, Happening::Noted(note.into()));
    }
    reconcile(stage, old, &before);
    carry_across(stage, &roll, &kept);
    swap_lists(stage.state, &bound);
    renew_stale_calls(stage, &calls);
    Ok((after, events))
}

fn is_same_goal(own: &Compiled, goal: GoalId, other: &Compiled, others: &Constants) -> bool {
    matches!(others.counterpart(own, &Callee::Goal(goal).into()),
        Some(&Value::Goal(Callee::Goal(twin))) if other.goals[twin].fingerprint == own.goals[goal].fingerprint)
}

/// Ends the entities and goals that cannot go on, and says what became of the stacks.
fn retire(stage: &mut Stage, new: &Compiled) -> Vec<(EntityId, String)> {
    let (old, constants, mut notes) = (stage.program, Constants::of(new), Vec::new());
    for id in stage.state.entities.all().iter().map(|entity| entity.id).collect::<Vec<_>>() {
        let kind = stage.entity(id).kind;
        let heir = match constants.counterpart(old, &Value::Kind(kind)) {
            Some(&Value::Kind(heir)) if new.kinds[heir].root == old.kinds[kind].root => {
                &new.kinds[heir]
            }
            _ => {
                stage.remove(id);
                // This frees its name for whatever the new text means by it.
                stage.entity(id).role = Role::Extra;
                continue;
            }
        };
        let is_still_declared = |stack: &Stack| {
            let Reason::Starter(line) = stack.reason else { return true };
            let root = constants.counterpart(old, &stack.root.into());
            let mut same_line = heir.starters.iter().filter(|starter| starter.fingerprint == line);
            same_line.any(|starter| {
                starter.call.callee.constant().is_none_or(|callee| Some(callee) == root)
            })
        };
        for index in 0..stage.entity(id).mind.stacks.len() {
            let stack = &stage.state.entities[id].mind.stacks[index];
            let keep = if is_still_declared(stack) {
                surviving_depth(stack, old, new, &constants)
            } else {
                Some(0)
            };
            if keep == Some(0) {
                notes.push((
                    id,
                    format!(
                        "`{}` is dropped: the line behind it is changed or gone",
                        old.callee_name(stack.root)
                    ),
                ));
            }
            keep.inspect(|&depth| goals::cut_stack(stage, id, index, depth));
        }
    }
    goals::settle(stage);
    notes
}

/// How many of a stack's frames are kept, if not all of it: down to the first changed goal.
fn surviving_depth(
    stack: &Stack,
    old: &Compiled,
    new: &Compiled,
    constants: &Constants,
) -> Option<usize> {
    let depth =
        stack.frames.iter().position(|frame| !is_same_goal(old, frame.goal, new, constants))?;
    let exists =
        constants.counterpart(old, &Callee::Goal(stack.frames[depth].goal).into()).is_some();
    // An unchanged caller cannot name a goal that is gone, unless through a variable or `uses`.
    Some(if exists { depth + 1 } else { 0 })
}
