//! The one way in: every change from outside the scenario is an [`Input`].

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::smallvec;

use super::game;
use super::value::real;
use crate::base::words::fold;
use crate::base::{Diagnostic, EntityId, Point, limits, time};
use crate::eval::{Eval, Reader, Stage, fault, finite};
use crate::map::{Cell, Terrain};
use crate::program::builtins::Action;
use crate::program::{Callee, CommandId, Value, wrong_count};
use crate::world::{Args, Reason, RequestId, Sense, Sound, SoundKind};
use crate::{goals, memory};

/// An order outranks the goals that a scenario is likely to give a player.
const ORDER_PRIORITY: f64 = 1000.0;
/// Cells enough that a move goes on until it is called off.
pub const ENDLESS: f64 = 1e6;

/// A change from outside the scenario. The same text, seed, and inputs at the same ticks always
/// give the same run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Tells a creature what to do, as the user does with a player.
    Order(EntityId, Order),
    /// Sets a body down somewhere else.
    Place(EntityId, Point),
    /// Takes an entity out of the world.
    Remove(EntityId),
    /// Changes the cell that a point is in.
    Terrain(Point, Terrain),
    /// Gives an entity one of the scenario's effects, by name.
    Grant(EntityId, String),
    /// Takes an effect of its own away from an entity.
    Revoke(EntityId, String),
    /// Moves the clock on by this many seconds, in which nobody acts or senses.
    Skip(f64),
    /// Writes one fact, or drops it. `owner` and `about` are names.
    Remember {
        /// The entity or faction whose memory it is.
        owner: String,
        /// The entity, faction, room or kind that the fact is about.
        about: String,
        /// The fact's key.
        key: String,
        /// As it would be typed in a scenario, like `3` or `[ann, "red"]`; anything else is taken
        /// as text. `None` drops the fact.
        value: Option<String>,
    },
    /// Replaces all persistent memory with what [`World::memories`](crate::World::memories) gave.
    /// `None` clears it.
    Memories(Option<String>),
    /// Replaces the scenario's text. Positions, memory and time are kept.
    Edit(String),
    /// Makes an entity of a kind, by name, at a point and facing a heading.
    /// [`World::spawn`](crate::World::spawn) also gives its id.
    Spawn(String, Point, f64),
    /// Gives a creature a goal or action, as a `pursue` statement does.
    Pursue {
        /// Who is to pursue it.
        actor: EntityId,
        /// Its name, in the scenario or the library.
        goal: String,
        /// Its arguments.
        args: Vec<crate::sim::Value>,
        /// The priority of its stack.
        priority: f64,
    },
    /// Ends a creature's stacks that have this goal at the root.
    Drop(EntityId, String),
    /// Tells the first entity where the second is now.
    Reveal(EntityId, EntityId),
    /// Makes a noise at a point, to be heard within so many cells.
    Noise(String, Point, f64),
    /// Assigns to an entity's variable or stat, or with no entity to a shared variable.
    Set(Option<EntityId>, String, crate::sim::Value),
    /// From now on the game carries out this `external goal`; see [`Request`](crate::Request).
    TakeOver(String),
    /// Ends a request with a result, or with the reason that it failed.
    Reply(RequestId, Result<crate::sim::Value, String>),
    /// Says what an `external define` is for one entity, or for all that have no value of their own.
    Supply(Option<EntityId>, String, crate::sim::Value),
    /// Gives an external goal or value back to its stand-in.
    StandIn(String),
    /// Says whether the game moves this body. If so, it no longer walks, but only says
    /// how it [wants to move](crate::World::wanted_velocities).
    Drive(EntityId, bool),
    /// Says where the game has moved a body to, and perhaps how it has turned it. Unlike
    /// [`Place`](Self::Place), this leaves its route as it is.
    Move(EntityId, Point, Option<f64>),
}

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

/// Why an [`Input`] was refused. The world is still usable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputError {
    /// It asks for something that cannot be done.
    Refused(String),
    /// The edited text has mistakes.
    Invalid(Vec<Diagnostic>),
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(why) => f.write_str(why),
            Self::Invalid(mistakes) => {
                mistakes.iter().try_for_each(|mistake| writeln!(f, "{mistake}"))
            }
        }
    }
}

impl std::error::Error for InputError {}

/// Applies any input but an edit or stored memories, which `save` reads.
pub fn apply(stage: &mut Stage, input: &Input) -> Result<(), InputError> {
    stage.state.budget.begin_tick();
    let result = change(stage, input);
    goals::settle(stage);
    result.map_err(|fault| InputError::Refused(fault.message))
}

fn change(stage: &mut Stage, input: &Input) -> Eval<()> {
    let reader = stage.reader();
    match *input {
        Input::Order(actor, ref given) => order(stage, reader.present(&actor.into())?, given)?,
        Input::Place(id, at) => stage.place(reader.present(&id.into())?, real(at)?, None)?,
        Input::Remove(id) => stage.remove(reader.present(&id.into())?),
        Input::Terrain(at, terrain) => set_terrain(stage, Cell::of(real(at)?), terrain)?,
        Input::Grant(id, ref name) | Input::Revoke(id, ref name) => {
            let effect = stage
                .program
                .effects
                .entries()
                .find(|(_, effect)| fold(&effect.name) == fold(name));
            let Some((effect, _)) = effect else {
                return fault(format!("there is no effect `{name}`"));
            };
            super::builtins::grant(
                stage,
                reader.present(&id.into())?,
                effect,
                matches!(input, Input::Grant(..)),
            )?;
        }
        Input::Skip(seconds) if seconds >= 0.0 => stage.skip(time::ticks(seconds))?,
        Input::Skip(_) => return fault("time can only be skipped forwards"),
        Input::Remember { ref owner, ref about, ref key, ref value } => {
            super::recollection::edit_fact(stage, owner, about, key, value.as_deref())?;
        }
        Input::Spawn(ref kind, at, facing) => game::spawn(stage, kind, at, facing)?,
        Input::Pursue { actor, ref goal, ref args, priority } => {
            game::pursue(stage, actor, goal, args, priority)?;
        }
        Input::Drop(actor, ref goal) => game::drop_goal(stage, actor, goal)?,
        Input::Reveal(to, who) => {
            let (to, who) = (reader.present(&to.into())?, reader.present(&who.into())?);
            memory::record(stage, to, who, reader.entity(who).position, Sense::Report);
        }
        Input::Noise(ref what, at, range) => game::noise(stage, what, at, range)?,
        Input::Set(of, ref name, ref value) => game::set(stage, of, name, value)?,
        Input::TakeOver(ref goal) => game::take_over(stage, goal)?,
        Input::Reply(request, ref result) => game::reply(stage, request, result)?,
        Input::Supply(of, ref name, ref value) => game::supply(stage, of, name, value)?,
        Input::StandIn(ref name) => game::stand_in(stage, name)?,
        Input::Drive(id, by_game) => game::drive(stage, id, by_game)?,
        Input::Move(id, to, facing) => game::move_body(stage, id, to, facing)?,
        Input::Memories(_) | Input::Edit(_) => {}
    }
    Ok(())
}

fn set_terrain(stage: &mut Stage, cell: Cell, terrain: Terrain) -> Eval<()> {
    let reader = stage.reader();
    let mut creatures =
        reader.state.entities.present().filter(|entity| reader.kind(entity.id).is_creature());
    if reader.state.grid.index(cell).is_none() {
        return fault(format!("{} is outside the map", cell.centre()));
    } else if let Some(inside) =
        creatures.find(|body| terrain.is_solid() && Cell::of(body.position) == cell)
    {
        return fault(format!("{} is in that cell", inside.name));
    }
    drop(creatures);
    stage.state.set_terrain(cell, terrain);
    Ok(())
}

fn order(stage: &mut Stage, actor: EntityId, order: &Order) -> Eval<()> {
    let (reader, body) = (stage.reader(), &stage.state.entities[actor]);
    if !body.is_alive() || !reader.kind(actor).is_creature() {
        return fault(format!("{} cannot act", body.name));
    }
    let library = |name| {
        stage
            .program
            .library_goal(name)
            .map_or_else(|| fault("the library lacks that goal"), |goal| Ok(Callee::Goal(goal)))
    };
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
        Order::Ask(..) => return fault("that topic is too long"),
        Order::Say(ref text, to) => return say(stage, actor, text, to),
        Order::Command(ref name, ref aims) => return command(stage, actor, name, aims),
        Order::Stop => return replace_order(stage, actor, None),
    };
    replace_order(stage, actor, Some((callee, args)))
}

/// Checks arguments that the compiler has not seen.
pub(super) fn check_call(reader: Reader, callee: Callee, args: &[Value]) -> Eval<()> {
    let goal = reader.program.callee_name(callee);
    wrong_count(goal, &reader.program.arity(callee), args.len()).map_or(Ok(()), fault)?;
    let params = if let Callee::Action(action) = callee { action.signature().params } else { &[] };
    match params.iter().zip(args).find(|(param, arg)| !param.1.admits(arg)) {
        Some(((name, wanted), arg)) => {
            fault(format!("`{goal}` takes {} as `{name}`, not {}", wanted.name(), arg.type_name()))
        }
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
    // The user sees the whole map, so pointing at someone tells the actor where they are.
    for target in args.iter().filter_map(|arg| crate::eval::entity(arg).ok()) {
        let at = stage.entity(target).position;
        memory::record(stage, actor, target, at, Sense::Report);
    }
    stage.drop_stacks(actor, |stack| stack.reason == Reason::Ordered);
    stage.pursue(actor, callee, args, ORDER_PRIORITY, Reason::Ordered)
}

fn say(stage: &mut Stage, actor: EntityId, text: &str, to: Option<EntityId>) -> Eval<()> {
    if text.len() > limits::TEXT_BYTES {
        return fault(format!("text may be at most {} bytes long", limits::TEXT_BYTES));
    }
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
    let Some((id, command)) = found else { return fault(format!("there is no command `{name}`")) };
    wrong_count(name, &(command.params.len()..=command.params.len()), aims.len())
        .map_or(Ok(()), fault)?;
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
            || fault(format!("there is no {} there", reader.program.kinds[kind].name)),
            |found| Ok(found.1.into()),
        )
    };
    Ok((id, aims.iter().zip(&command.params).map(aim).collect::<Eval<_>>()?))
}

fn command(stage: &mut Stage, actor: EntityId, name: &str, aims: &[Point]) -> Eval<()> {
    let (id, args) = aimed_command(stage.reader(), actor, name, aims)?;
    match stage.command(id, actor, &args) {
        Ok(true) => {}
        Ok(false) => return fault(format!("`{name}` cannot be used now")),
        // It may have done part of its work, so the input stands and the mistake is the scenario's.
        Err(mistake) => stage.report(actor, &mistake),
    }
    Ok(())
}
