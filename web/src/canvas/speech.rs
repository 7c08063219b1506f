//! What is said, heard and suffered, in words. It is drawn in pixels.

use glassmind::Point;
use glassmind_lang::base::words::{abridge, number};
use glassmind_studio::views::Cue;

use super::lettering::wrap;
use super::overhead::Head;
use super::picture::Picture;

const LINE_HEIGHT: f64 = 15.0;
const BUBBLE_WIDTH: f64 = 190.0;
const SPEECH_TICKS: u64 = 60;
const MOST_BUBBLES: usize = 16;

/// The earliest is placed first, so that a bubble does not jump when someone answers.
pub(super) fn paint_bubbles(picture: &Picture, heads: &[Head]) {
    let (mut speakers, mut said) = (Vec::new(), Vec::new());
    for shown in picture.cues(SPEECH_TICKS) {
        if let Cue::Speech { by, text, .. } = &shown.cue
            && !speakers.contains(by)
            && speakers.len() < MOST_BUBBLES
        {
            speakers.push(*by);
            let is_fresh = picture.age(shown.tick) < 18.0 + text.len() as f64 / 2.5;
            said.extend(heads.iter().find(|it| is_fresh && it.id == *by).map(|head| (head, text)));
        }
    }
    picture.use_font("12px");
    said.into_iter().rev().for_each(|(head, text)| bubble(picture, head, text));
}

fn bubble(picture: &Picture, head: &Head, text: &str) {
    let (pen, palette) = (picture.pen, picture.palette);
    let width = BUBBLE_WIDTH.min(picture.camera.size.x * 0.36);
    let lines = wrap(&abridge(text, 160), &|line| pen.width_of(line) <= width);
    let widest = lines.iter().map(|line| pen.width_of(line)).fold(0.0, f64::max);
    let size = Point::new(widest + 16.0, LINE_HEIGHT * lines.len() as f64 + 9.0);
    let tip = |heading| match heading {
        45.0..135.0 => head.top(2.0),
        _ => head.at.offset(heading, head.radius + 3.0),
    };
    let Some([centre, root, tip]) = picture.lettering.place_bubble(size, &tip) else { return };
    let side = |turn: f64| root.offset(root.heading_to(tip).unwrap_or(0.0) + turn, 6.0);
    pen.shape().rounded(centre, size, 8.0).polygon([side(90.0), tip, side(-90.0)]);
    pen.stroke(&palette.muted, 0.7, 2.0).fill(&palette.surface, 1.0);
    for (row, line) in lines.iter().enumerate() {
        let y = centre.y + LINE_HEIGHT * (row as f64 - (lines.len() - 1) as f64 / 2.0);
        pen.text(line, Point::new(centre.x, y + 0.5), &palette.text, 1.0);
    }
}

/// Noises and wounds, which drift upward.
pub(super) fn paint_sounds(picture: &Picture, heads: &[Head]) {
    let palette = picture.palette;
    for shown in picture.cues(15).take(4 * MOST_BUBBLES) {
        let age = picture.age(shown.tick);
        let (text, at, style, colour) = match &shown.cue {
            Cue::Noise { at, what, .. } => {
                let at = picture.camera.to_screen(*at) - Point::new(0.0, age);
                (abridge(what, 30), at, "italic 600 12px", &palette.warn)
            }
            Cue::Hit { victim, amount, .. }
                if age < 8.0
                    && let Some(head) = heads.iter().find(|it| it.id == *victim) =>
            {
                (
                    format!("−{}", number(*amount)),
                    head.top(7.0 + 2.0 * age),
                    "700 12px",
                    &palette.bad,
                )
            }
            _ => continue,
        };
        picture.use_font(style);
        picture.label(&text, &[0.0, 14.0, 28.0].map(|rise| at - Point::new(0.0, rise)), colour);
    }
}
