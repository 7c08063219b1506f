//! The inputs that a branch has still to make: those that followed the tick at which it began.

use std::collections::VecDeque;

use glassmind::{EntityId, Input, Order, World};
use glassmind_lang::base::Text;

/// An input, and how many ticks had run when it was made.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stamped {
    pub step: u64,
    pub input: Input,
}

/// The names that an input's entities had when it was made. An edit may give them other ids.
pub type Names = Vec<Text>;

#[derive(Clone, Default)]
pub struct Queue(VecDeque<Queued>);

#[derive(Clone)]
struct Queued {
    stamped: Stamped,
    names: Names,
    /// An id below this was given out before the branch, and means the same entity in it.
    first_new_id: EntityId,
}

pub fn names(world: &World, input: &Input) -> Names {
    let name = |id: &mut EntityId| world.state().entities[*id].name.clone();
    entities(&mut input.clone()).into_iter().map(name).collect()
}

/// Those in the inputs that the page makes.
fn entities(input: &mut Input) -> Vec<&mut EntityId> {
    match input {
        Input::Order(id, Order::Give(item, to)) => vec![id, item, to],
        Input::Order(
            id,
            Order::Take(other)
            | Order::PutDown(other)
            | Order::Attack(other)
            | Order::Ask(other, _)
            | Order::Say(_, Some(other)),
        ) => vec![id, other],
        Input::Order(id, _)
        | Input::Place(id, _)
        | Input::Remove(id)
        | Input::Grant(id, _)
        | Input::Revoke(id, _) => vec![id],
        _ => Vec::new(),
    }
}

impl Queue {
    /// Puts what came after the moment `world` in front of what was waiting already.
    pub fn put_back(
        &mut self,
        later: impl DoubleEndedIterator<Item = (Stamped, Names)>,
        world: &World,
    ) {
        let first_new_id = world.state().entities.next_id();
        self.0.iter_mut().for_each(|it| it.first_new_id = it.first_new_id.min(first_new_id));
        for (stamped, names) in later.rev() {
            self.0.push_front(Queued { stamped, names, first_new_id });
        }
    }

    /// Drops what a new input stands in for. An edit holds a whole text, and so replaces later
    /// edits. A change to the set-up replaces nothing. With anything else the user has taken over.
    pub fn give_way_to(&mut self, input: &Input) {
        match input {
            _ if input.is_edit() => self.0.retain(|later| !later.stamped.input.is_edit()),
            Input::Grant(..) | Input::Revoke(..) | Input::Terrain(..) => {}
            _ => self.keep_only_edits(),
        }
    }

    pub fn keep_only_edits(&mut self) {
        self.0.retain(|later| later.stamped.input.is_edit());
    }

    /// Drops what a game did for the scenario's own actors: their external goals, and their moves.
    pub fn drop_answers(&mut self, world: &World) {
        let is_player = |id| world.get(id).is_some_and(|body| body.is_player());
        self.0.retain_mut(|later| match &mut later.stamped.input {
            Input::TakeOver(_) | Input::Reply(..) | Input::Drive(..) => false,
            Input::Move(id, ..) => is_player(*id),
            Input::MoveAll(moves) => {
                moves.retain(|each| is_player(each.0));
                !moves.is_empty()
            }
            _ => true,
        });
    }

    /// How many are waiting, edits apart.
    pub fn waiting(&self) -> usize {
        self.0.iter().filter(|later| !later.stamped.input.is_edit()).count()
    }

    /// The next input, if it is of this tick, or else who it is for that this run lacks.
    pub fn take_due(&mut self, world: &World) -> Option<Result<Input, Text>> {
        let due = self.0.pop_front_if(|next| next.stamped.step <= world.tick())?;
        let mut input = due.stamped.input;
        for (id, name) in entities(&mut input).into_iter().zip(due.names) {
            let same = world.get(*id).filter(|_| *id < due.first_new_id);
            match same.or_else(|| world.entity(&name)) {
                Some(body) => *id = body.id(),
                None => return Some(Err(name)),
            }
        }
        Some(Ok(input))
    }
}
