//! A flood over a small area, along rows and columns.

use glassmind_lang::map::{Area, Cell};

/// An area and a rim of closed cells fit in a square of this side.
const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;
/// More steps than any flood takes.
pub const ANY: u16 = u16::MAX;

/// How many steps each cell is from where a flood began.
pub struct Steps {
    area: Area,
    counts: Vec<u16>,
    /// In how many steps a cell must be reached, to be entered. It is 0 once it has been.
    limits: Vec<u16>,
}

impl Steps {
    pub fn new(area: Area, limit: impl Fn(Cell) -> u16) -> Self {
        assert!(area.width().max(area.height()) + 2 <= SIDE);
        let mut limits = vec![0; CELLS];
        for (y, row) in (area.min.y..area.max.y + 1).zip(limits.chunks_mut(SIDE).skip(1)) {
            for (x, slot) in (area.min.x..area.max.x + 1).zip(&mut row[1..]) {
                *slot = limit(Cell::new(x, y));
            }
        }
        Self { area, counts: vec![ANY; CELLS], limits }
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.area.min.x + 1, cell.y - self.area.min.y + 1);
        self.area.contains(cell).then(|| y as usize * SIDE + x as usize)
    }

    #[inline]
    pub fn to(&self, cell: Cell) -> Option<u16> {
        Some(self.counts[self.index(cell)?]).filter(|&steps| steps != ANY)
    }

    /// Spreads as far as the limits allow, and gives the cells that it came to, nearest first.
    pub fn flood(&mut self, from: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (mut queue, mut len, mut next) = (vec![0u16; CELLS], 0, 0);
        if let Some(start) = self.index(from) {
            (queue[0], len, self.counts[start], self.limits[start]) = (start as u16, 1, 0, 0);
        }
        let (counts, limits) = (&mut self.counts[..CELLS], &mut self.limits[..CELLS]);
        while next < len {
            let index = usize::from(queue[next]) % CELLS;
            let steps = counts[index] + 1;
            // Which of them are entered is past a processor's guessing, so there is no branch.
            for beside in [index + 1, index - SIDE, index - 1, index + SIDE].map(|it| it % CELLS) {
                let enters = steps <= std::mem::take(&mut limits[beside]);
                counts[beside] = counts[beside].min(steps | u16::from(!enters).wrapping_neg());
                queue[len % CELLS] = beside as u16;
                len += usize::from(enters);
            }
            next += 1;
        }
        let corner = self.area.min.step(-1, -1);
        let cell =
            move |it: u16| corner.step(i32::from(it) % SIDE as i32, i32::from(it) / SIDE as i32);
        queue.into_iter().take(len).map(cell)
    }
}
