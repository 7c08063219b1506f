//! Which stack spends the tick.

use std::cmp::Ordering;

use super::queue::Queue;
use super::{Thread, companions, settle, starting};
use crate::eval::{Account, Claim, Eval, Fault, Observer, Reader, Scope, Stage, Turn};
use crate::world::{Entity, Happening, Mind, Phase, Stack, StackId};
use glassmind_lang::base::{EntityId, SortedSet, limits};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Boost, Trigger, Value};

const FETCHED_AHEAD: usize = 16;

#[derive(Debug)]
struct Candidate {
    stack: StackId,
    score: f64,
    claim: Claim,
}

impl Candidate {
    #[inline]
    fn beats(&self, other: &Self) -> bool {
        match self.score.partial_cmp(&other.score) {
            Some(Ordering::Greater) => true,
            Some(Ordering::Less) => false,
            _ => (&self.claim, other.stack) > (&other.claim, self.stack),
        }
    }
}

/// The stacks that have been scored in this tick and have not had their turn. It is kept between
/// actors so that thinking does not allocate.
#[derive(Debug, Default)]
pub struct Contest {
    candidates: Vec<Candidate>,
    /// Those from this one on are still to be scored.
    unscored: u32,
    is_watched: bool,
}

/// Lets each actor think. Gives those who must sit this tick out.
pub fn think(stage: &mut Stage, contest: &mut Contest) -> SortedSet<EntityId> {
    let mut queue = Queue::open(stage, Phase::Goals);
    for index in queue.order(stage) {
        if index % FETCHED_AHEAD == 0 {
            fetch_ahead(&stage.state.entities.all()[index..]);
        }
        let entity = &mut stage.state.entities.all_mut()[index];
        let actor = entity.id;
        if !entity.is_alive() {
            continue;
        } else if entity.mind.stacks.is_empty()
            && stage.program.kinds[entity.kind].starters.is_empty()
        {
            entity.mind.spender = None;
            continue;
        }
        let turn = |stage: &mut Stage| {
            stage.budget.charge(Account::Scheduling);
            starting::renew(stage, actor);
            choose(stage, actor, contest);
            settle(stage);
        };
        if !queue.serve(stage, actor, || 0, turn) {
            stage.entity(actor).mind.extend_time_limits();
        }
    }
    queue.close(stage)
}

/// Runs an actor's stacks, best first, until one needs time to pass.
#[inline(never)]
fn choose(stage: &mut Stage, actor: EntityId, contest: &mut Contest) {
    contest.candidates.clear();
    (contest.unscored, contest.is_watched) = (0, stage.observer.watches(actor));
    let mut spender = None;
    // A stack pursued on the way competes too, so a chain of them needs a bound.
    for _ in 0..limits::STACKS {
        contest.nominate(stage, actor);
        let Some(stack) = contest.take_best() else { break };
        let Some(index) = stage.entity(actor).mind.index_of(stack) else { continue };
        let turn = Thread::new(stage, actor, index).take_turn();
        if contest.is_watched {
            stage.observer.turn(actor, stack, turn);
        }
        if turn == Turn::Spent {
            if stage.entity(actor).mind.spender != Some(stack) {
                interrupt_last_spender(stage, actor, index);
            }
            companions::accompany(stage, actor, index);
            spender = Some(stack);
            break;
        }
        let mind = &mut stage.entity(actor).mind;
        // It gave the tick up by itself, which is no interruption.
        mind.spender.take_if(|last| *last == stack);
        settle(stage);
    }
    stage.entity(actor).mind.spender = spender;
}

impl Contest {
    /// Scores the awake stacks that have not been scored.
    #[inline]
    fn nominate(&mut self, stage: &mut Stage, actor: EntityId) {
        let mut mind = &stage.state.entities[actor].mind;
        for index in 0..mind.stacks.len() {
            let stack = &mind.stacks[index];
            if stack.id.0 < self.unscored {
                continue;
            }
            self.unscored = stack.id.0.saturating_add(1);
            let (now, is_out) = (stage.state.clock, stack.dropped || stack.companion().is_some());
            if is_out || stack.wakes_at(now).is_some() || mind.holds_back(stack, now).is_some() {
                continue;
            }
            let (id, claim) = (stack.id, claim(mind, index));
            let score;
            if self.is_watched {
                let (reader, observer) = stage.watch();
                score = self::score(reader, actor, index, observer);
                mind = &stage.state.entities[actor].mind;
            } else {
                score = boosted(stage.reader(), actor, stack, index, |_, _, _| {});
            }
            let score = match score {
                Ok(score) => score,
                Err((depth, fault)) => {
                    Thread::new(stage, actor, index).fail(depth, &fault);
                    mind = &stage.state.entities[actor].mind;
                    mind.stacks[index].base_priority()
                }
            };
            self.candidates.push(Candidate { stack: id, score, claim });
        }
    }

    #[inline]
    fn take_best(&mut self) -> Option<StackId> {
        let all = &self.candidates;
        let best = (0..all.len()).reduce(|a, b| if all[b].beats(&all[a]) { b } else { a })?;
        Some(self.candidates.swap_remove(best).stack)
    }
}

#[inline]
fn claim(mind: &Mind, index: usize) -> Claim {
    let stack = &mind.stacks[index];
    if stack.action.as_ref().is_some_and(|action| action.builtin == Action::Idle) {
        Claim::Idle
    } else if mind.spender == Some(stack.id) {
        Claim::RanLastTick
    } else {
        Claim::Waiting
    }
}

/// A stack's priority plus the boosts of every goal in it, or the depth of the goal that erred.
/// The observer is shown the sum.
pub fn score(
    reader: Reader,
    actor: EntityId,
    index: usize,
    observer: &mut dyn Observer,
) -> Result<f64, (usize, Box<Fault>)> {
    let mind = &reader.entity(actor).mind;
    let total = boosted(reader, actor, &mind.stacks[index], index, |scope, boost, given| {
        observer.boost(reader.aside(), scope, boost, given);
    });
    observer.score(actor, &mind.stacks[index], total.as_ref().ok().copied(), claim(mind, index));
    total
}

#[inline]
fn boosted(
    reader: Reader,
    actor: EntityId,
    stack: &Stack,
    index: usize,
    mut on_boost: impl FnMut(&Scope, &Boost, Option<f64>),
) -> Result<f64, (usize, Box<Fault>)> {
    let mut total = stack.base_priority();
    reader.begin_turn();
    for (depth, frame) in stack.frames.iter().enumerate() {
        let goal = &reader.program.goals[frame.goal];
        if !goal.has_boosts {
            continue;
        }
        reader.charge(Account::Goal(frame.goal));
        let scope = Scope { me: Some(actor), locals: &frame.locals, frame: Some((index, depth)) };
        for section in goal.in_force(frame.state) {
            for boost in &section.boosts {
                let given = match amount(reader, boost, &scope) {
                    Err(fault) if fault.is_unset() => None,
                    given => given.map_err(|fault| (depth, fault))?,
                };
                total += given.unwrap_or(0.0);
                on_boost(&scope, boost, given);
            }
        }
    }
    Ok(total)
}

#[inline]
fn amount(reader: Reader, boost: &Boost, scope: &Scope) -> Eval<Option<f64>> {
    if !boost.when.as_ref().map_or(Ok(true), |when| reader.holds(when, scope))? {
        return Ok(None);
    }
    reader.number(&boost.amount, scope).map(Some)
}

#[inline(never)]
fn interrupt_last_spender(stage: &mut Stage, actor: EntityId, winner: usize) {
    let mind = &stage.state.entities[actor].mind;
    let Some(index) =
        mind.spender.and_then(|last| mind.index_of(last)).filter(|&last| last != winner)
    else {
        return;
    };
    let happening =
        Happening::Interrupted { callee: mind.stacks[index].root, by: mind.stacks[winner].root };
    let (host, count) = (mind.stacks[index].id, mind.stacks.len());
    stage.emit(actor, happening);
    for index in (index..count).rev() {
        let mut thread = Thread::new(stage, actor, index);
        if thread.stack().host() != host || thread.stack().dropped {
            continue;
        }
        thread.stack_mut().interrupted = true;
        for depth in (0..thread.depth()).rev() {
            if depth < thread.depth() && thread.frame(depth).started {
                thread.handle(depth, Trigger::Interrupt, &[]);
            }
        }
    }
}

/// A crowd's stacks do not fit the processor's cache. Reading those of several actors in one go
/// lets it wait for them all together, where it would else wait for each in turn.
#[inline(never)]
fn fetch_ahead(actors: &[Entity]) {
    let (actors, mut sum) = (&actors[..actors.len().min(FETCHED_AHEAD)], 0);
    for actor in actors {
        for stack in &actor.mind.stacks {
            sum += stack.frames.len() + usize::from(stack.action.is_some());
        }
    }
    for actor in actors {
        for stack in &actor.mind.stacks {
            for frame in &stack.frames {
                let is_unset = matches!(frame.locals.first(), Some(Value::Unset));
                sum += usize::from(is_unset) + frame.op;
            }
        }
    }
    std::hint::black_box(sum);
}
