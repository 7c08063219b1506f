//! A rough cone, which tests several bodies at once. It sorts them into those that are surely in
//! it, those that are surely not, and the few near its rim, which only the true test can place.

use std::ops::Range;

use wide::f32x4;

use crate::base::Point;
use crate::map::{Area, Cell};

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

/// The shape of a cone, roughly.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    gaze: f32,
    half_width: f32,
    pub range: f32,
}

impl Outlook {
    #[inline]
    pub fn new(gaze: f64, width: f64, range: f64) -> Self {
        let half_width = (width / 2.0).clamp(0.0, 180.0) as f32;
        Self { gaze: gaze as f32, half_width, range: range.clamp(0.0, LONGEST_RANGE) as f32 }
    }
}

pub struct Sieve {
    tip: [f32; 2],
    /// The middle of the viewer's own cell, in which all is seen whatever the cone.
    home: [f32; 2],
    ahead: [f32; 2],
    /// The cosine and sine of half the width.
    edge: [f32; 2],
    range: f32,
    slack: f32,
}

impl Sieve {
    #[inline(always)]
    pub fn new(tip: Point, home: Cell, Outlook { gaze, half_width, range }: Outlook) -> Self {
        let [x, y, cos, sin] = cosines([gaze, gaze - 90.0, half_width, half_width - 90.0]);
        Self {
            tip: [tip.x as f32, tip.y as f32],
            home: [home.x as f32, home.y as f32],
            ahead: [x, -y],
            edge: [cos, sin],
            range,
            slack: SLACK.0 + SLACK.1 * range,
        }
    }

    /// Holds every cell of the map that the true cone touches.
    #[inline(always)]
    pub fn bounds(&self) -> Area {
        let ([x, y], [cos, sin]) = (self.ahead, self.edge.map(f32x4::splat));
        let outward = f32x4::from_array([-1.0, -1.0, 1.0, 1.0]);
        let (along, across) = (f32x4::from_array([x, y, x, y]) * outward, f32x4::from_array([y, x, y, x]));
        // Toward a compass point it reaches its full range if it holds that point, and else as far
        // as its closer edge does.
        let by_edge = (along * cos + (across * sin).abs()).fast_max(f32x4::ZERO);
        let reach = along.simd_ge(cos).select(f32x4::ONE, by_edge) * self.range + self.slack;
        let tip = f32x4::from_array([self.tip[0], self.tip[1], self.tip[0], self.tip[1]]);
        let corners = (tip + outward * reach + 0.5).fast_max(f32x4::ZERO);
        let [left, top, right, bottom] = corners.fast_trunc_int().to_array();
        Area { min: Cell::new(left, top), max: Cell::new(right, bottom) }
    }

    /// Calls `pass` with each of the places, other than `own`, that may be in the cone or its
    /// viewer's cell, and with whether it is surely in the cone.
    #[inline(always)]
    pub fn sift(
        &self,
        spots: &Spots,
        places: Range<usize>,
        own: usize,
        mut pass: impl FnMut(usize, bool),
    ) {
        let mut first = places.start;
        while first < places.end {
            let (xs, ys) = (&spots.xs[first..][..BATCH], &spots.ys[first..][..BATCH]);
            let (low, high) = (self.test(&xs[..4], &ys[..4]), self.test(&xs[4..], &ys[4..]));
            let (mut maybe, surely) = (low.0 | high.0 << 4, low.1 | high.1 << 4);
            maybe &= (1 << BATCH.min(places.end - first)) - 1;
            maybe &= !(1 << BATCH.min(own.wrapping_sub(first)));
            while maybe != 0 {
                let bit = maybe.trailing_zeros();
                pass(first + bit as usize, surely >> bit & 1 == 1);
                maybe &= maybe - 1;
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

/// Of angles within a turn of 0, to five places. It is the same on every platform.
#[inline(always)]
fn cosines(degrees: [f32; 4]) -> [f32; 4] {
    // The cosine is the sine of this, which is within a quarter turn of 0.
    let x = ((f32x4::from_array(degrees).abs() - 180.0).abs() - 90.0) * 1f32.to_radians();
    let term = |sum: f32x4, divisor: f32| 1.0 - sum * (x * x * divisor.recip());
    (x * term(term(term(term(f32x4::ONE, 72.0), 42.0), 20.0), 6.0)).to_array()
}
