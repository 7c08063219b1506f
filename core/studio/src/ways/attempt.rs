//! A few random moves from one of the archive's worlds. An attempt changes nothing that it is given,
//! so many can be made at once.

use super::aim::{Aim, End, players};
use super::archive::Archive;
use super::moves::{Move, Play};
use super::niche::{Arrival, Merit};
use super::repertoire::Repertoire;
use super::scales::Scales;
use super::signs::{Ordinary, Sign, block, mix};
use glassmind::world::{Entity, Role};
use glassmind::{EntityId, World};
use glassmind_lang::base::{Dice, Ticks};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Stat;

/// On a larger map, a place is a square of several cells.
const MOST_PLACES: usize = 900;
/// A world is not kept if the attempt was lost within this long.
const DOOM: Ticks = 4;
/// No world is kept that it took more moves to come to.
const MOST_MOVES: usize = 1000;
/// Not `size_of`, which differs between platforms.
const MOVE_BYTES: usize = 64;

/// What all the attempts of a search share.
pub struct Terms {
    pub aim: Aim,
    pub repertoire: Repertoire,
    pub ordinary: Ordinary,
    pub scales: Scales,
}

/// A world for the archive, and where it goes there.
pub struct Candidate {
    pub signs: Vec<Sign>,
    pub place: u64,
    pub arrival: Arrival,
}

pub struct Attempted {
    /// From the start of the search.
    pub moves: Vec<Move>,
    /// None if it only ran out of moves.
    pub end: Option<End>,
    pub ticks: Ticks,
    pub candidates: Vec<Candidate>,
    pub tracks: Footprints,
    /// Whether the aim could be worked out at its end.
    pub read_aim: bool,
}

/// Where the players went, and what befell them there.
#[derive(Default)]
pub struct Footprints {
    pub entered: Vec<Cell>,
    pub seen: Vec<Cell>,
    pub lost: Vec<Cell>,
    pub carried: Vec<EntityId>,
    /// The cell of each player, and whether it is seen.
    last: Vec<(Cell, bool)>,
}

fn is_seen(world: &World, player: &Entity) -> bool {
    let mut viewers = world.state().entities.all().iter().filter(|it| it.role != Role::Player);
    viewers.any(|viewer| viewer.sighting(player.id).is_some())
}

impl Footprints {
    /// Takes in the world in which play ended.
    pub fn close(&mut self, world: &World, is_lost: bool) {
        self.follow(world);
        self.carried.extend(players(world.reader()).flat_map(|player| &player.carried));
        self.lost.extend(self.last.iter().filter(|_| is_lost).map(|last| last.0));
    }

    pub fn follow(&mut self, world: &World) {
        for (index, player) in players(world.reader()).enumerate() {
            let now @ (cell, is_seen) = (Cell::of(player.position), is_seen(world, player));
            let last = self.last.get(index).copied();
            self.entered.extend(last.is_none_or(|last| last.0 != cell).then_some(cell));
            self.seen.extend((is_seen && last.is_some_and(|last| !last.1)).then_some(cell));
            match self.last.get_mut(index) {
                Some(last) => *last = now,
                None => self.last.push(now),
            }
        }
    }
}

impl Terms {
    fn side(&self) -> i32 {
        self.repertoire.open.len().div_ceil(MOST_PLACES).saturating_sub(1).isqrt() as i32 + 1
    }

    fn place(&self, world: &World) -> u64 {
        let side = self.side();
        players(world.reader()).fold(0, |sum, player| mix(sum, block(player.position, side)))
    }

    /// None if the archive has better.
    pub fn candidate(
        &self,
        archive: &Archive,
        world: &World,
        moves: impl FnOnce() -> Vec<Move>,
    ) -> Option<Candidate> {
        let (situation, place) = (self.ordinary.situation(world, &self.aim), self.place(world));
        let trouble = |player: &Entity| {
            let health = (player.stats[Stat::Hp] / player.powers.full_hp.max(1e-9)).clamp(0.0, 1.0);
            let viewers = world.state().entities.all().iter();
            let awareness = viewers.flat_map(|it| &it.awareness).filter(|it| it.of == player.id);
            let noticed = awareness.map(|it| it.level).fold(0.0, f64::max);
            8.0 * (1.0 - health) + 1.5 * if is_seen(world, player) { 1.0 } else { noticed }
        };
        let wear = players(world.reader()).map(trouble).sum();
        let merit =
            Merit { tick: world.tick(), mood: situation.mood, likeness: situation.likeness, wear };
        archive.wants(&situation.signs, place, merit).then(|| {
            let moves = moves();
            let bytes = self.scales.weigh(world) + MOVE_BYTES * moves.len();
            let arrival = Arrival { world: world.clone(), moves, merit, bytes };
            Candidate { signs: situation.signs, place, arrival }
        })
    }

    /// Makes from one to four choices, and simulates at most `allowance` ticks.
    pub fn attempt(
        &self,
        archive: &Archive,
        (signs, from): (&[Sign], &Arrival),
        allowance: Ticks,
        dice: &Dice,
    ) -> Attempted {
        let side = self.side();
        let is_new = |cell: Cell| !archive.has(signs, mix(0, block(cell.centre(), side)));
        let mut choices = 1 + dice.below(4);
        self.follow(archive, from, allowance, |world| {
            choices = choices.checked_sub(1)?;
            Some(self.repertoire.choose(world, self.aim.deadline - world.tick(), dice, &is_new))
        })
    }

    /// Makes whichever moves `next` gives, and keeps the worlds on the way that are new.
    pub fn follow(
        &self,
        archive: &Archive,
        from: &Arrival,
        allowance: Ticks,
        mut next: impl FnMut(&World) -> Option<Vec<Move>>,
    ) -> Attempted {
        let (mut play, start) = (Play::new(&self.aim, &from.world), from.world.tick());
        play.deadline = play.deadline.min(start + allowance);
        let (mut moves, mut tracks, mut end) = (from.moves.clone(), Footprints::default(), None);
        let mut keeper = Keeper {
            terms: self,
            archive,
            candidates: Vec::new(),
            bytes: 0,
            last: (start, self.place(&from.world)),
        };
        tracks.follow(&play.world);
        'choices: while let Some(chosen) = next(&play.world) {
            for step in chosen {
                let begun = play.world.tick();
                let result = play.make_watched(&step, |world, ticks| {
                    tracks.follow(world);
                    if keeper.is_due(world, ticks) {
                        keeper.consider(
                            world,
                            &moves,
                            &Move { ticks, ends_when_done: false, ..step.clone() },
                        );
                    }
                });
                match result {
                    Err(End::Refused) => continue 'choices,
                    Ok(()) if play.world.tick() > keeper.last.0.max(begun) => {
                        keeper.consider(&play.world, &moves, &step);
                    }
                    _ => {}
                }
                moves.push(step);
                end = result.err();
                if end.is_some() {
                    break 'choices;
                }
            }
        }
        let (world, mut candidates) = (&play.world, keeper.candidates);
        tracks.close(world, end == Some(End::Lost));
        if end == Some(End::Lost) {
            candidates.retain(|it| it.arrival.merit.tick + DOOM <= world.tick());
        }
        let read_aim = world.reader().holds(&self.aim.until, &self.aim.scope()).is_ok();
        Attempted { moves, end, ticks: world.tick() - start, candidates, tracks, read_aim }
    }
}

/// Sets aside the worlds of one attempt.
struct Keeper<'a> {
    terms: &'a Terms,
    archive: &'a Archive,
    candidates: Vec<Candidate>,
    bytes: usize,
    /// The tick and the place of the last that it looked at.
    last: (Ticks, u64),
}

/// What the worlds of one attempt may take, beyond the first.
pub const ATTEMPT_BYTES: usize = 1 << 20;

impl Keeper<'_> {
    /// On coming to a new place, and ever more seldom during a wait.
    fn is_due(&self, world: &World, ticks_of_move: Ticks) -> bool {
        let since = world.tick() - self.last.0;
        since >= 10.max(ticks_of_move / 4) || (since >= 3 && self.terms.place(world) != self.last.1)
    }

    fn consider(&mut self, world: &World, earlier: &[Move], last: &Move) {
        self.last = (world.tick(), self.terms.place(world));
        let moves = || [earlier, std::slice::from_ref(last)].concat();
        let is_open = earlier.len() < MOST_MOVES && world.tick() < self.terms.aim.deadline;
        let Some(new) = is_open.then(|| self.terms.candidate(self.archive, world, moves)).flatten()
        else {
            return;
        };
        self.bytes += new.arrival.bytes;
        self.candidates.push(new);
        while self.bytes > ATTEMPT_BYTES && self.candidates.len() > 1 {
            self.bytes -= self.candidates.remove(0).arrival.bytes;
        }
    }
}
