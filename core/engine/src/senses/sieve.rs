//! A rough cone, which tests several bodies at once. It sorts them into those that are surely in
//! it, those that are surely not, and the few near its rim, which only the true test can place.

use std::ops::Range;

use wide::{f32x4, u32x4};

use glassmind_lang::base::Point;
use glassmind_lang::map::{Area, Cell};

/// How many bodies are tested at once.
const BATCH: usize = 8;
/// In cells, and as a share of the range. Each is far more than single precision is off by.
const SLACK: (f32, f32) = (0.01, 1e-4);
/// Further than across any map.
const LONGEST_RANGE: f64 = 1e4;

/// The positions of bodies, as the sieve reads them.
#[derive(Debug, Default)]
pub struct Spots {
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl Spots {
    pub fn resize(&mut self, count: usize) {
        // The last batch may run over the end.
        self.xs.resize(count + BATCH, 0.0);
        self.ys.resize(count + BATCH, 0.0);
    }

    #[inline]
    pub fn set(&mut self, place: usize, at: Point) {
        (self.xs[place], self.ys[place]) = (at.x as f32, at.y as f32);
    }
}

/// A list of places that can be added to without a branch for the processor to guess at.
#[derive(Debug, Default)]
pub struct Places {
    slots: Vec<u32>,
    len: usize,
}

/// For each four bits, which of them are set.
const SET_BITS: [[u32; 4]; 16] = {
    let (mut table, mut bits) = ([[0; 4]; 16], 1usize);
    while bits < 16 {
        let [a, b, c, _] = table[bits & (bits - 1)];
        table[bits] = [bits.trailing_zeros(), a, b, c];
        bits += 1;
    }
    table
};

impl Places {
    pub fn make_room(&mut self, count: usize) {
        self.slots.resize(count + BATCH, 0);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    pub fn push(&mut self, place: u32) {
        self.add(place as usize, 1);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        for slot in 0..std::mem::take(&mut self.len) {
            let place = self.slots[slot];
            self.slots[self.len] = place;
            self.len += usize::from(keep(place));
        }
    }

    /// Adds those of the four from `first` whose bits are set.
    #[inline(always)]
    fn add(&mut self, first: usize, bits: u32) {
        let places = u32x4::from_array(SET_BITS[bits as usize % 16]) + u32x4::splat(first as u32);
        self.slots[self.len..][..4].copy_from_slice(&places.to_array());
        self.len += (bits % 16).count_ones() as usize;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sieve {
    tip: [f32; 2],
    /// The middle of the viewer's own cell, in which all is seen whatever the cone.
    home: [f32; 2],
    ahead: [f32; 2],
    /// The cosine and sine of half the width.
    edge: [f32; 2],
    range: f32,
    slack: f32,
    /// Holds every cell of the map that the true cone touches.
    pub bounds: Area,
}

impl Sieve {
    #[inline(always)]
    pub fn new(tip: Point, home: Cell, gaze: f64, width: f64, range: f64) -> Self {
        let (gaze, half) = (gaze as f32, (width / 2.0).clamp(0.0, 180.0) as f32);
        let [x, y, cos, sin] = cosines([gaze, gaze + 90.0, half, half - 90.0]);
        let (tip, range) = ([tip.x as f32, tip.y as f32], range.clamp(0.0, LONGEST_RANGE) as f32);
        let slack = SLACK.0 + SLACK.1 * range;

        // Toward a compass point it reaches its full range if it holds that point, and else as far
        // as its closer edge does.
        let outward = f32x4::from_array([-1.0, -1.0, 1.0, 1.0]);
        let (along, across) = (twice([x, y]) * outward, twice([y, x]));
        let by_edge = (along * cos + (across * sin).abs()).fast_max(f32x4::ZERO);
        let reach = along.simd_ge(f32x4::splat(cos)).select(f32x4::ONE, by_edge) * range + slack;
        let corners = (twice(tip) + outward * reach + 0.5).fast_max(f32x4::ZERO);
        let [left, top, right, bottom] = corners.fast_trunc_int().to_array();
        let bounds = Area { min: Cell::new(left, top), max: Cell::new(right, bottom) };
        let home = [home.x as f32, home.y as f32];
        Self { tip, home, ahead: [x, y], edge: [cos, sin], range, slack, bounds }
    }

    /// Of the `places` other than `own`, adds those that are surely in the cone to `inside`, and
    /// the rest that may be in it or in the viewer's cell to `doubtful`.
    #[inline(always)]
    pub fn sift(
        &self,
        spots: &Spots,
        places: Range<usize>,
        own: usize,
        inside: &mut Places,
        doubtful: &mut Places,
    ) {
        let mut first = places.start;
        while first < places.end {
            let (xs, ys) = (&spots.xs[first..][..BATCH], &spots.ys[first..][..BATCH]);
            let (low, high) = (self.test(&xs[..4], &ys[..4]), self.test(&xs[4..], &ys[4..]));
            let wanted = (1 << BATCH.min(places.end - first)) - 1;
            let wanted = wanted & !(1 << BATCH.min(own.wrapping_sub(first)));
            let surely = (low.1 | high.1 << 4) & wanted;
            inside.add(first, surely);
            inside.add(first + 4, surely >> 4);
            let perhaps = (low.0 | high.0 << 4) & wanted & !surely;
            if perhaps != 0 {
                doubtful.add(first, perhaps);
                doubtful.add(first + 4, perhaps >> 4);
            }
            first += BATCH;
        }
    }

    /// For each of four, a bit for whether it may pass, and one for whether it surely does.
    #[inline(always)]
    fn test(&self, xs: &[f32], ys: &[f32]) -> (u32, u32) {
        let four = |all: &[f32]| f32x4::from_array(all.try_into().unwrap_or_default());
        let (xs, ys, slack) = (four(xs), four(ys), f32x4::splat(self.slack));
        let (x, y) = (xs - self.tip[0], ys - self.tip[1]);
        let along = x * self.ahead[0] + y * self.ahead[1];
        let across = (x * self.ahead[1] - y * self.ahead[0]).abs();
        let inside_edge = along * self.edge[1] - across * self.edge[0];
        let inside = inside_edge.fast_min(self.range - (x * x + y * y).sqrt());
        let from_home = (xs - self.home[0]).abs().fast_max((ys - self.home[1]).abs());
        let maybe = inside.fast_max(0.5 - from_home).simd_ge(-slack);
        (maybe.to_bitmask(), inside.simd_gt(slack).to_bitmask())
    }
}

#[inline(always)]
fn twice([a, b]: [f32; 2]) -> f32x4 {
    f32x4::from_array([a, b, a, b])
}

/// Of angles from -90 to 450 degrees, to five places. It is the same on every platform.
#[inline(always)]
fn cosines(degrees: [f32; 4]) -> [f32; 4] {
    // The cosine is the sine of this, which is within a quarter turn of 0.
    let x = (90.0 - ((f32x4::from_array(degrees) - 180.0).abs() - 180.0).abs()) * 1f32.to_radians();
    let term = |sum: f32x4, divisor: f32| 1.0 - sum * (x * x * divisor.recip());
    (x * term(term(term(term(f32x4::ONE, 72.0), 42.0), 20.0), 6.0)).to_array()
}
