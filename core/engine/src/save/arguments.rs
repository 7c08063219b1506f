//! A running goal holds copies of what it was given. When an edit changes the source of one, such
//! as the variable that holds a route, the goal follows.

use glassmind_lang::base::{EntityId, SortedMap, fingerprint};
use glassmind_lang::program::{Call, Expr, OpKind, Starter, Step, Value};

use super::capture::Capture;
use crate::eval::{Reader, Scope, Stage};
use crate::goals;
use crate::world::{Activity, Bond, Happening, Reason, Stack, StackId, State};

/// An actor, one of its stacks, and the depth of the goal or action that was called.
type Site = (EntityId, StackId, usize);

/// Fingerprints, which compare across programs, of a call's arguments.
pub struct Arguments {
    /// As its line would give them now.
    given: u64,
    /// As the goal has them.
    held: u64,
}

/// Swaps each copy of a list that the edit has replaced, so that a loop over it goes on from
/// where it is. `bound` is the state before the changed lines took effect.
pub fn swap_lists(state: &mut State, bound: &State) {
    let replaced = |was: &[Value], is: &[Value]| -> Vec<_> {
        let is_replaced = |(was, is): &(&Value, &Value)| matches!((was, is), (Value::List(old), Value::List(_)) if !old.is_empty() && was != is);
        was.iter().zip(is).filter(is_replaced).map(|(was, is)| (was.clone(), is.clone())).collect()
    };
    let shared = replaced(&bound.globals, &state.globals);
    for entity in state.entities.all_mut() {
        let own = replaced(&bound.entities[entity.id].vars, &entity.vars);
        for stack in entity.mind.stacks.iter_mut() {
            let locals = stack.frames.iter_mut().flat_map(|frame| &mut frame.locals);
            for copy in stack.args.iter_mut().chain(locals) {
                if let Some((_, new)) = own.iter().chain(&shared).find(|(old, _)| old == copy) {
                    copy.clone_from(new);
                }
            }
        }
    }
}

/// Every call that is under way. It works on a copy of the state, since a line may draw dice.
pub fn arguments(reader: Reader) -> SortedMap<Site, Arguments> {
    let state = &reader.state.clone();
    let (reader, mut found) = (Reader { state, budget: None, ..reader }, SortedMap::new());
    for entity in state.entities.present() {
        for (index, stack) in entity.mind.stacks.iter().enumerate() {
            for depth in 0..=stack.frames.len() {
                let arguments = arguments_at(reader, entity.id, (index, stack), depth);
                found.extend(arguments.map(|it| ((entity.id, stack.id, depth), it)));
            }
        }
    }
    found
}

fn arguments_at(
    reader: Reader,
    actor: EntityId,
    (index, stack): (usize, &Stack),
    depth: usize,
) -> Option<Arguments> {
    let digest = |args: &[Value], priority: f64| {
        fingerprint(&(Capture(reader.program).values(args), priority))
    };
    let given = |call: &Call, priority: Option<&Expr>, scope: &Scope| {
        let priority = priority.map_or(Ok(0.0), |expr| reader.number(expr, scope)).ok()?;
        Some((reader.call(call, scope).ok()?.1, priority))
    };
    if let Some(post) = stack.post().filter(|_| depth == 0) {
        let mind = &reader.entity(actor).mind;
        let ((call, owner), depth) = (mind.line_at(reader.program, post)?, usize::from(post.depth));
        let locals = &mind.stacks[owner].frames[depth].locals;
        let (args, _) =
            given(call, None, &Scope { me: Some(actor), locals, frame: Some((owner, depth)) })?;
        return Some(Arguments { given: digest(&args, 0.0), held: digest(&stack.args, 0.0) });
    }
    let Some(caller) = depth.checked_sub(1) else {
        let line = starter(reader, actor, stack)?;
        let (args, priority) = given(&line.call, line.priority.as_ref(), &Scope::of(actor))?;
        let held = digest(&stack.args, stack.priority);
        return Some(Arguments { given: digest(&args, priority), held });
    };
    let frame = &stack.frames[caller];
    let op = reader.program.goals[frame.goal].sections[frame.state].ops.get(frame.op)?;
    let (OpKind::Step(Step::Do(step)), &Activity::Calling { priority: held_priority, .. }) =
        (&op.kind, &frame.activity)
    else {
        return None;
    };
    let scope = Scope { me: Some(actor), locals: &frame.locals, frame: Some((index, caller)) };
    let (args, priority) = given(&step.call, step.priority.as_ref(), &scope)?;
    let held: &[Value] = match stack.frames.get(depth) {
        Some(callee) => &callee.locals,
        None => &stack.action.as_ref()?.args,
    };
    let held = digest(held.get(..args.len())?, held_priority.unwrap_or(0.0));
    Some(Arguments { given: digest(&args, priority), held })
}

fn starter<'a>(reader: Reader<'a>, actor: EntityId, stack: &Stack) -> Option<&'a Starter> {
    let mut lines = reader.kind(actor).starters.iter().map(|line| &**line);
    lines.find(|line| stack.reason == Reason::Starter(line.fingerprint))
}

/// Makes again each call whose line gave what the goal holds until the edit, and no longer does.
pub fn renew_stale_calls(stage: &mut Stage, before: &SortedMap<Site, Arguments>) {
    let mut renewed = None;
    for (site @ (actor, id, depth), now) in arguments(stage.reader()) {
        let was_fresh = before.get(&site).is_some_and(|was| was.given == was.held);
        if !was_fresh || now.given == now.held || renewed.replace((actor, id)) == Some((actor, id))
        {
            continue;
        }
        let Some(index) = stage.entity(actor).mind.index_of(id) else { continue };
        let (program, stack) = (stage.program, &stage.state.entities[actor].mind.stacks[index]);
        let (root, reason) = (program.callee_name(stack.root), stack.reason);
        goals::cut_stack(stage, actor, index, depth);
        let note = format!("`{root}` takes up the values that have changed");
        stage.emit(actor, Happening::Noted(note.into()));
        if let Some(caller) = depth.checked_sub(1) {
            let frame = stage.entity(actor).mind.stacks[index].frames.get_mut(caller);
            frame.into_iter().for_each(|frame| frame.activity = Activity::Ready);
            continue;
        }
        let companion = stage.entity(actor).mind.stacks[index].companion_mut();
        companion.into_iter().for_each(|companion| companion.bond = Bond::Cut);
        goals::settle(stage);
        let mut lines = program.kinds[stage.entity(actor).kind].starters.iter();
        lines
            .find(|it| reason == Reason::Starter(it.fingerprint))
            .inspect(|it| stage.start(actor, it));
    }
    goals::settle(stage);
}
