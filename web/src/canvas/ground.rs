//! Terrain, rooms, the grid and the dark of night.

use std::f64::consts::TAU;
use std::sync::Arc;

use glassmind::{Point, Terrain};
use glassmind_lang::map::{Area, Cell, Grid};
use glassmind_lang::program::Clock;
use web_sys::Path2d;

use super::picture::Picture;

/// Below this many pixels to a cell, lines and textures are only noise.
const DETAIL_ZOOM: f64 = 9.0;
/// A map with more cells than this is drawn without textures.
const MOST_TEXTURED_CELLS: usize = 128 * 128;

/// The shapes of one grid, which are made once and drawn at every frame.
pub struct Ground {
    grid: Arc<Grid>,
    walls: Path2d,
    blocks: Path2d,
    bushes: Path2d,
    leaves: Path2d,
    water: Path2d,
    ripples: Path2d,
}

impl Ground {
    pub fn new(grid: &Arc<Grid>) -> Self {
        let [walls, blocks, bushes, leaves, water, ripples] =
            [(); 6].map(|()| Path2d::new().expect("an empty path"));
        let ground = Self { grid: grid.clone(), walls, blocks, bushes, leaves, water, ripples };
        let is_textured = grid.width() * grid.height() <= MOST_TEXTURED_CELLS;
        for y in 0..grid.height() as i32 {
            let row: Vec<_> = (0..grid.width() as i32).map(|x| Cell::new(x, y)).collect();
            for run in row.chunk_by(|&a, &b| grid.at(a) == grid.at(b)) {
                ground.add_run(run, is_textured);
            }
        }
        ground
    }

    pub fn is_of(&self, grid: &Arc<Grid>) -> bool {
        Arc::ptr_eq(&self.grid, grid)
    }

    fn add_run(&self, run: &[Cell], is_textured: bool) {
        let (terrain, Point { x, y }, length) =
            (self.grid.at(run[0]), run[0].centre(), run.len() as f64);
        match terrain {
            Terrain::Wall => self.walls.rect(x - 0.5, y - 0.5, length, 1.0),
            Terrain::Water => self.water.rect(x - 0.5, y - 0.5, length, 1.0),
            Terrain::Bush => self.bushes.rect(x - 0.5, y - 0.5, length, 1.0),
            Terrain::Block => {
                drop(self.blocks.round_rect_with_f64(
                    x - 0.46,
                    y - 0.46,
                    length - 0.08,
                    0.92,
                    0.16,
                ));
            }
            _ => return,
        }
        for Point { x, y } in run.iter().filter(|_| is_textured).map(|cell| cell.centre()) {
            if terrain == Terrain::Water {
                self.ripples.move_to(x - 0.26, y);
                self.ripples.bezier_curve_to(x - 0.08, y - 0.24, x + 0.08, y + 0.24, x + 0.26, y);
            } else if terrain == Terrain::Bush {
                for (dx, dy) in [(-0.2, 0.14), (0.2, 0.14), (0.0, -0.17)] {
                    self.leaves.move_to(x + dx + 0.24, y + dy);
                    let _ = self.leaves.arc(x + dx, y + dy, 0.24, 0.0, TAU);
                }
            }
        }
    }

    pub(super) fn paint_floor(&self, picture: &Picture) {
        let Picture { pen, palette, .. } = picture;
        outline(picture, self.grid.area(), 0.0);
        pen.fill(&palette.floor, 1.0).stroke(&palette.wall, 1.0, picture.px(2.0));
        pen.fill_path(&self.water, &palette.water);
        pen.stroke_path(&self.ripples, &palette.ripple, 0.05);
    }

    pub(super) fn paint_obstacles(&self, Picture { pen, palette, .. }: &Picture) {
        pen.fill_path(&self.bushes, &palette.bush);
        pen.fill_path(&self.leaves, &palette.bush_leaf);
        pen.fill_path(&self.blocks, &palette.block);
        pen.fill_path(&self.walls, &palette.wall);
    }
}

pub(super) fn outline(picture: &Picture, area: Area, inset: f64) {
    let size = Point::new(area.width() as f64 - 2.0 * inset, area.height() as f64 - 2.0 * inset);
    picture.pen.shape().rounded(area.centre(), size, 2.0 * inset);
}

pub(super) fn paint_rooms(picture: &Picture) {
    for room in picture.scene.reader.program.rooms.iter() {
        outline(picture, room.area, 0.08);
        picture.pen.fill(&picture.palette.room, 0.08).stroke(
            &picture.palette.room,
            0.35,
            picture.px(1.0),
        );
    }
}

pub(super) fn paint_grid(picture: &Picture) {
    if picture.camera.zoom < DETAIL_ZOOM {
        return;
    }
    let Area { min, max } = picture.camera.cells().within(picture.scene.reader.state.grid.area());
    let corner = |x: i32, y: i32| Cell::new(x, y).centre() - Point::new(0.5, 0.5);
    let pen = picture.pen.shape();
    (min.x..=max.x).for_each(|x| _ = pen.line([corner(x, min.y), corner(x, max.y + 1)]));
    (min.y..=max.y).for_each(|y| _ = pen.line([corner(min.x, y), corner(max.x + 1, y)]));
    pen.stroke(&picture.palette.grid_line, 1.0, picture.px(1.0));
}

/// Darkens the map between dusk and dawn, in a scenario that has a clock and no `daylight`.
pub(super) fn paint_night(picture: &Picture) {
    let reader = picture.scene.reader;
    if reader.program.clock.is_some() && reader.program.daylight.is_empty() {
        let (_, hour) = Clock::read(reader.program.clock, reader.state.clock);
        let darkness = (((hour - 13.0).abs() - 6.0) / 2.0).clamp(0.0, 1.0);
        outline(picture, reader.state.grid.area(), 0.0);
        picture.pen.fill(&picture.palette.night, 0.3 * darkness);
    }
}
