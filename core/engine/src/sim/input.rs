//! The one way in: every change from outside the scenario is an [`Input`].

use std::fmt;

use serde::{Deserialize, Serialize};

use super::game;
use super::order::{Order, order};
use super::value::real;
use crate::eval::{Eval, Stage, fault};
use crate::world::{Cause, Refusal, RequestId, Sense, Sought};
use crate::{goals, memory};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{Diagnostic, EntityId, Point, Project, time};
use glassmind_lang::map::{Cell, Terrain};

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
    /// Replaces the text of the scenario's opened file. Positions, memory and time are kept.
    Edit(String),
    /// The same for all of its files.
    EditProject(Project),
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
    /// A [`Move`](Self::Move) for each of these, or for none if any would be refused.
    MoveAll(Vec<(EntityId, Point, Option<f64>)>),
}

/// Why an [`Input`] was refused. The world is as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputError {
    /// It asks for something that cannot be done.
    Refused(String),
    /// The edited text has mistakes.
    Invalid(Vec<Diagnostic>),
}

impl InputError {
    /// Here a code and its data become the sentence that a game sees.
    pub(crate) fn refused(why: impl fmt::Display) -> Self {
        Self::Refused(why.to_string())
    }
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

#[doc(hidden)]
impl Input {
    pub fn is_edit(&self) -> bool {
        matches!(self, Self::Edit(_) | Self::EditProject(_))
    }

    /// What it makes of a scenario's files, if it is an edit.
    pub fn edited(&self, project: &Project) -> Option<Project> {
        match self {
            Self::Edit(text) => Some(project.with_text(text)),
            Self::EditProject(project) => Some(project.clone()),
            _ => None,
        }
    }
}

/// Applies any input but an edit or stored memories, which `save` reads.
pub fn apply(stage: &mut Stage, input: &Input) -> Result<(), InputError> {
    change(stage, input).map_err(InputError::refused)?;
    goals::settle(stage);
    Ok(())
}

/// Each arm checks all that it is given before it changes anything.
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
                return fault(Refusal::unknown(Sought::Effect, name));
            };
            super::builtins::grant(
                stage,
                reader.present(&id.into())?,
                effect,
                matches!(input, Input::Grant(..)),
            )?;
        }
        Input::Skip(seconds) if seconds >= 0.0 => stage.skip(time::ticks(seconds))?,
        Input::Skip(_) => return fault(Refusal::SkipBackwards),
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
        Input::MoveAll(ref moves) => game::move_all(stage, moves)?,
        Input::Memories(_) | Input::Edit(_) | Input::EditProject(_) => {}
    }
    Ok(())
}

fn set_terrain(stage: &mut Stage, cell: Cell, terrain: Terrain) -> Eval<()> {
    let reader = stage.reader();
    let mut creatures =
        reader.state.entities.present().filter(|entity| reader.kind(entity.id).is_creature());
    if reader.state.grid.index(cell).is_none() {
        return fault(Cause::OutsideMap(cell.centre()));
    } else if let Some(inside) =
        creatures.find(|body| terrain.is_solid() && Cell::of(body.position) == cell)
    {
        return fault(Refusal::Occupied(inside.name.clone()));
    }
    drop(creatures);
    stage.set_terrain(cell, terrain);
    Ok(())
}
