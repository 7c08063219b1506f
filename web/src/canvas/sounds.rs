//! Sound spreading round walls, and blows and effects landing.

use glassmind::Point;
use glassmind::unstable::views::{self, Cue};

use super::{Picture, bodies};
use crate::model::Shown;

/// How long a wave takes to reach the end of its range, in ticks.
const WAVE_TICKS: f64 = 8.0;
/// The width of a wave's front, in cells.
const WAVE_WIDTH: f64 = 2.5;
const MOST_WAVES: usize = 12;
/// A sound that carries further is drawn only this far.
const LONGEST_WAVE: f64 = 48.0;
const HIT_TICKS: f64 = 4.0;

pub(super) fn paint_spread(picture: &Picture) {
    let palette = picture.palette;
    for shown in picture.cues(WAVE_TICKS as u64 + 4).take(MOST_WAVES) {
        match shown.cue {
            Cue::Noise { at, range, .. } => wave(picture, shown, at, range, &palette.warn, 0.5),
            Cue::Speech { at, range, .. } => wave(picture, shown, at, range, &palette.accent, 0.12),
            Cue::Hit { .. } | Cue::Effect { .. } => {}
        }
    }
}

fn wave(picture: &Picture, shown: &Shown, from: Point, range: f64, colour: &str, strength: f64) {
    let range = range.min(LONGEST_WAVE);
    let front = picture.age(shown.tick) / WAVE_TICKS * range;
    for (cell, way) in
        shown.spread.get_or_init(|| views::sound_spread(picture.scene.reader, from, range))
    {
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
