use super::World;
use crate::base::{EntityId, Point};
use crate::goals::open_request;
use crate::sim::Value;
use crate::world::{Errand, Event, Happening, RequestId};

/// An `external goal` that an actor wants the game to carry out.
///
/// After [`Input::TakeOver`](crate::Input::TakeOver), an actor that starts the goal makes a request
/// and waits, until the game sends an [`Input::Reply`](crate::Input::Reply) or the request is
/// [withdrawn](Detail::Withdrawn). An actor has one open at most.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// What to reply to.
    pub id: RequestId,
    /// Who asks.
    pub actor: EntityId,
    /// The goal's name, as it is declared.
    pub goal: String,
    /// One for each of the goal's parameters.
    pub args: Vec<Value>,
}

/// How `win` or `lose` ended the game. The world goes on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// Whether it was `win`.
    pub won: bool,
    /// The reason that was given, if any.
    pub why: String,
}

/// What a game may want to act on in an [`Event`]. "It" is the event's [entity](Event::entity).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail {
    /// It wants the game to carry out an external goal.
    Requested(Request),
    /// It no longer waits on a request: the goal has ended, or another stack has taken over.
    Withdrawn(RequestId),
    /// Someone or something came into its sight.
    Saw(EntityId),
    /// Someone or something went out of its sight.
    Lost(EntityId),
    /// It said these words, perhaps to someone.
    Said(String, Option<EntityId>),
    /// This noise was made at a point, to be heard within so many cells.
    Noise(String, Point, f64),
    /// It picked up an item.
    Took(EntityId),
    /// It put down an item.
    PutDown(EntityId),
    /// It gave an item (first) to someone (second).
    Gave(EntityId, EntityId),
    /// It lost so many hp, perhaps to someone.
    Hurt(f64, Option<EntityId>),
    /// It died, perhaps by someone's hand.
    Died(Option<EntityId>),
    /// It came into the world.
    Spawned,
    /// It left the world.
    Removed,
    /// It ran a `note` line, or an edit had this to say of it.
    Noted(String),
    /// The game was won or lost.
    Ended(Ending),
}

impl World {
    /// The particulars of one of this world's [`events`](Self::events), where it has any.
    pub fn detail(&self, event: &Event) -> Option<Detail> {
        Some(match event.happening {
            Happening::Requested(id, ref errand) => Detail::Requested(self.outward(id, errand)),
            Happening::Withdrew(id, _) => Detail::Withdrawn(id),
            Happening::Saw(other) => Detail::Saw(other),
            Happening::Lost(other) => Detail::Lost(other),
            Happening::Said { ref text, to } => Detail::Said(text.to_string(), to),
            Happening::Noise { ref what, at, range } => Detail::Noise(what.to_string(), at, range),
            Happening::Took(item) => Detail::Took(item),
            Happening::PutDown(item) => Detail::PutDown(item),
            Happening::Gave { item, to } => Detail::Gave(item, to),
            Happening::Hurt { by, amount } => Detail::Hurt(amount, by),
            Happening::Died { by } => Detail::Died(by),
            Happening::Spawned => Detail::Spawned,
            Happening::Removed => Detail::Removed,
            Happening::Noted(ref text) => Detail::Noted(text.to_string()),
            Happening::GameOver(ref ending) => Detail::Ended(Ending::of(ending)),
            _ => return None,
        })
    }

    /// The requests that are waiting for a reply, oldest first. A restored world has them still.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        self.state.game.errands.keys().filter_map(|&id| self.request(id))
    }

    /// A request, if it is still waiting for a reply.
    pub fn request(&self, id: RequestId) -> Option<Request> {
        open_request(&self.state, id).map(|errand| self.outward(id, errand))
    }

    /// The external goals that the game has taken over.
    pub fn taken_over(&self) -> impl Iterator<Item = &str> {
        self.state.game.goals.iter().map(|&goal| &*self.program.0.goals[goal].name)
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending.as_ref().map(Ending::of)
    }

    fn outward(&self, id: RequestId, errand: &Errand) -> Request {
        let args = errand.args.iter().map(|arg| Value::of(self.read(), arg)).collect();
        Request { id, actor: errand.actor, goal: errand.goal.to_string(), args }
    }
}

impl Ending {
    fn of(ending: &crate::world::Ending) -> Self {
        Self { won: ending.won, why: ending.why.to_string() }
    }
}
