//! Where one actor thinks that another may be, cell by cell.

use glassmind_lang::base::{EntityId, Point, Ticks};
use glassmind_lang::map::{Area, Cell};

use super::Moment;

#[derive(Clone, Debug)]
pub struct Belief {
    pub seeker: EntityId,
    pub quarry: EntityId,
    /// Where and when the quarry was last sensed. The belief starts again when that changes.
    pub origin: Point,
    pub since: Moment,
    /// The quarry's stats as they were when it was lost.
    pub speed: f64,
    pub visibility: f64,
    /// How many cells it has spread.
    pub steps: u64,
    /// Whether it has cleared every cell once, and is going over those that the quarry could have
    /// slipped back into.
    pub is_second_sweep: bool,
    /// When the seeker last had a reason to keep it.
    pub wanted: Ticks,
    /// The spot that the seeker last said it would look at, and when.
    pub claim: Option<(Point, Ticks)>,
    /// For a seeker with a `notice_time`: each cell in view, row by row, with the awareness that it
    /// would have of the quarry there.
    pub glances: Vec<(Cell, f64)>,
    pub area: Area,
    /// For each cell of the area, row by row. Empty for as long as the quarry is still sensed.
    pub patches: Vec<Patch>,
    /// The cells whose patches are [queued](Patch::QUEUED), in no particular order.
    pub front: Vec<Cell>,
}

/// What is believed of one cell: four flags, and above them how late the belief reached it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch(pub u8);

impl Patch {
    /// The belief has been here.
    pub const REACHED: u8 = 1;
    /// The quarry may be here now.
    pub const POSSIBLE: u8 = 2;
    /// It has been looked at in this sweep.
    pub const CLEARED: u8 = 4;
    /// The belief may spread here next.
    pub const QUEUED: u8 = 8;
    pub const LATEST: u8 = 15;

    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    /// Whether it is still to be looked at.
    pub fn is_fresh(self) -> bool {
        self.has(Self::POSSIBLE) && !self.has(Self::CLEARED)
    }

    pub fn lateness(self) -> u8 {
        self.0 >> 4
    }
}

impl Belief {
    pub fn key(&self) -> (EntityId, EntityId) {
        (self.seeker, self.quarry)
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.area.index(cell).filter(|_| !self.patches.is_empty())
    }

    pub fn patch(&self, cell: Cell) -> Patch {
        self.index(cell).map_or(Patch(0), |index| self.patches[index])
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, Patch)> {
        self.area.cells().zip(self.patches.iter().copied())
    }
}
