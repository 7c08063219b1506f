//! A rough test of range and cone, for several bodies at once. It passes all that the true test
//! would and a few more, so it decides nothing: it only spares the rest from being judged.

use std::ops::Range;

use wide::f32x4;

use crate::base::Point;

/// How many bodies are tested at once.
const BATCH: usize = 8;
/// In cells. It is far more than single precision can be off by on the largest map.
const SLACK: f32 = 0.01;
/// What is in the viewer's own cell is seen whatever the cone, and is no further than this, squared.
const OWN_CELL: f32 = 2.1;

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

pub struct Sieve {
    tip: [f32x4; 2],
    ahead: [f32x4; 2],
    /// The cosine and sine of half the width.
    edge: [f32x4; 2],
    squared_range: f32x4,
}

impl Sieve {
    #[inline]
    pub fn new(tip: Point, ahead: Point, edge: Point, range: f64) -> Self {
        let splat = |point: Point| [f32x4::splat(point.x as f32), f32x4::splat(point.y as f32)];
        let (range, edge) = (range as f32 + SLACK, Point::new(edge.x, edge.y.abs()));
        let squared_range = f32x4::splat(range * range);
        Self { tip: splat(tip), ahead: splat(ahead), edge: splat(edge), squared_range }
    }

    /// Adds to `passed` those of the places that pass, other than `own`.
    #[inline]
    pub fn sift(&self, spots: &Spots, places: Range<usize>, own: usize, passed: &mut Vec<u32>) {
        let mut first = places.start;
        while first < places.end {
            let (xs, ys) = (&spots.xs[first..][..BATCH], &spots.ys[first..][..BATCH]);
            let mut bits = self.test(&xs[..4], &ys[..4]) | self.test(&xs[4..], &ys[4..]) << 4;
            bits &= (1 << BATCH.min(places.end - first)) - 1;
            bits &= !(1 << BATCH.min(own.wrapping_sub(first)));
            while bits != 0 {
                passed.push(first as u32 + bits.trailing_zeros());
                bits &= bits - 1;
            }
            first += BATCH;
        }
    }

    /// One bit for each of four.
    #[inline(always)]
    fn test(&self, xs: &[f32], ys: &[f32]) -> u32 {
        let four = |all: &[f32]| f32x4::from_array(all.try_into().unwrap_or_default());
        let (x, y) = (four(xs) - self.tip[0], four(ys) - self.tip[1]);
        let square = x * x + y * y;
        let along = x * self.ahead[0] + y * self.ahead[1];
        let across = (x * self.ahead[1] - y * self.ahead[0]).abs();
        let inside_edge = along * self.edge[1] - across * self.edge[0];
        let in_cone =
            square.simd_le(self.squared_range) & inside_edge.simd_ge(f32x4::splat(-SLACK));
        (in_cone | square.simd_le(f32x4::splat(OWN_CELL))).to_bitmask()
    }
}
