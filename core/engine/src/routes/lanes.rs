//! The map as rows and columns of bits, so that a search can run along 64 cells at a time.

use glassmind_lang::map::{Cell, Grid};

/// Shut lanes on each side of the map, so that every word that matters has all its neighbours.
const BORDER: usize = 2;

#[derive(Clone, Debug)]
pub struct Bitmap {
    pub rows: Lanes,
    pub columns: Lanes,
    /// The cells that are marked shut although their terrain may be open, sorted.
    closed: Vec<Cell>,
}

impl Bitmap {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let (rows, columns) = (Lanes::new(height, width), Lanes::new(width, height));
        let mut bitmap = Self { rows, columns, closed: Vec::new() };
        grid.area().cells().for_each(|cell| bitmap.mark(grid, cell));
        bitmap.rows.find_stops(0..height);
        bitmap.columns.find_stops(0..width);
        bitmap
    }

    /// Shuts these cells, which are sorted, and opens those that were shut before.
    pub fn close(&mut self, grid: &Grid, closed: &[Cell]) {
        if self.closed != closed {
            let before = std::mem::replace(&mut self.closed, closed.to_vec());
            let opened = before.iter().filter(|cell| closed.binary_search(cell).is_err());
            let shut = closed.iter().filter(|cell| before.binary_search(cell).is_err());
            opened.chain(shut).for_each(|&cell| self.repaint(grid, cell));
        }
    }

    /// Catches up with a change to one cell.
    pub fn repaint(&mut self, grid: &Grid, cell: Cell) {
        if grid.index(cell).is_some() {
            self.mark(grid, cell);
            let around =
                |at: i32, count| (at as usize).saturating_sub(1)..(at as usize + 2).min(count);
            self.rows.find_stops(around(cell.y, grid.height()));
            self.columns.find_stops(around(cell.x, grid.width()));
        }
    }

    fn mark(&mut self, grid: &Grid, cell: Cell) {
        let is_open = grid.is_walkable(cell) && self.closed.binary_search(&cell).is_err();
        let is_slow = grid.at(cell).slowness() > 1;
        self.rows.mark(cell.y, cell.x, is_open, is_slow);
        self.columns.mark(cell.x, cell.y, is_open, is_slow);
    }

    /// The cell may be just outside the map.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.rows.is_open(cell.y, cell.x)
    }

    /// Whether a cell is slow, or next to one that is.
    #[inline]
    pub fn is_rough(&self, cell: Cell) -> bool {
        let (word, bit) = self.rows.locate(cell.y, cell.x);
        self.rows.words[word].rough >> bit & 1 == 1
    }
}

/// Either the rows or the columns, end to end. Each begins with a bit that is always shut.
#[derive(Clone, Debug)]
pub struct Lanes {
    words: Vec<Word>,
    words_in_lane: usize,
}

/// 64 cells of one lane, the first in the lowest bit.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    open: u64,
    slow: u64,
    rough: u64,
    /// Where a run up the lane must stop: at what is shut or rough, and just past a corner.
    stops_up: u64,
    stops_down: u64,
}

impl Lanes {
    fn new(lanes: usize, length: usize) -> Self {
        let words_in_lane = (length + 2).div_ceil(64);
        Self { words: vec![Word::default(); (lanes + 2 * BORDER) * words_in_lane], words_in_lane }
    }

    #[inline]
    fn locate(&self, lane: i32, along: i32) -> (usize, u32) {
        let (lane, along) = ((lane + BORDER as i32) as usize, (along + 1) as u32);
        (lane * self.words_in_lane + along as usize / 64, along % 64)
    }

    fn mark(&mut self, lane: i32, along: i32, is_open: bool, is_slow: bool) {
        let (word, bit) = self.locate(lane, along);
        let Word { open, slow, .. } = &mut self.words[word];
        *open = *open & !(1 << bit) | u64::from(is_open) << bit;
        *slow = *slow & !(1 << bit) | u64::from(is_slow) << bit;
    }

    fn find_stops(&mut self, lanes: std::ops::Range<usize>) {
        let width = self.words_in_lane;
        for index in (lanes.start + BORDER) * width..(lanes.end + BORDER) * width {
            // For each cell of a word: the cell before it, itself, and the cell after it.
            let trio = |at: usize, plane: fn(&Word) -> u64| {
                let [low, own, high] = [at - 1, at, at + 1].map(|at| plane(&self.words[at]));
                [own << 1 | low >> 63, own, own >> 1 | high << 63]
            };
            let (mut rough, mut corners_up, mut corners_down) = (0, 0, 0);
            for at in [index - width, index, index + width] {
                rough |= trio(at, |word| word.slow).into_iter().fold(0, |any, bits| any | bits);
            }
            for beside in [index - width, index + width] {
                let [before, open, after] = trio(beside, |word| word.open);
                corners_up |= open & !before;
                corners_down |= open & !after;
            }
            let word = &mut self.words[index];
            word.rough = rough;
            word.stops_up = !word.open | rough | corners_up;
            word.stops_down = !word.open | rough | corners_down;
        }
    }

    #[inline]
    pub fn is_open(&self, lane: i32, along: i32) -> bool {
        let (word, bit) = self.locate(lane, along);
        self.words[word].open >> bit & 1 == 1
    }

    /// How many steps, each of 1 or -1, lead to the next stop, and whether that cell is open.
    #[inline]
    pub fn run(&self, lane: i32, along: i32, step: i32) -> (i32, bool) {
        let (first, start) = self.locate(lane, along + step);
        let (mut index, mut word) = (first, &self.words[first]);
        let bit = if step > 0 {
            let mut stops = word.stops_up & u64::MAX << start;
            while stops == 0 {
                index += 1;
                word = &self.words[index];
                stops = word.stops_up;
            }
            stops.trailing_zeros()
        } else {
            let mut stops = word.stops_down & u64::MAX >> (63 - start);
            while stops == 0 {
                index -= 1;
                word = &self.words[index];
                stops = word.stops_down;
            }
            stops.ilog2()
        };
        let moved = (index as i32 - first as i32) * 64 + bit as i32 - start as i32;
        (moved * step + 1, word.open >> bit & 1 == 1)
    }
}
