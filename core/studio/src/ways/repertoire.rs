//! What a player might try next: any order or command that the page offers, with a leaning toward
//! whatever is at hand.

use super::aim::players;
use super::moves::{Move, TALKING_DISTANCE, Target, Verb};
use glassmind::eval::{Reader, Scope};
use glassmind::social::talk;
use glassmind::world::Entity;
use glassmind::{EntityId, Order, World};
use glassmind_lang::base::{Dice, SortedSet, Ticks};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::{Command, Compiled, Root, Stat, Trigger};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, Trees, unescape};

const AT_HAND: f64 = 1.6;
/// The most that one who may never catch up goes after another.
const LONGEST_CHASE: Ticks = 200;

/// What is the same for every world of a search.
pub struct Repertoire {
    pub open: Vec<Cell>,
    /// Whether it goes straight for things and rooms, as one may who has nobody to keep clear of.
    pub is_brisk: bool,
    /// The texts that the scenario compares anything with, one of which may be a password.
    phrases: Vec<String>,
}

impl Repertoire {
    pub fn of(world: &World) -> Self {
        let grid = &world.state().grid;
        let open = grid.area().cells().filter(|&cell| grid.is_walkable(cell)).collect();
        Self { open, is_brisk: false, phrases: phrases(world.program().code()) }
    }

    /// One move, or a few that belong together. `is_new` tells the cells that are worth a visit.
    pub fn choose(
        &self,
        world: &World,
        left: Ticks,
        dice: &Dice,
        is_new: &dyn Fn(Cell) -> bool,
    ) -> Vec<Move> {
        let reader = world.reader();
        let living = Vec::from_iter(players(reader).filter(|player| player.is_alive()));
        let Some(&me) = dice.pick(&living) else {
            return vec![Move::lasting(EntityId::NOBODY, Verb::Wait, left)];
        };
        let others = others(reader, me);
        let chooser = Chooser { repertoire: self, reader, me, others, left, dice, is_new };
        (0..20).find_map(|_| chooser.any()).unwrap_or_else(|| chooser.wait())
    }

    /// One that is on offer, carried out to its end. Those that are aimed at a point can be given in
    /// the most ways, and so are drawn the most often.
    pub fn any_command(&self, world: &World, by: EntityId, dice: &Dice) -> Option<Move> {
        let (reader, me) = (world.reader(), world.reader().entity(by));
        let others = others(reader, me);
        let chooser =
            Chooser { repertoire: self, reader, me, others, left: 0, dice, is_new: &|_| true };
        let is_aimed = |it: &&Command| it.params.iter().any(|param| param.1.is_none());
        let draw = || chooser.offered_command();
        let command = (0..2).find_map(|_| draw().filter(is_aimed)).or_else(draw)?;
        Some(Move { ticks: LONGEST_CHASE, ..Move::whole(by, chooser.aimed(command)?) })
    }
}

fn others<'a>(reader: Reader<'a>, me: &Entity) -> Vec<&'a Entity> {
    reader.state.entities.present().filter(|it| it.id != me.id && it.is_on_map()).collect()
}

fn phrases(program: &Compiled) -> Vec<String> {
    let declarations = Trees::of_project(program.project()).declarations.into_iter().map(|it| it.1);
    let is_compared = |text: &Node| {
        use Syntax::*;
        text.kind() == Text
            && text.first_child().is_none()
            && text.parent().is_some_and(|it| matches!(it.kind(), Binary | List | Var | Setting))
    };
    let texts = declarations.filter(|it| it.kind() != Syntax::Test).flat_map(|it| it.descendants());
    let words = texts.filter(is_compared).filter_map(|text| {
        text.tokens().find(|it| it.kind() == Syntax::Characters).map(|it| unescape(it.text()))
    });
    SortedSet::from_iter(words.chain(["Hello!".into()])).into_iter().collect()
}

struct Chooser<'a> {
    repertoire: &'a Repertoire,
    reader: Reader<'a>,
    me: &'a Entity,
    /// What is on the map.
    others: Vec<&'a Entity>,
    /// The ticks to the deadline.
    left: Ticks,
    dice: &'a Dice,
    is_new: &'a dyn Fn(Cell) -> bool,
}

impl<'a> Chooser<'a> {
    /// None if the sort of move that it drew cannot be made here.
    fn any(&self) -> Option<Vec<Move>> {
        type Sort<'a> = fn(&Chooser<'a>) -> Option<Vec<Move>>;
        if self.repertoire.is_brisk && self.chance(0.8) {
            return if self.chance(0.5) { self.take() } else { self.visit() };
        }
        let is_close = |it: &&Entity, cells| self.distance(it) <= cells && it.is_alive();
        let has_company = self.others.iter().any(|it| is_close(it, AT_HAND));
        let can_harm = self.reader.stat(self.me, Stat::Damage) > 0.0;
        let is_cornered = self.others.iter().any(|it| is_close(it, 3.0) && self.is_creature(it));
        let sorts: [(f64, Sort<'a>); 8] = [
            (10.0, Self::walk),
            (3.5, |it| Some(it.wait())),
            (if has_company { 10.0 } else { 4.0 }, Self::command),
            (3.0, Self::take),
            (if can_harm { 0.7 } else { 0.1 } * if is_cornered { 5.0 } else { 1.0 }, Self::attack),
            (if has_company { 2.5 } else { 1.0 }, Self::hand_over),
            (1.5, Self::ask),
            (1.5, Self::say),
        ];
        let mut roll = self.dice.unit() * sorts.iter().map(|sort| sort.0).sum::<f64>();
        let drawn = sorts.iter().find(|sort| {
            roll -= sort.0;
            roll < 0.0
        });
        drawn.and_then(|sort| sort.1(self))
    }

    fn chance(&self, share: f64) -> bool {
        self.dice.unit() < share
    }

    fn ticks(&self, least: Ticks, most: Ticks) -> Ticks {
        self.dice.between(least as f64, most as f64 + 1.0) as Ticks
    }

    fn distance(&self, other: &Entity) -> f64 {
        self.me.position.distance(other.position)
    }

    fn is_creature(&self, other: &Entity) -> bool {
        self.reader.kind(other.id).is_creature()
    }

    /// Half of the time the closest, unless it is far, and else any.
    fn body(&self, fits: impl Fn(&Entity) -> bool) -> Option<&'a Entity> {
        let fitting = Vec::from_iter(self.others.iter().copied().filter(|it| fits(it)));
        let closest =
            fitting.iter().min_by(|a, b| self.distance(a).total_cmp(&self.distance(b)))?;
        let is_closest = self.chance(if self.distance(closest) <= 3.0 { 0.75 } else { 0.3 });
        if is_closest { Some(closest) } else { self.dice.pick(&fitting).copied() }
    }

    fn cell_in(&self, area: Area) -> Cell {
        let area = area.within(self.reader.state.grid.area());
        area.min.step(self.dice.below(area.width()) as i32, self.dice.below(area.height()) as i32)
    }

    fn open_cell_in(&self, area: Area) -> Option<Cell> {
        let is_open = |&cell: &Cell| self.reader.is_passable(cell, self.me.id).unwrap_or(false);
        (0..12).map(|_| self.cell_in(area)).find(is_open)
    }

    fn around(&self, body: &Entity, reach: i32) -> Area {
        Area::around(Cell::of(body.position), reach)
    }

    fn walk(&self) -> Option<Vec<Move>> {
        let (anywhere, here) = (|| self.dice.pick(&self.repertoire.open).copied(), self.me);
        let to = match self.dice.below(20) {
            0..=2 => self.open_cell_in(self.around(here, 2)),
            3..=6 => self.open_cell_in(self.around(here, 6)),
            7..=8 => (0..6)
                .filter_map(|_| self.open_cell_in(self.around(here, 8)))
                .find(|&it| (self.is_new)(it)),
            9..=10 => anywhere(),
            11..=13 => (0..12).filter_map(|_| anywhere()).find(|&cell| (self.is_new)(cell)),
            14..=15 => self.open_cell_in(self.dice.pick(&self.reader.program.rooms)?.area),
            _ => {
                let body = *self.dice.pick(&self.others)?;
                let onto =
                    (!self.is_creature(body) && self.chance(0.6)).then(|| self.around(body, 0));
                onto.and_then(|it| self.open_cell_in(it))
                    .or_else(|| self.open_cell_in(self.around(body, 1)))
            }
        };
        Some(vec![Move::whole(here.id, Verb::Walk(to?))])
    }

    /// A walk to a room, or else to anywhere.
    fn visit(&self) -> Option<Vec<Move>> {
        let room = self.dice.pick(&self.reader.program.rooms);
        let to = self.open_cell_in(room.map_or(self.reader.state.grid.area(), |room| room.area))?;
        Some(vec![Move::whole(self.me.id, Verb::Walk(to))])
    }

    fn is_busy(&self) -> bool {
        self.me.mind.live().any(|stack| stack.reason == glassmind::world::Reason::Ordered)
    }

    fn wait(&self) -> Vec<Move> {
        let ticks = match self.dice.below(100) {
            0..=44 => self.ticks(2, 12),
            45..=84 => self.ticks(10, 50),
            85..=97 => self.ticks(40, 160),
            _ => self.ticks(1, self.left + self.left / 2),
        };
        let verb = if self.is_busy() { Verb::Stop } else { Verb::Wait };
        vec![Move::lasting(self.me.id, verb, ticks)]
    }

    fn order(&self, order: Order) -> Move {
        Move::whole(self.me.id, Verb::Do(order.into()))
    }

    fn chase(&self, order: Order) -> Move {
        Move { ticks: LONGEST_CHASE, ..self.order(order) }
    }

    fn take(&self) -> Option<Vec<Move>> {
        let item = self.body(|it| self.reader.kind(it.id).root == Root::Item)?;
        Some(vec![self.order(Order::Take(item.id))])
    }

    /// As many blows as it would take, or only one.
    fn attack(&self) -> Option<Vec<Move>> {
        let can_break = |it: &Entity| {
            let handles =
                [Trigger::Hurt, Trigger::Die].map(|event| self.reader.handles(it.id, event));
            self.is_creature(it)
                || self.reader.kind(it.id).is_in_the_way()
                || handles.contains(&true)
        };
        let victim = self.body(|it| it.is_alive() && can_break(it))?;
        let needed = self.reader.stat(victim, Stat::Hp) / self.reader.stat(self.me, Stat::Damage);
        let blows = if needed.is_finite() && self.chance(0.6) {
            needed.ceil().clamp(1.0, 30.0)
        } else {
            1.0
        };
        Some(vec![self.chase(Order::Attack(victim.id)); blows as usize])
    }

    fn hand_over(&self) -> Option<Vec<Move>> {
        let &item = self.me.carried.last()?;
        if self.chance(0.35) {
            return Some(vec![self.order(Order::PutDown(item))]);
        }
        let takes =
            |it: &Entity| self.is_creature(it) || self.reader.handles(it.id, Trigger::Given);
        let to = self.body(|it| it.is_alive() && takes(it))?;
        Some(vec![self.chase(Order::Give(item, to.id))])
    }

    fn ask(&self) -> Option<Vec<Move>> {
        let whom = self.body(|it| it.is_alive() && self.reader.kind(it.id).has_hearing)?;
        let topics = [whom.id, self.me.id].map(|id| talk::topics(self.reader, id)).concat();
        Some(vec![self.chase(Order::Ask(whom.id, self.dice.pick(&topics)?.to_string()))])
    }

    fn say(&self) -> Option<Vec<Move>> {
        let listens = |it: &Entity| {
            let is_near = self.distance(it) <= self.reader.stat(it, Stat::Hearing);
            is_near
                && [Trigger::Hear, Trigger::SpokenTo]
                    .iter()
                    .any(|&event| self.reader.handles(it.id, event))
        };
        let listener = self.body(listens)?;
        let can_be_addressed = |it: &Entity| {
            self.distance(it) <= TALKING_DISTANCE && self.is_creature(it) && it.is_alive()
        };
        let to = Some(listener)
            .filter(|it| can_be_addressed(it))
            .or_else(|| self.body(can_be_addressed));
        let order =
            Order::Say(self.dice.pick(&self.repertoire.phrases)?.clone(), to.map(|it| it.id));
        Some(vec![Move::lasting(self.me.id, Verb::Do(order.into()), self.ticks(2, 10))])
    }

    fn offered_command(&self) -> Option<&'a Command> {
        let is_offered = |command: &&Command| {
            let holds = |when| self.reader.holds(when, &Scope::of(self.me.id)).unwrap_or(false);
            command.when.as_ref().is_none_or(holds)
        };
        let offered = Vec::from_iter(self.reader.program.commands.iter().filter(is_offered));
        self.dice.pick(&offered).copied()
    }

    fn aimed(&self, command: &Command) -> Option<Verb> {
        let targets = command.params.iter().map(|&(_, kind)| match kind {
            Some(kind) => Some(Target::Body(self.body(|it| self.reader.kind(it.id).is(kind))?.id)),
            None => Some(self.point()),
        });
        Some(Verb::Command(command.name.clone(), targets.collect::<Option<_>>()?))
    }

    fn command(&self) -> Option<Vec<Move>> {
        let verb = self.aimed(self.offered_command()?)?;
        let given = match self.dice.below(10) {
            0..=3 => Move::lasting(self.me.id, verb, self.ticks(1, 3)),
            4..=6 => Move { ticks: LONGEST_CHASE, ..Move::whole(self.me.id, verb) },
            _ => Move::lasting(self.me.id, verb, self.ticks(5, 80)),
        };
        let stop =
            (self.is_busy() && self.chance(0.6)).then(|| Move::lasting(self.me.id, Verb::Stop, 1));
        Some(stop.into_iter().chain([given]).collect())
    }

    fn point(&self) -> Target {
        match (self.dice.below(10), self.body(|_| true)) {
            (0..=1, Some(body)) => Target::Body(body.id),
            (2..=4, Some(body)) => Target::Cell(self.cell_in(self.around(body, 7))),
            (..=7, _) => Target::Cell(self.cell_in(self.around(self.me, 9))),
            _ => Target::Cell(self.cell_in(self.reader.state.grid.area())),
        }
    }
}
