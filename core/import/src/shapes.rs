//! Rectangles and outlines, in a level's own pixels.

use glassmind_lang::base::Point;

/// The bits of a tile's number that mirror it. The diagonal applies first.
pub const FLIP_ACROSS: u32 = 1 << 31;
pub const FLIP_DOWN: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

/// A tile's number without the four bits that flip and turn it.
pub fn unflipped(tile: u32) -> u32 {
    tile & 0x0FFF_FFFF
}

/// `x` cells across and `y` down, in pixels.
pub fn scaled(x: f64, y: f64, cell: Point) -> Point {
    Point::new(x * cell.x, y * cell.y)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(corner: Point, size: Point) -> Self {
        Self { min: corner, max: corner + size }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }
}

/// Where a picture lies: its top left corner, and its top and left edges.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub corner: Point,
    pub across: Point,
    pub down: Point,
}

impl Frame {
    pub fn upright(corner: Point, size: Point) -> Self {
        Self { corner, across: Point::new(size.x, 0.0), down: Point::new(0.0, size.y) }
    }

    /// The same place, with the picture mirrored as a tile's number says.
    pub fn flipped(mut self, tile: u32) -> Self {
        if tile & FLIP_ACROSS != 0 {
            (self.corner, self.across) = (self.corner + self.across, self.across * -1.0);
        }
        if tile & FLIP_DOWN != 0 {
            (self.corner, self.down) = (self.corner + self.down, self.down * -1.0);
        }
        if tile & FLIP_DIAGONAL != 0 {
            (self.across, self.down) = (self.down, self.across);
        }
        self
    }

    /// Where a point of the picture lies, given as shares of its width and height.
    pub fn at(self, x: f64, y: f64) -> Point {
        self.corner + self.across * x + self.down * y
    }

    pub fn corners(self) -> [Point; 4] {
        [self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    pub fn bounds(self) -> Bounds {
        Bounds::around(self.corners()).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A point, or the edge of a sprite.
    Figure,
    /// A rectangle, ellipse or capsule.
    Region,
    Line,
    Polygon,
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub shape: Shape,
    pub points: Vec<Point>,
}

impl Outline {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied()).unwrap_or_default()
    }

    /// One that was drawn on a picture of some size, once the picture is in a frame.
    pub fn framed(&self, size: Point, frame: Frame) -> Self {
        let place = |point: &Point| frame.at(point.x / size.x, point.y / size.y);
        Self { shape: self.shape, points: self.points.iter().map(place).collect() }
    }
}
