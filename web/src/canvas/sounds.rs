//! Sound spreading round walls, and blows and effects landing.

use glassmind::{Point, Terrain};
use glassmind_lang::map::Cell;
use glassmind_studio::views::Cue;

use super::bodies;
use super::pen::Pen;
use super::picture::Picture;

/// How long a wave takes to reach the end of its range, in ticks.
const WAVE_TICKS: f64 = 8.0;
/// And how long the line round that range takes to fade.
const FADE_TICKS: f64 = 12.0;
/// The width of a wave's front, in cells.
const WAVE_WIDTH: f64 = 2.5;
const MOST_WAVES: usize = 12;
/// A sound that carries further is drawn only this far.
const LONGEST_WAVE: f64 = 48.0;
const HIT_TICKS: f64 = 4.0;

pub(super) fn paint_spread(picture: &Picture) {
    let palette = picture.palette;
    for shown in picture.cues(FADE_TICKS as u64).take(MOST_WAVES) {
        let (acoustics, range, colour, strength) = match &shown.cue {
            Cue::Noise { acoustics, range, .. } => (acoustics, range, &palette.warn, 0.5),
            Cue::Speech { acoustics, range, .. } => (acoustics, range, &palette.accent, 0.12),
            Cue::Hit { .. } | Cue::Effect { .. } => continue,
        };
        let (range, age) = (range.min(LONGEST_WAVE), picture.age(shown.tick));
        let cells = shown.spread.get_or_init(|| acoustics.spread(picture.scene.reader, range));
        wave(picture, cells, age, range, colour, strength);
        if range < LONGEST_WAVE {
            let alpha = 2.0 * strength * (1.0 - age / FADE_TICKS).max(0.0);
            border(picture, cells).stroke(colour, alpha, picture.px(2.0));
        }
    }
}

/// The line at which a sound dies away. The cells are in rows. A wall needs no line.
fn border<'a>(picture: &Picture<'a>, cells: &[(Cell, f64)]) -> &'a Pen {
    let is_silent = |cell: Cell| {
        picture.scene.reader.state.grid.at(cell) != Terrain::Wall
            && cells.binary_search_by_key(&(cell.y, cell.x), |(it, _)| (it.y, it.x)).is_err()
    };
    let pen = picture.pen.shape();
    for &(cell, _) in cells {
        for (dx, dy) in [(1, 0), (0, -1), (-1, 0), (0, 1)] {
            if is_silent(cell.step(dx, dy)) {
                let middle = (cell.centre() + cell.step(dx, dy).centre()) * 0.5;
                let half = Cell::new(dy, dx).centre() * 0.5;
                pen.line([middle - half, middle + half]);
            }
        }
    }
    pen
}

fn wave(
    picture: &Picture,
    cells: &[(Cell, f64)],
    age: f64,
    range: f64,
    colour: &str,
    strength: f64,
) {
    let front = age / WAVE_TICKS * range;
    for (cell, way) in cells {
        // With less motion asked for, all that the sound reaches is lit at once.
        let behind = if picture.scene.playback.is_calm { 0.5 } else { (front - way) / WAVE_WIDTH };
        if (0.0..1.0).contains(&behind) {
            let alpha = strength * (1.0 - behind) * (1.0 - 0.5 * way / range);
            picture
                .pen
                .shape()
                .rounded(cell.centre(), Point::new(0.9, 0.9), 0.3)
                .fill(colour, alpha);
        }
    }
}

pub(super) fn paint_hits(picture: &Picture) {
    let (scene, pen) = (picture.scene, picture.pen);
    for shown in picture.cues(HIT_TICKS as u64) {
        let (victim, by, colour) = match shown.cue {
            Cue::Hit { victim, by, .. } => (victim, by, &picture.palette.bad),
            Cue::Effect { by, target, .. } => {
                (target.unwrap_or(by), Some(by), &picture.palette.accent)
            }
            _ => continue,
        };
        let (at, share) =
            (picture.place_of(victim), (picture.age(shown.tick) / (HIT_TICKS + 1.0)).min(1.0));
        let share = if scene.playback.is_calm { 0.3 } else { share };
        if scene.reader.entity(victim).is_present() {
            pen.shape().circle(at, bodies::radius(picture, victim) * (1.0 + share));
            by.filter(|&by| scene.reader.entity(by).is_present())
                .inspect(|&by| _ = pen.line([picture.place_of(by), at]));
            pen.stroke(colour, 1.0 - share, picture.px(2.5));
        }
    }
}
