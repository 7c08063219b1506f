//! Lays a level's tiles and shapes on the scenario's grid.

use crate::clues::Role;
use crate::legend::{Legend, Material, meaning};
use crate::level::{Layer, Level, Object, Stamp, check_size};
use crate::shapes::{Bounds, Outline, Shape};
use glassmind_lang::base::{Point, limits};
use glassmind_lang::map::{Area, Cell, Terrain};

/// How far, in cells, a line drawn by hand may overshoot a cell's edge or the map's.
const SLACK: f64 = 0.2;

/// A terrain, and the layer or tile that makes it.
pub type Ink = (Material, Terrain);

/// Where terrains meet, a wall beats a low block, that a bush, and that water.
pub struct Raster {
    corner: Point,
    pub cell: Point,
    pub area: Area,
    pub cells: Vec<Option<Ink>>,
    work: usize,
}

type Painted = Result<(), String>;

impl Raster {
    /// An empty one, as fine as the finest layer that has terrain.
    pub fn new(level: &Level, legend: &Legend) -> Result<Self, String> {
        let has_terrain = |&(at, layer): &(u32, &Layer)| {
            let mut tiles = layer.counts.keys().copied().map(Some).chain([None]);
            tiles.any(|tile| meaning(legend, at, tile).is_some())
        };
        let sizes = (0..).zip(&level.layers).filter(has_terrain).map(|(_, layer)| layer.cell);
        let cell = sizes.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or(level.cell);
        let size = level.bounds.size();
        let (width, height) = ((size.x / cell.x).ceil(), (size.y / cell.y).ceil());
        check_size(width, height)?;
        let area = Area::between(Cell::new(0, 0), Cell::new(width as i32 - 1, height as i32 - 1));
        let cells = vec![None; area.width() * area.height()];
        Ok(Self { corner: level.bounds.min, cell, area, cells, work: 0 })
    }

    pub fn painted(level: &Level, legend: &Legend) -> Result<Self, String> {
        let mut raster = Self::new(level, legend)?;
        for (at, layer) in (0..).zip(&level.layers) {
            raster.paint_tiles(level, layer, |tile| meaning(legend, at, Some(tile)))?;
            if let Some(ink) = meaning(legend, at, None) {
                let mut objects = layer.objects.iter().filter(|it| it.role() != Some(Role::Door));
                objects.try_for_each(|object| raster.paint_object(object, ink))?;
            }
        }
        Ok(raster)
    }

    pub fn paint_tiles(
        &mut self,
        level: &Level,
        layer: &Layer,
        ink: impl Fn(u32) -> Option<Ink>,
    ) -> Painted {
        if layer.counts.keys().all(|&tile| ink(tile).is_none()) {
            return Ok(());
        }
        level.stamps(layer).try_for_each(|Stamp { tile, frame, .. }| {
            let (Some(ink), bounds) = (ink(tile), frame.bounds()) else { return Ok(()) };
            // A tile of the usual size fills its cell, whatever its shape.
            let is_large = bounds.size().x > layer.cell.x || bounds.size().y > layer.cell.y;
            let set = Some(tile).filter(|_| is_large).and_then(|tile| level.set_of(tile));
            match &*set.map(|(set, id)| set.shapes_of(id, frame)).unwrap_or_default() {
                [] if self.is_beyond(bounds) => Ok(()),
                [] => self.fill(self.area_of(bounds), ink),
                shapes => shapes.iter().try_for_each(|shape| self.paint(shape, ink)),
            }
        })
    }

    fn is_beyond(&self, bounds: Bounds) -> bool {
        let (min, max) = (self.position(bounds.min), self.position(bounds.max));
        let last = self.area.max.centre();
        max.x <= -0.5 || max.y <= -0.5 || min.x >= last.x + 0.5 || min.y >= last.y + 0.5
    }

    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        let ink = self.area.contains(cell).then(|| self.cells[self.index(cell.x, cell.y)])?;
        Some(ink.map_or(Terrain::Floor, |ink| ink.1))
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.terrain(cell).is_some_and(|terrain| !terrain.is_solid())
    }

    pub fn clear(&mut self, cell: Cell) {
        let index = self.index(cell.x, cell.y);
        self.cells[index] = None;
    }

    fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.area.width() + x as usize
    }

    /// From pixels to the scenario's positions, in which a cell's centre is a whole number.
    fn position(&self, pixel: Point) -> Point {
        let way = pixel - self.corner;
        Point::new(way.x / self.cell.x - 0.5, way.y / self.cell.y - 0.5)
    }

    pub fn cell_of(&self, pixel: Point) -> Cell {
        self.cell_at(self.position(pixel))
    }

    /// What is on the map's border belongs to the outermost cells.
    fn cell_at(&self, position: Point) -> Cell {
        let (cell, closest) = (Cell::of(position), self.area.closest(Cell::of(position)));
        let pick = |at: f64, own: i32, closest: i32| {
            if (at - f64::from(closest)).abs() <= 0.5 + SLACK { closest } else { own }
        };
        Cell::new(pick(position.x, cell.x, closest.x), pick(position.y, cell.y, closest.y))
    }

    /// The cells whose centres a rectangle covers. However thin it is, it gets a row or column.
    pub fn area_of(&self, bounds: Bounds) -> Area {
        let (min, max) = (self.position(bounds.min), self.position(bounds.max));
        let middle = self.cell_of(bounds.centre());
        let span = |from, to, middle| {
            Some(centres(from, to))
                .filter(|(first, last)| first <= last)
                .unwrap_or((middle, middle))
        };
        let (across, down) = (span(min.x, max.x, middle.x), span(min.y, max.y, middle.y));
        Area { min: Cell::new(across.0, down.0), max: Cell::new(across.1, down.1) }
    }

    fn paint_object(&mut self, object: &Object, ink: Ink) -> Painted {
        let shapes =
            object.sprite.as_ref().map(|it| it.set.shapes_of(it.stamp.tile, it.stamp.frame));
        match &*shapes.unwrap_or_default() {
            [] => self.paint(&object.outline, ink),
            shapes => shapes.iter().try_for_each(|shape| self.paint(shape, ink)),
        }
    }

    fn paint(&mut self, outline: &Outline, ink: Ink) -> Painted {
        self.spend(outline.points.len())?;
        let (bounds, is_line) = (outline.bounds(), outline.shape == Shape::Line);
        let is_upright = outline.points.len() == 4
            && bounds.corners().iter().all(|corner| outline.points.contains(corner));
        if outline.points.len() == 1 || is_upright && !is_line {
            return self.fill(self.area_of(bounds), ink);
        }
        let mut points: Vec<_> = outline.points.iter().map(|&pixel| self.position(pixel)).collect();
        points.dedup();
        if is_line {
            draw_in_ends(&mut points);
        }
        let closing = points.first().filter(|_| !is_line || points.len() == 1);
        let edges: Vec<_> =
            points.iter().copied().zip(points.iter().skip(1).chain(closing).copied()).collect();
        if is_line {
            return edges.iter().try_for_each(|&(from, to)| self.trace(from, to, ink));
        }
        self.fill_polygon(&edges, self.area_of(bounds), ink)?;
        if is_thin(&edges) {
            // An edge that lies on a line of the grid does not reach into the next cell.
            let centre = self.position(bounds.centre());
            let inward = |point: Point| point + (centre - point) * 1e-6;
            edges.iter().try_for_each(|&(from, to)| self.trace(inward(from), inward(to), ink))?;
        }
        Ok(())
    }

    fn fill_polygon(&mut self, edges: &[(Point, Point)], area: Area, ink: Ink) -> Painted {
        let Area { min, max } = area.within(self.area);
        for y in min.y..=max.y {
            self.spend(edges.len())?;
            let row = f64::from(y);
            let mut crossings: Vec<_> =
                (edges.iter().filter(|(a, b)| (a.y <= row) != (b.y <= row)))
                    .map(|(a, b)| a.x + (row - a.y) / (b.y - a.y) * (b.x - a.x))
                    .collect();
            crossings.sort_by(f64::total_cmp);
            for &[from, to] in crossings.as_chunks().0 {
                let (first, last) = centres(from, to);
                self.fill(Area { min: Cell::new(first, y), max: Cell::new(last, y) }, ink)?;
            }
        }
        Ok(())
    }

    /// Fills one cell in each column or row that a line crosses, so that each touches the next.
    fn trace(&mut self, from: Point, to: Point, ink: Ink) -> Painted {
        let way = to - from;
        let (start, length) =
            if way.x.abs() >= way.y.abs() { (from.x, way.x) } else { (from.y, way.y) };
        self.spend(length.abs() as usize)?;
        let (first, last) = centres(start.min(start + length), start.max(start + length));
        let between = (first..=last).map(|at| from + way * ((f64::from(at) - start) / length));
        between.chain([from, to]).try_for_each(|position| {
            let cell = self.cell_at(position);
            self.fill(Area::between(cell, cell), ink)
        })
    }

    fn fill(&mut self, area: Area, ink: Ink) -> Painted {
        let area = area.within(self.area);
        self.spend(area.width() * area.height())?;
        for y in (area.min.y..=area.max.y).filter(|_| area.width() > 0) {
            let start = self.index(area.min.x, y);
            for cell in &mut self.cells[start..start + area.width()] {
                if cell.is_none_or(|old| old.1 as u8 <= ink.1 as u8) {
                    *cell = Some(ink);
                }
            }
        }
        Ok(())
    }

    fn spend(&mut self, cells: usize) -> Painted {
        const MOST: usize = 2 * limits::LAYER_CELLS;
        self.work = self.work.saturating_add(cells);
        if self.work > MOST {
            return Err(format!("the walls' tiles and shapes cover more than {MOST} cells in all"));
        }
        Ok(())
    }
}

/// The first and last whole numbers from `from` up to, but not at, `to`.
fn centres(from: f64, to: f64) -> (i32, i32) {
    let next = |value: f64| value.ceil().clamp(-1e6, 1e6) as i32;
    (next(from), next(to) - 1)
}

/// Whether a shape is on average narrower than a cell, and so could slip between their centres.
fn is_thin(edges: &[(Point, Point)]) -> bool {
    let twice_the_area: f64 = edges.iter().map(|(a, b)| a.x * b.y - b.x * a.y).sum();
    twice_the_area.abs() < 0.7 * edges.iter().map(|&(a, b)| a.distance(b)).sum::<f64>()
}

/// Shortens a line a little, so that one which stops at the edge of a cell stays out of it.
fn draw_in_ends(points: &mut [Point]) {
    let last = points.len() - 1;
    if points[0] != points[last] {
        for (end, next) in [(0, 1), (last, last - 1)] {
            let way = points[next] - points[end];
            points[end] = points[end] + way * (SLACK / way.length()).min(0.4);
        }
    }
}
