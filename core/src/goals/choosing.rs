//! Which stack spends the tick.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::running::Turn;
use super::{Thread, settle, starting};
use crate::base::{EntityId, limits};
use crate::eval::{Cause, Fault, Observer, Reader, Scope, Stage};
use crate::program::builtins::Action;
use crate::program::{Boost, Trigger};
use crate::world::{Happening, Mind, StackId};

struct Candidate {
    stack: StackId,
    score: f64,
    /// Of equal scores, the higher claim wins.
    claim: Claim,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Idle,
    Waiting,
    RanLastTick,
}

impl Candidate {
    fn rank(&self, other: &Self) -> Ordering {
        let by_score = self.score.partial_cmp(&other.score).unwrap_or(Ordering::Equal);
        by_score.then(self.claim.cmp(&other.claim)).then(other.stack.cmp(&self.stack))
    }
}

/// Runs an actor's stacks, best first, until one needs time to pass.
pub fn think(stage: &mut Stage, actor: EntityId) {
    starting::renew(stage, actor);
    let (mut candidates, mut unscored) = (SmallVec::<[Candidate; 4]>::new(), StackId(0));
    let mut spender = None;
    // A stack pursued on the way competes too, so a chain of them needs a bound.
    for _ in 0..limits::STACKS {
        nominate(stage, actor, &mut unscored, &mut candidates);
        let best = (0..candidates.len()).max_by(|&a, &b| candidates[a].rank(&candidates[b]));
        let Some(Candidate { stack, .. }) = best.map(|best| candidates.swap_remove(best)) else {
            break;
        };
        let Some(index) = stage.entity(actor).mind.index_of(stack) else { continue };
        if Thread::new(stage, actor, index).take_turn() == Turn::Spent {
            interrupt_last_spender(stage, actor, index);
            spender = Some(stack);
            break;
        }
        let mind = &mut stage.entity(actor).mind;
        // It gave the tick up by itself, which is no interruption.
        mind.spender.take_if(|last| *last == stack);
        settle(stage);
    }
    stage.entity(actor).mind.spender = spender;
    settle(stage);
}

/// Scores the awake stacks from `unscored` on.
fn nominate(
    stage: &mut Stage,
    actor: EntityId,
    unscored: &mut StackId,
    candidates: &mut SmallVec<[Candidate; 4]>,
) {
    for index in 0..stage.entity(actor).mind.stacks.len() {
        let (mind, now) = (&stage.state.entities[actor].mind, stage.state.clock);
        let stack = &mind.stacks[index];
        if stack.id < *unscored {
            continue;
        }
        *unscored = StackId(stack.id.0.saturating_add(1));
        if stack.dropped || stack.wakes_at(now).is_some() {
            continue;
        }
        let (id, claim) = (stack.id, claim(mind, index));
        let (reader, observer) = stage.watch();
        let score = match score(reader, actor, index, observer) {
            Ok(score) => score,
            Err((depth, fault)) => {
                let mut thread = Thread::new(stage, actor, index);
                thread.fail(depth, &fault);
                thread.stack().base_priority()
            }
        };
        candidates.push(Candidate { stack: id, score, claim });
    }
}

fn claim(mind: &Mind, index: usize) -> Claim {
    let stack = &mind.stacks[index];
    if stack.deed.as_ref().is_some_and(|deed| deed.action == Action::Idle) {
        Claim::Idle
    } else if mind.spender == Some(stack.id) {
        Claim::RanLastTick
    } else {
        Claim::Waiting
    }
}

/// A stack's priority plus the boosts of every goal in it, or the depth of the goal that erred.
pub fn score(
    reader: Reader,
    actor: EntityId,
    index: usize,
    observer: &mut dyn Observer,
) -> Result<f64, (usize, Box<Fault>)> {
    let (stack, is_watched) = (&reader.entity(actor).mind.stacks[index], observer.watches(actor));
    let mut total = stack.base_priority();
    reader.state.budget.begin_turn();
    for (depth, frame) in stack.frames.iter().enumerate() {
        let scope = Scope { me: Some(actor), locals: &frame.locals, frame: Some((index, depth)) };
        for boost in reader.program.goals[frame.goal]
            .in_force(frame.state)
            .flat_map(|section| &section.boosts)
        {
            let given = amount(reader, boost, &scope).map_err(|fault| (depth, fault))?;
            total += given.unwrap_or(0.0);
            if is_watched {
                observer.boost(actor, stack.id, boost, given);
            }
        }
    }
    if is_watched {
        observer.score(actor, stack.id, stack.base_priority(), total);
    }
    Ok(total)
}

fn amount(reader: Reader, boost: &Boost, scope: &Scope) -> Result<Option<f64>, Box<Fault>> {
    let holds = boost.when.as_ref().map_or(Ok(true), |when| reader.holds(when, scope));
    match holds.and_then(|holds| holds.then(|| reader.number(&boost.amount, scope)).transpose()) {
        Err(fault) if fault.cause == Cause::Unset => Ok(None),
        result => result,
    }
}

fn interrupt_last_spender(stage: &mut Stage, actor: EntityId, winner: usize) {
    let mind = &stage.state.entities[actor].mind;
    let Some(index) =
        mind.spender.and_then(|last| mind.index_of(last)).filter(|&last| last != winner)
    else {
        return;
    };
    let happening =
        Happening::Interrupted { callee: mind.stacks[index].root, by: mind.stacks[winner].root };
    stage.emit(actor, happening);
    let mut thread = Thread::new(stage, actor, index);
    thread.stack_mut().interrupted = true;
    for depth in (0..thread.depth()).rev() {
        if depth < thread.depth() && thread.frame(depth).started {
            thread.handle(depth, Trigger::Interrupt, &[]);
        }
    }
}
