//! Points and headings. `y` grows downward; headings are degrees, anticlockwise from east.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::words::number;

/// Slack for comparisons that include their edge, so that rounding never decides them.
pub const EPSILON: f64 = 1e-9;

/// A place in the world. Whole numbers are the centres of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The column, counted from the left.
    pub x: f64,
    /// The row, counted from the top.
    pub y: f64,
}

impl Point {
    /// The point in column `x`, row `y`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The length of the straight line to `other`, in cells.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The point `cells` away along `heading` (degrees: east 0, north 90).
    #[inline]
    pub fn offset(self, heading: f64, cells: f64) -> Self {
        self + direction(heading) * cells
    }

    /// The heading that leads to `other`, or `None` if it is this same point.
    #[inline]
    pub fn heading_to(self, other: Self) -> Option<f64> {
        let way = other - self;
        (way.length() > EPSILON).then(|| heading_of(way))
    }

    #[inline]
    #[doc(hidden)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    #[doc(hidden)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

/// The step of length 1 along a heading. The compass points are exact.
#[inline]
pub fn direction(heading: f64) -> Point {
    match normal(heading) {
        0.0 => Point::new(1.0, 0.0),
        90.0 => Point::new(0.0, -1.0),
        180.0 => Point::new(-1.0, 0.0),
        270.0 => Point::new(0.0, 1.0),
        degrees => {
            let (sin, cos) = libm::sincos(degrees.to_radians());
            Point::new(cos, -sin)
        }
    }
}

/// The heading of a way that has some length.
#[inline]
fn heading_of(way: Point) -> f64 {
    // Routes follow the eight points of the compass, which need no trigonometry.
    const COMPASS: [[f64; 3]; 3] = [[135.0, 90.0, 45.0], [180.0, 0.0, 0.0], [225.0, 270.0, 315.0]];
    if (way.x == 0.0) | (way.y == 0.0) | (way.x.abs() == way.y.abs()) {
        let side = |at: f64| 1 + usize::from(at > 0.0) - usize::from(at < 0.0);
        return COMPASS[side(way.y)][side(way.x)];
    }
    normal(libm::atan2(-way.y, way.x).to_degrees())
}

/// The same heading, from 0 up to 360.
#[inline]
pub fn normal(heading: f64) -> f64 {
    // One turn nearly always does it, and a remainder is slow.
    let turns = i32::from(heading < 0.0) - i32::from(heading >= 360.0);
    let wrapped = heading + f64::from(turns * 360);
    if (0.0..360.0).contains(&wrapped) { wrapped } else { wrap(heading) }
}

#[cold]
fn wrap(heading: f64) -> f64 {
    let wrapped = heading.rem_euclid(360.0);
    if wrapped > 0.0 && wrapped < 360.0 { wrapped } else { 0.0 }
}

/// Rounds away the error of adding strides, so that ten of 0.2 end on a whole cell.
#[inline]
pub fn tidy(value: f64) -> f64 {
    // Adding just under a half and truncating is `round`, which WebAssembly has no instruction for.
    let rounded = (value * 1e9 + 0.5f64.next_down().copysign(value)) as i64;
    if value.abs() < 1e6 { rounded as f64 / 1e9 } else { value }
}

/// The shorter turn from one heading to another; positive is to the left.
#[inline]
pub fn turn_between(from: f64, to: f64) -> f64 {
    let turn = normal(to - from);
    if turn > 180.0 { turn - 360.0 } else { turn }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", number(self.x), number(self.y))
    }
}
