//! Terrain.

use serde::{Deserialize, Serialize};

use super::{Area, Cell};
use crate::base::Point;

/// What a cell of the map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Terrain {
    /// `.`
    Floor,
    /// `~`: halves walking speed.
    Water,
    /// `*`: blocks sight, but not walking.
    Bush,
    /// `o`: blocks walking, but not sight.
    Block,
    /// `#`: blocks walking, sight and sound.
    Wall,
}

/// What a feeler reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    Passable,
    Solid,
}

impl Content {
    pub const ALL: [Self; 3] = [Self::Empty, Self::Passable, Self::Solid];

    pub fn name(self) -> &'static str {
        ["empty", "passable", "solid"][self as usize]
    }
}

impl Terrain {
    const SYMBOLS: [(Self, char); 5] = [
        (Self::Floor, '.'),
        (Self::Water, '~'),
        (Self::Bush, '*'),
        (Self::Block, 'o'),
        (Self::Wall, '#'),
    ];

    #[doc(hidden)]
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let symbol = symbol.to_ascii_lowercase();
        Self::SYMBOLS.iter().find(|entry| entry.1 == symbol).map(|entry| entry.0)
    }

    #[doc(hidden)]
    pub fn symbol(self) -> char {
        Self::SYMBOLS[self as usize].1
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["floor", "water", "a bush", "a low block", "a wall"][self as usize]
    }

    #[doc(hidden)]
    #[inline]
    pub fn content(self) -> Content {
        match self {
            Self::Floor => Content::Empty,
            Self::Water | Self::Bush => Content::Passable,
            Self::Block | Self::Wall => Content::Solid,
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_solid(self) -> bool {
        self.content() == Content::Solid
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Bush | Self::Wall)
    }

    /// How many times longer than floor it takes to cross.
    #[doc(hidden)]
    #[inline]
    pub fn slowness(self) -> u32 {
        if self == Self::Water { 2 } else { 1 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Vec<Terrain>,
    /// For each corner, the opaque cells above and to the left of it. Most lines of sight cross
    /// open ground, and this shows so without walking them.
    opaque_sums: Vec<u32>,
    /// How many cells are not floor. With none, no cell need be read.
    features: usize,
}

impl Grid {
    pub fn new(width: usize, cells: Vec<Terrain>) -> Self {
        let height = cells.len() / width;
        let mut opaque_sums = vec![0; (width + 1) * (height + 1)];
        for (y, row) in cells.chunks(width).enumerate() {
            let mut in_row = 0;
            for (x, terrain) in row.iter().enumerate() {
                in_row += u32::from(terrain.is_opaque());
                let above = y * (width + 1) + x + 1;
                opaque_sums[above + width + 1] = opaque_sums[above] + in_row;
            }
        }
        let features = cells.iter().filter(|&&terrain| terrain != Terrain::Floor).count();
        Self { width, height, cells, opaque_sums, features }
    }

    pub fn open(width: usize, height: usize) -> Self {
        Self::new(width, vec![Terrain::Floor; width * height])
    }

    /// A copy with one cell changed.
    pub fn with(&self, cell: Cell, terrain: Terrain) -> Self {
        let mut copy = self.clone();
        copy.set(cell, terrain);
        copy
    }

    pub fn set(&mut self, cell: Cell, terrain: Terrain) {
        let Some(index) = self.index(cell) else { return };
        let before = std::mem::replace(&mut self.cells[index], terrain);
        self.features += usize::from(terrain != Terrain::Floor);
        self.features -= usize::from(before != Terrain::Floor);
        let change = i32::from(terrain.is_opaque()) - i32::from(before.is_opaque());
        if change != 0 {
            for row in self.opaque_sums.chunks_mut(self.width + 1).skip(cell.y as usize + 1) {
                for sum in &mut row[cell.x as usize + 1..] {
                    *sum = sum.wrapping_add_signed(change);
                }
            }
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area { min: Cell::new(0, 0), max: Cell::new(self.width as i32 - 1, self.height as i32 - 1) }
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index % self.width) as i32, (index / self.width) as i32)
    }

    /// Outside the map is wall.
    #[inline]
    pub fn at(&self, cell: Cell) -> Terrain {
        match self.index(cell) {
            None => Terrain::Wall,
            Some(_) if self.features == 0 => Terrain::Floor,
            Some(index) => self.cells[index],
        }
    }

    #[inline]
    pub fn slowness_at(&self, point: Point) -> u32 {
        if self.features == 0 { 1 } else { self.at(Cell::of(point)).slowness() }
    }

    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        !self.at(cell).is_solid()
    }

    /// Whether nothing in the area blocks sight.
    #[inline]
    pub fn is_transparent(&self, area: Area) -> bool {
        if self.index(area.min).is_none() || self.index(area.max).is_none() {
            return false;
        }
        let sum = |x: i32, y: i32| self.opaque_sums[y as usize * (self.width + 1) + x as usize];
        let (min, end) = (area.min, area.max.step(1, 1));
        sum(end.x, end.y) + sum(min.x, min.y) == sum(min.x, end.y) + sum(end.x, min.y)
    }

    /// The walkable cell that is closest to `cell`.
    pub fn closest_walkable(&self, cell: Cell) -> Option<Cell> {
        let start = self.area().closest(cell);
        let distance = |other: &Cell| (other.x - start.x).pow(2) + (other.y - start.y).pow(2);
        [1, 8, 64, crate::base::limits::MAP_SIDE as i32].into_iter().find_map(|reach| {
            let nearby = Area::around(start, reach).within(self.area()).cells();
            nearby.filter(|&other| self.is_walkable(other)).min_by_key(distance)
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.cells.chunks(self.width).map(|row| row.iter().map(|cell| cell.symbol()).collect())
    }
}
