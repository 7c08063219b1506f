//! What a way must come to, and what it must keep clear of.

use serde::{Deserialize, Serialize};

use crate::timeline::Stamped;
use glassmind::eval::{Reader, Scope};
use glassmind::world::{Entity, Role};
use glassmind::{Input, Order, Topic, World};
use glassmind_lang::base::Ticks;
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::{Expr, Value};

#[derive(Clone)]
pub struct Aim {
    pub until: Expr,
    pub avoid: Option<Expr>,
    /// The variables of the test that the conditions stand in.
    pub locals: Vec<Value>,
    /// The last tick at which it may be reached.
    pub deadline: Ticks,
    /// If not, a run-time error ends an attempt.
    pub allows_errors: bool,
    pub ban: Option<Ban>,
}

/// Something that a way must do without, so that it differs from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ban {
    Ground(Area),
    Command(String),
    Attacking,
    Talking,
    Giving,
}

/// Why play cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Reached,
    /// The game is lost, or what was to be avoided holds.
    Lost,
    Late,
    Banned,
    /// The order could not be given, and the world is as it was.
    Refused,
    /// With the error, as the log has it.
    Erred(String),
}

impl Ban {
    /// That which would rule out an order.
    pub(super) fn of(given: &Stamped) -> Option<Self> {
        let Input::Order(_, order) = &given.input else { return None };
        Self::on(order)
    }

    pub(super) fn on(order: &Order) -> Option<Self> {
        match order {
            Order::Command(name, _) => Some(Self::Command(name.clone())),
            Order::Attack(_) => Some(Self::Attacking),
            Order::Say(..) | Order::Ask(..) => Some(Self::Talking),
            Order::Give(..) | Order::PutDown(_) => Some(Self::Giving),
            _ => None,
        }
    }
}

impl Aim {
    pub(super) fn scope(&self) -> Scope<'_> {
        Scope { locals: &self.locals, ..Scope::default() }
    }

    /// Looks at a world after a tick or an order. As in `expect … within`, an aim that cannot be
    /// worked out yet is not reached yet.
    pub(super) fn judge(&self, world: &World) -> Result<(), End> {
        let (reader, scope) = (world.reader(), self.scope());
        let mut errors = world.events().iter().filter(|event| event.topic() == Topic::Error);
        if let Some(error) = errors.next().filter(|_| !self.allows_errors) {
            return Err(End::Erred(world.describe(error)));
        }
        let is_lost = reader.state.ending.as_ref().is_some_and(|ending| !ending.won);
        let avoided = self.avoid.as_ref().map_or(Ok(false), |avoid| reader.holds(avoid, &scope));
        if is_lost || avoided.map_err(|fault| End::Erred(fault.to_string()))? {
            return Err(End::Lost);
        } else if let Some(Ban::Ground(area)) = self.ban
            && players(reader).any(|player| area.contains(Cell::of(player.position)))
        {
            return Err(End::Banned);
        }
        if reader.holds(&self.until, &scope).unwrap_or(false) { Err(End::Reached) } else { Ok(()) }
    }
}

/// Those whom the user could steer, living or not.
pub fn players<'a>(reader: Reader<'a>) -> impl Iterator<Item = &'a Entity> {
    let named = reader.state.named.iter().map(move |&id| reader.entity(id));
    named.filter(|entity| entity.role == Role::Player && entity.is_present())
}
