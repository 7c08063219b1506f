//! An actor's goal stacks: the arithmetic of each, and its tasks, steps and actions.

use super::trace::{Score, ScoreTerm, Trace};
use super::variables;
use crate::eval::Reader;
use crate::goals;
use crate::world::{Activity, Cooldown, Frame, Reason, RunningAction, Stack};
use glassmind_lang::base::words::{number, signed};
use glassmind_lang::base::{EntityId, Span, time};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, Op, OpKind, PLAN, Step, Stop, Transition, Value};

/// A loop shows this many of its rounds to each side of the present one.
const ROUNDS_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct StackView {
    pub id: u32,
    pub title: String,
    pub status: Status,
    pub is_order: bool,
    /// None while it sleeps or cools down, since it is not scored then.
    pub score: Option<ScoreView>,
    pub levels: Vec<LevelView>,
    /// What runs `meanwhile`. These have no score, and no companions of their own to list.
    pub companions: Vec<StackView>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running,
    Interrupted,
    /// With the time that is left.
    Asleep(String),
    /// Held back by a cooldown, with the time that is left.
    Cooling(String),
    Waiting,
    /// A companion whose owner goes on.
    Ended,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoreView {
    pub priority: String,
    pub terms: Vec<TermView>,
    pub total: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TermView {
    pub amount: String,
    pub is_given: bool,
    pub condition: Option<String>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The task at the root.
    High,
    /// A sub-goal.
    Medium,
    /// An action.
    Low,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LevelView {
    pub level: Level,
    pub title: String,
    pub span: Option<Span>,
    pub state: Option<String>,
    pub timer: Option<String>,
    pub variables: Vec<(String, String)>,
    pub steps: Vec<StepView>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepView {
    pub text: String,
    pub progress: Progress,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Done,
    Running,
    ToCome,
}

/// Scores come from `trace`, the tick as it was decided. A stack that it lacks is scored now.
pub fn stacks(reader: Reader, actor: EntityId, trace: Option<&Trace>) -> Vec<StackView> {
    let mind = &reader.entity(actor).mind;
    let view = |(index, stack): (usize, &Stack)| {
        let unscored = unscored(reader, actor, stack);
        let is_its = |other: &&Stack| other.post().is_some() && other.host() == stack.id;
        let companions =
            mind.stacks.iter().filter(is_its).map(|it| self::unscored(reader, actor, it));
        let decided = trace
            .filter(|trace| trace.actor == actor)
            .and_then(|trace| trace.scores.get(&stack.id).cloned());
        let score = decided
            .or_else(|| score_now(reader, actor, index))
            .filter(|_| !matches!(unscored.status, Status::Asleep(_) | Status::Cooling(_)));
        let score = score.map(|score| score_view(reader, &score));
        StackView { score, companions: companions.collect(), ..unscored }
    };
    let competes = |(_, stack): &(usize, &Stack)| !stack.dropped && stack.companion().is_none();
    mind.stacks.iter().enumerate().filter(competes).map(view).collect()
}

fn unscored(reader: Reader, actor: EntityId, stack: &Stack) -> StackView {
    let (mind, now) = (&reader.entity(actor).mind, reader.state.clock);
    let status = match (stack.wakes_at(now), mind.holds_back(stack, now)) {
        _ if stack.dropped => Status::Ended,
        (Some(wakes), _) => Status::Asleep(time::duration(wakes - now)),
        (_, Some(left)) => Status::Cooling(time::duration(left)),
        _ if mind.spender == Some(stack.host()) => Status::Running,
        _ if stack.interrupted => Status::Interrupted,
        _ => Status::Waiting,
    };
    StackView {
        id: stack.id.0,
        title: reader.describe().call(stack.root, &stack.args),
        status,
        is_order: stack.reason == Reason::Ordered,
        score: None,
        levels: levels(reader, stack),
        companions: Vec::new(),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CooldownView {
    pub goal: String,
    pub span: Span,
    pub left: String,
    /// How much of it has passed, from 0 to 1.
    pub share: f64,
}

/// The goals that an actor cannot start just now.
pub fn cooldowns(reader: Reader, actor: EntityId) -> Vec<CooldownView> {
    let now = reader.state.clock;
    let view = |&Cooldown { goal, since, until }| {
        let goal = &reader.program.goals[goal];
        CooldownView {
            goal: goal.name.to_string(),
            span: goal.cooldown.as_ref().map_or(goal.span, |line| line.span),
            left: time::duration(until - now),
            share: now.saturating_sub(since) as f64 / until.saturating_sub(since).max(1) as f64,
        }
    };
    reader.entity(actor).mind.cooldowns.iter().filter(|it| it.until > now).map(view).collect()
}

/// What an actor is doing, in a word or two: what it performs, or its task and that task's state.
pub fn caption(reader: Reader, actor: EntityId) -> Option<String> {
    let stack = reader.entity(actor).mind.running()?;
    if let Some(action) = stack.action.as_ref().filter(|action| action.builtin == Action::Perform) {
        return Some(reader.describe().plain(&action.args[0]));
    }
    if let Some(action) = stack.action.as_ref().filter(|action| action.builtin == Action::Use) {
        return Some(format!("use {}", reader.describe().plain(&action.args[0])));
    }
    let door = stack.action.as_ref().and_then(|it| crate::actions::door_ahead(reader, actor, it));
    if let Some(door) = door.filter(|door| door.yields_to(actor)) {
        return Some(format!("opening {}", reader.entity(door.id).name));
    }
    let goal = reader.program.callee_name(stack.root);
    Some(match stack.frames.first().map(|frame| (&reader.program.goals[frame.goal], frame.state)) {
        Some((code, state)) if state != PLAN && code.sections.len() > 2 => {
            format!("{goal} · {}", code.sections[state].name)
        }
        _ => goal.into(),
    })
}

fn score_now(reader: Reader, actor: EntityId, index: usize) -> Option<Score> {
    let mut trace = Trace::of(actor);
    goals::score(reader, actor, index, &mut trace).ok()?;
    trace.scores.into_values().next()
}

fn score_view(reader: Reader, score: &Score) -> ScoreView {
    let term = |term: &ScoreTerm| {
        let written = reader.program.quote(term.amount);
        let amount =
            term.given.or(written.parse().ok()).map_or_else(|| format!("+ {written}"), signed);
        let formula =
            written.parse::<f64>().is_err().then_some(written).filter(|_| term.given.is_some());
        let condition = term.condition.map(|span| reader.program.quote(span)).or(formula);
        TermView { amount, is_given: term.given.is_some(), condition, span: term.amount }
    };
    ScoreView {
        priority: number(score.stack.base_priority()),
        terms: score.terms.iter().flatten().map(term).collect(),
        total: number(score.total),
    }
}

fn levels(reader: Reader, stack: &Stack) -> Vec<LevelView> {
    let goals =
        stack.frames.iter().enumerate().map(|(depth, frame)| goal_level(reader, frame, depth));
    goals.chain(stack.action.as_ref().map(|action| action_level(reader, action))).collect()
}

fn goal_level(reader: Reader, frame: &Frame, depth: usize) -> LevelView {
    let (goal, describe) = (&reader.program.goals[frame.goal], reader.describe());
    let section = &goal.sections[frame.state];
    let variables = variables::of_frame(reader.program, frame).into_iter();
    LevelView {
        level: if depth == 0 { Level::High } else { Level::Medium },
        title: describe.call(Callee::Goal(frame.goal), frame.given_args(goal)),
        span: Some(goal.span),
        state: (frame.state != PLAN).then(|| section.name.to_string()),
        timer: timer(reader, frame),
        variables: variables
            .map(|(name, value)| (name.to_string(), describe.literal(&value)))
            .collect(),
        steps: steps(reader, frame),
    }
}

fn timer(reader: Reader, frame: &Frame) -> Option<String> {
    let until = |then: u64| time::duration(then.saturating_sub(reader.state.clock));
    match frame.activity {
        Activity::Waiting { left: 0 } | Activity::Leaving { left: 0, .. } => None,
        Activity::Sleeping { until } if until <= reader.state.clock => Some("has slept".into()),
        Activity::Waiting { left } => Some(format!("{} to wait", time::duration(left))),
        Activity::Sleeping { until: wakes } => Some(format!("wakes in {}", until(wakes))),
        Activity::Leaving { left, state, .. } if state == frame.state => {
            Some(format!("repeats in {}", time::duration(left)))
        }
        Activity::Leaving { left, state, .. } => Some(format!(
            "{} in {}",
            reader.program.goals[frame.goal].sections[state].name,
            time::duration(left)
        )),
        Activity::Calling { deadline: Some(up), .. } if up <= reader.state.clock => {
            Some("time is up".into())
        }
        Activity::Calling { deadline, .. } => {
            deadline.map(|up| format!("time is up in {}", until(up)))
        }
        Activity::Asking(_) => Some("up to the game".into()),
        Activity::Ready | Activity::Returned(_) => None,
    }
}

/// The statements of the present state that take time. One that was passed over in a branch, or
/// that only a failure would lead to, is left out.
fn steps(reader: Reader, frame: &Frame) -> Vec<StepView> {
    let section = &reader.program.goals[frame.goal].sections[frame.state];
    let mut steps = Vec::new();
    for (bit, stop) in
        section.stops.iter().enumerate().filter(|(_, stop)| takes_time(&section.ops[stop.op]))
    {
        let span = section.ops[stop.op].span;
        let progress = match stop.op.cmp(&frame.op) {
            std::cmp::Ordering::Greater if is_fallback(&section.ops, stop.op, frame) => continue,
            _ if matches!(frame.activity, Activity::Asking(_)) => continue,
            _ if matches!(frame.activity, Activity::Ready) => Progress::ToCome,
            std::cmp::Ordering::Equal => Progress::Running,
            std::cmp::Ordering::Greater => Progress::ToCome,
            std::cmp::Ordering::Less if bit >= 64 || frame.done >> bit & 1 == 1 => Progress::Done,
            std::cmp::Ordering::Less => continue,
        };
        let text = reader.program.quote(span);
        let text = text.strip_prefix("do ").unwrap_or(&text);
        match rounds(reader, frame, stop, text).filter(|_| progress == Progress::Running) {
            Some(rounds) => steps.extend(rounds.into_iter().map(|(text, progress)| StepView {
                text,
                progress,
                span,
            })),
            None => steps.push(StepView { text: text.into(), progress, span }),
        }
    }
    steps
}

/// Whether an op is in the `else` of a `do` that has not failed.
fn is_fallback(ops: &[Op], op: usize, frame: &Frame) -> bool {
    let is_its_else = |ahead: &Op| matches!(&ahead.kind, OpKind::Step(Step::Do(step)) if step.past_else.is_some_and(|end| op < end));
    ops[frame.op..op].iter().any(is_its_else)
}

fn takes_time(op: &Op) -> bool {
    match &op.kind {
        OpKind::Step(Step::Go(Transition::Goto { after, .. } | Transition::Repeat { after })) => {
            after.is_some()
        }
        OpKind::Step(Step::Go(_)) => false,
        _ => true,
    }
}

/// A step that takes the item of a `for` over a list, written out once for each round.
fn rounds(
    reader: Reader,
    frame: &Frame,
    stop: &Stop,
    text: &str,
) -> Option<Vec<(String, Progress)>> {
    let (items, item) = stop.in_loop?;
    let (Value::List(list), &Value::Number(next)) =
        (&frame.locals[items], &frame.locals[items + 1])
    else {
        return None;
    };
    let (before, after) =
        text.split_once(&format!("({})", reader.program.goals[frame.goal].locals[item].name))?;
    let present = (next as usize).saturating_sub(1);
    let round = |(index, value): (usize, &Value)| {
        let progress = [Progress::Done, Progress::Running, Progress::ToCome]
            [(index.cmp(&present) as isize + 1) as usize];
        (format!("{before}({}){after}", reader.describe().literal(value)), progress)
    };
    Some(
        list.iter()
            .enumerate()
            .filter(|(index, _)| index.abs_diff(present) <= ROUNDS_SHOWN)
            .map(round)
            .collect(),
    )
}

fn action_level(reader: Reader, action: &RunningAction) -> LevelView {
    let timer = match action.builtin {
        _ if action.outcome.is_some() => None,
        Action::Perform => Some(format!("{} left", time::duration(action.left as u64))),
        Action::Turn => Some(format!("{}° left", number(action.left.abs()))),
        Action::Move | Action::Forward if action.left < 1e5 => {
            Some(format!("{:.1} cells left", action.left.abs()))
        }
        _ => None,
    };
    let title = reader.describe().call(Callee::Action(action.builtin), &action.args);
    LevelView {
        level: Level::Low,
        title,
        span: None,
        state: None,
        timer,
        variables: Vec::new(),
        steps: Vec::new(),
    }
}
