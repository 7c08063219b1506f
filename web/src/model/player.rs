//! Steering the player, and aiming what it does.

use glassmind::world::{Entity, Reason};
use glassmind::{EntityId, Input, Order, Point};
use glassmind_lang::program::Root;
use glassmind_studio::ways::TALKING_DISTANCE;

use super::Model;

/// With nothing clicked, hands and blows go to whatever is this close.
const AT_HAND: f64 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Take,
    PutDown,
    Give,
    Attack,
    /// One of the scenario's commands, with its number of parameters.
    Command(String, usize),
}

impl Tool {
    /// What the user is asked to click.
    pub fn prompt(&self) -> String {
        match self {
            Self::Take => "Click an item to take".into(),
            Self::Give | Self::PutDown => "Click who gets it".into(),
            Self::Attack => "Click who to attack".into(),
            Self::Command(name, _) => format!("{}: click the map to aim", name.replace('_', " ")),
        }
    }
}

impl Model {
    /// The player that keys and clicks steer. In a recording it is the game's, and a stray click must
    /// not start a branch.
    pub fn steerable_player(&self) -> Option<EntityId> {
        self.player().filter(|_| self.timeline.followed().is_none())
    }

    /// The player that was last selected, or else the first.
    pub fn player(&self) -> Option<EntityId> {
        let chosen = self
            .steered
            .and_then(|id| self.world().get(id))
            .filter(|body| body.is_player() && body.is_alive());
        chosen
            .or_else(|| self.world().entities().find(|body| body.is_player() && body.is_alive()))
            .map(|body| body.id())
    }

    /// Whom the player's speech would be for: the selected NPC if it is close, or else the closest.
    pub fn listener(&self) -> Option<EntityId> {
        let reader = self.reader();
        let is_npc = |entity: &Entity| reader.kind(entity.id).is_creature();
        let selected = self
            .closest(TALKING_DISTANCE, |entity| is_npc(entity) && Some(entity.id) == self.selected);
        selected.or_else(|| self.closest(TALKING_DISTANCE, is_npc))
    }

    fn closest(&self, within: f64, fits: impl Fn(&Entity) -> bool) -> Option<EntityId> {
        let player = self.reader().entity(self.player()?);
        let others = self
            .reader()
            .state
            .entities
            .present()
            .filter(|other| other.id != player.id && other.is_alive() && other.is_on_map());
        let measured = others
            .filter(|other| fits(other))
            .map(|other| (player.position.distance(other.position), other.id));
        measured
            .filter(|found| found.0 <= within)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|found| found.1)
    }

    fn order(&mut self, order: Order) {
        if let Some(player) = self.steerable_player() {
            self.input(Input::Order(player, order));
        }
    }

    pub(super) fn steer(&mut self, heading: Option<f64>) {
        let Some(player) = self.player() else { return };
        let ordered =
            self.reader().entity(player).mind.live().find(|stack| stack.reason == Reason::Ordered);
        // A held key repeats, and only a change is worth an input.
        let present = ordered
            .filter(|stack| stack.frames.is_empty())
            .and_then(|stack| stack.args.first().cloned());
        // A key that comes up stops only a walk that it began, and not one that is being replayed.
        let was_steering = std::mem::replace(&mut self.is_steering, heading.is_some());
        match heading {
            Some(heading) if present != Some(heading.into()) => self.order(Order::Head(heading)),
            None if present.is_some() && was_steering && !self.timeline.shows_past() => {
                self.order(Order::Stop);
            }
            _ => {}
        }
    }

    pub(super) fn say(&mut self, text: String) {
        self.order(Order::Say(text, self.listener()));
    }

    /// Uses a tool at once if it needs no aim, or has something at hand. Else it waits for a click.
    pub(super) fn take_up(&mut self, tool: Tool) {
        let (reader, Some(player)) = (self.reader(), self.player()) else { return };
        let is_a = |root| move |entity: &Entity| reader.kind(entity.id).root == root;
        let order = match (&tool, reader.entity(player).carried.last()) {
            (Tool::PutDown | Tool::Give, None) => {
                return self.complain("The player carries nothing.".into());
            }
            (Tool::PutDown, Some(&item)) => Some(Order::PutDown(item)),
            (Tool::Take, _) => self.closest(AT_HAND, is_a(Root::Item)).map(Order::Take),
            (Tool::Attack, _) => self.closest(AT_HAND, is_a(Root::Creature)).map(Order::Attack),
            (Tool::Command(name, 0), _) => Some(Order::Command(name.clone(), Vec::new())),
            _ => None,
        };
        let was_armed = self.tool.take().is_some_and(|(armed, _)| armed == tool);
        match order {
            Some(order) => self.order(order),
            None => self.tool = (!was_armed).then_some((tool, Vec::new())),
        }
    }

    /// Choosing a name in a list aims a tool just as clicking the body does.
    pub(super) fn pick(&mut self, id: EntityId) {
        self.click(self.reader().entity(id).position, Some(id));
    }

    pub(super) fn click(&mut self, at: Point, body: Option<EntityId>) {
        let carried =
            self.player().and_then(|player| self.reader().entity(player).carried.last().copied());
        let cell = Point::new(at.x.round(), at.y.round());
        match (self.tool.take(), body, carried) {
            (None, Some(id), _)
                if self.selected != body || self.reader().kind(id).is_creature() =>
            {
                self.select(id);
            }
            (None, ..) => self.order(Order::GoTo(cell)),
            (Some((Tool::Command(name, params), mut aims)), ..) => {
                aims.push(body.map_or(cell, |id| self.reader().entity(id).position));
                if aims.len() < params {
                    self.tool = Some((Tool::Command(name, params), aims));
                } else {
                    self.order(Order::Command(name, aims));
                }
            }
            (Some((Tool::Take, _)), Some(id), _) => self.order(Order::Take(id)),
            (Some((Tool::Attack, _)), Some(id), _) if Some(id) != self.player() => {
                self.order(Order::Attack(id));
            }
            (Some((Tool::Give, _)), Some(id), Some(item)) => self.order(Order::Give(item, id)),
            (Some(_), ..) => self.complain("There is nothing there to aim at.".into()),
        }
    }
}
