//! What a creature can be told to do, by the user, a game or a test.

use serde::{Deserialize, Serialize};
use smallvec::smallvec;

use super::value::real;
use crate::eval::{Eval, Reader, Stage, fault, finite, refuse_long_text};
use crate::memory;
use crate::world::{Args, Cause, Reason, Refusal, Sense, Sought, Sound, SoundKind};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Point, limits};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, CommandId, Value};

/// An order outranks the goals that a scenario is likely to give a player.
const ORDER_PRIORITY: f64 = 1000.0;
/// Cells enough that a move goes on until it is called off.
pub const ENDLESS: f64 = 1e6;

/// What a creature can be told to do. An order that takes time replaces the last one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Find a route to a point.
    GoTo(Point),
    /// Keep going along a heading.
    Head(f64),
    /// Give up the last order.
    Stop,
    /// Go to an item and take it.
    Take(EntityId),
    /// Put down a carried item.
    PutDown(EntityId),
    /// Take a carried item (first) to someone (second) and hand it over.
    Give(EntityId, EntityId),
    /// Go to someone and strike once.
    Attack(EntityId),
    /// Speak, to someone or to nobody in particular.
    Say(String, Option<EntityId>),
    /// Go to someone and ask about a topic.
    Ask(EntityId, String),
    /// Run one of the scenario's commands, with a point for each parameter. A parameter that names
    /// a kind gets the one of that kind which is closest to its point.
    Command(String, Vec<Point>),
}

pub(super) fn order(stage: &mut Stage, actor: EntityId, order: &Order) -> Eval<()> {
    let (reader, body) = (stage.reader(), &stage.state.entities[actor]);
    if !body.is_alive() || !reader.kind(actor).is_creature() {
        return fault(Refusal::CannotAct(body.name.clone()));
    }
    let library = |name| built_in(reader, name);
    let there = |id: EntityId| reader.present(&id.into()).map(Value::Entity);
    let (callee, args): (Callee, Args) = match *order {
        Order::GoTo(point) => (library("go_to")?, smallvec![real(point)?.into()]),
        Order::Head(heading) => {
            (Callee::Action(Action::Move), smallvec![finite(heading.into())?, ENDLESS.into()])
        }
        Order::Take(item) => (library("fetch")?, smallvec![there(item)?]),
        Order::PutDown(item) => (Callee::Action(Action::PutDown), smallvec![there(item)?]),
        Order::Give(item, to) => (library("deliver")?, smallvec![there(item)?, there(to)?]),
        Order::Attack(victim) => (library("strike")?, smallvec![there(victim)?]),
        Order::Ask(whom, ref topic) if topic.len() <= limits::TEXT_BYTES => {
            (library("ask_about")?, smallvec![there(whom)?, topic.as_str().into()])
        }
        Order::Ask(..) => return fault(Refusal::TopicTooLong),
        Order::Say(ref text, to) => return say(stage, actor, text, to),
        Order::Command(ref name, ref aims) => return command(stage, actor, name, aims),
        Order::Stop => return replace_order(stage, actor, None),
    };
    replace_order(stage, actor, Some((callee, args)))
}

/// The library's goal or the action of a name, whatever the scenario means by it.
pub(super) fn built_in(reader: Reader, name: &str) -> Eval<Callee> {
    let goal = reader.program.library_goal(name).map(Callee::Goal);
    goal.or(Action::named(name).map(Callee::Action))
        .map_or_else(|| fault(Refusal::NotInLibrary), Ok)
}

/// Checks arguments that the compiler has not seen.
pub(super) fn check_call(reader: Reader, callee: Callee, args: &[Value]) -> Eval<()> {
    reader.check_count(callee, args.len())?;
    let params = if let Callee::Action(action) = callee { action.signature().params } else { &[] };
    match params.iter().zip(args).find(|(param, arg)| !param.1.admits(arg)) {
        Some((&(param, wanted), arg)) => fault(Cause::WrongArgument {
            callee: reader.program.callee_name(callee).into(),
            param,
            wanted,
            found: arg.clone(),
        }),
        None => Ok(()),
    }
}

pub(super) fn replace_order(
    stage: &mut Stage,
    actor: EntityId,
    task: Option<(Callee, Args)>,
) -> Eval<()> {
    let Some((callee, args)) = task else {
        stage.drop_stacks(actor, |stack| stack.reason == Reason::Ordered);
        return Ok(());
    };
    stage.reader().refuse_another_stack(actor)?;
    // The user sees the whole map, so pointing at someone tells the actor where they are.
    for target in args.iter().filter_map(|arg| crate::eval::entity(arg).ok()) {
        let at = stage.entity(target).position;
        memory::record(stage, actor, target, at, Sense::Report);
    }
    stage.drop_stacks(actor, |stack| stack.reason == Reason::Ordered);
    stage.pursue(actor, callee, args, ORDER_PRIORITY, Reason::Ordered)
}

fn say(stage: &mut Stage, actor: EntityId, text: &str, to: Option<EntityId>) -> Eval<()> {
    refuse_long_text(text)?;
    let to = to.map(|to| stage.reader().present(&to.into())).transpose()?;
    let (at, kind) =
        (stage.entity(actor).position, SoundKind::Speech { to, value: Value::None, purport: None });
    stage.make_sound(Sound { from: Some(actor), at, text: text.into(), kind })
}

/// A command by name, and the arguments that clicks at these points give it.
pub fn aimed_command(
    reader: Reader,
    actor: EntityId,
    name: &str,
    aims: &[Point],
) -> Eval<(CommandId, Args)> {
    let key = fold(name);
    let found = reader.program.commands.entries().find(|(_, command)| fold(&command.name) == key);
    let Some((id, command)) = found else { return fault(Refusal::unknown(Sought::Command, name)) };
    let (count, given) = (command.params.len(), aims.len());
    if given != count {
        return fault(Cause::WrongCount { callee: name.into(), arity: count..=count, given });
    }
    let aim = |(&at, &(_, kind)): (&Point, &(_, Option<_>))| -> Eval<Value> {
        let Some(kind) = kind else { return Ok(real(at)?.into()) };
        let of_kind = reader
            .state
            .entities
            .present()
            .filter(|entity| entity.id != actor && reader.kind(entity.id).is(kind));
        let in_range = of_kind
            .map(|entity| (entity.position.distance(at), entity.id))
            .filter(|found| found.0 <= 1.0);
        let closest = in_range.min_by(|a, b| a.0.total_cmp(&b.0));
        closest.map_or_else(
            || fault(Refusal::NoneThere(reader.program.kinds[kind].name.clone())),
            |found| Ok(found.1.into()),
        )
    };
    Ok((id, aims.iter().zip(&command.params).map(aim).collect::<Eval<_>>()?))
}

fn command(stage: &mut Stage, actor: EntityId, name: &str, aims: &[Point]) -> Eval<()> {
    let (id, args) = aimed_command(stage.reader(), actor, name, aims)?;
    match stage.command(id, actor, &args) {
        Ok(true) => {}
        Ok(false) => return fault(Refusal::NotNow(name.into())),
        // It may have done part of its work, so the input stands and the mistake is the scenario's.
        Err(mistake) => stage.report(actor, &mistake),
    }
    Ok(())
}
