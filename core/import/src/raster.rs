//! Lays a level's tiles and shapes on the scenario's grid.

use super::level::{Bounds, Layer, Object, Shape, check_size};
use super::{Level, WallSource, Walls};
use glassmind_lang::base::{Point, limits};
use glassmind_lang::map::{Area, Cell};

/// For each cell, the layer or tile that was last painted on it.
pub struct Raster {
    corner: Point,
    cell: Point,
    pub area: Area,
    pub cells: Vec<Option<WallSource>>,
    work: usize,
}

type Painted = Result<(), String>;

impl Raster {
    /// An empty one, as fine as the finest layer that has walls.
    pub fn new(level: &Level, walls: &Walls) -> Result<Self, String> {
        let has_walls = |&(index, layer): &(u32, &Layer)| {
            walls.contains(&WallSource::Layer(index))
                || layer.counts.keys().any(|&tile| walls.contains(&WallSource::Tile(tile)))
        };
        let sizes = (0..).zip(&level.layers).filter(has_walls).map(|(_, layer)| layer.cell);
        let cell = sizes.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or(level.cell);
        let size = level.bounds.max - level.bounds.min;
        let (width, height) = ((size.x / cell.x).ceil(), (size.y / cell.y).ceil());
        check_size(width, height)?;
        let area = Area::between(Cell::new(0, 0), Cell::new(width as i32 - 1, height as i32 - 1));
        let cells = vec![None; area.width() * area.height()];
        Ok(Self { corner: level.bounds.min, cell, area, cells, work: 0 })
    }

    pub fn paint_walls(&mut self, level: &Level, walls: &Walls) -> Painted {
        for (index, layer) in (0..).zip(&level.layers) {
            let picked = |source| Some(source).filter(|source| walls.contains(source));
            let whole = picked(WallSource::Layer(index));
            self.paint_tiles(layer, |tile| whole.or_else(|| picked(WallSource::Tile(tile))))?;
            if let Some(source) = whole {
                layer.objects.iter().try_for_each(|object| self.paint_object(object, source))?;
            }
        }
        Ok(())
    }

    pub fn paint_tiles(
        &mut self,
        layer: &Layer,
        ink: impl Fn(u32) -> Option<WallSource>,
    ) -> Painted {
        if layer.counts.keys().all(|&tile| ink(tile).is_none()) {
            return Ok(());
        }
        layer.tiles().try_for_each(|(tile, bounds)| {
            ink(tile).map_or(Ok(()), |source| self.fill(self.area_of(bounds), source))
        })
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.area.contains(cell) && self.cells[self.index(cell.x, cell.y)].is_none()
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
        Cell::of(self.position(pixel))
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

    fn paint_object(&mut self, object: &Object, source: WallSource) -> Painted {
        let bounds = object.bounds();
        let is_line = object.shape == Shape::Line;
        let is_upright = object.points.len() == 1
            || bounds.corners().iter().all(|corner| object.points.contains(corner))
                && object.points.len() == 4;
        if is_upright && !is_line {
            return self.fill(self.area_of(bounds), source);
        }
        let points: Vec<_> = object.points.iter().map(|&pixel| self.position(pixel)).collect();
        let ends = points.iter().skip(1).chain(points.first().filter(|_| !is_line));
        let edges: Vec<_> = points.iter().copied().zip(ends.copied()).collect();
        if !is_line {
            self.fill_polygon(&edges, self.area_of(bounds), source)?;
        }
        if is_line || is_thin(&edges) {
            edges.iter().try_for_each(|&(from, to)| self.trace(from, to, source))?;
        }
        Ok(())
    }

    fn fill_polygon(
        &mut self,
        edges: &[(Point, Point)],
        area: Area,
        source: WallSource,
    ) -> Painted {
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
                self.fill(Area { min: Cell::new(first, y), max: Cell::new(last, y) }, source)?;
            }
        }
        Ok(())
    }

    fn trace(&mut self, from: Point, to: Point, source: WallSource) -> Painted {
        let way = to - from;
        let steps = way.x.abs().max(way.y.abs()).ceil().max(1.0);
        self.spend(steps as usize)?;
        (0..=steps as u32).try_for_each(|step| {
            let cell = Cell::of(from + way * (f64::from(step) / steps));
            self.fill(Area::between(cell, cell), source)
        })
    }

    fn fill(&mut self, area: Area, source: WallSource) -> Painted {
        let area = area.within(self.area);
        self.spend(area.width() * area.height())?;
        for y in (area.min.y..=area.max.y).filter(|_| area.width() > 0) {
            let start = self.index(area.min.x, y);
            self.cells[start..start + area.width()].fill(Some(source));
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
