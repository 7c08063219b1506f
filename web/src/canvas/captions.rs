//! Text on the map. It is drawn in pixels, so that it stays the same size at any zoom.

use glassmind::world::Role;
use glassmind::{EntityId, Point};
use glassmind_lang::base::Sorting;
use glassmind_lang::base::words::{number, shorten};
use glassmind_lang::program::Root;
use glassmind_studio::views::{self, Cue};

use super::bodies;
use super::picture::Picture;

const LINE_HEIGHT: f64 = 15.0;
const BUBBLE_WIDTH: f64 = 190.0;
const SPEECH_TICKS: u64 = 60;
const MOST_BUBBLES: usize = 16;
/// Below this many pixels to a cell, only the selected actor and the players are labelled.
const LABEL_ZOOM: f64 = 14.0;
const MOST_LABELS: usize = 40;
/// With no more bodies than this, there is room to name the things too.
const FEW_BODIES: usize = 8;
/// How much of an item, in pixels, a label keeps clear of.
const ITEM_SIZE: Point = Point::new(8.0, 8.0);

/// The places that text already takes, so that later text can keep clear of them.
#[derive(Default)]
struct Taken(Vec<(Point, Point)>);

impl Taken {
    fn is_free(&self, centre: Point, size: Point) -> bool {
        !self.0.iter().any(|(other, extent)| {
            (centre.x - other.x).abs() < (size.x + extent.x) / 2.0
                && (centre.y - other.y).abs() < (size.y + extent.y) / 2.0
        })
    }

    fn claim(&mut self, centre: Point, size: Point) -> bool {
        let is_free = self.is_free(centre, size);
        self.0.extend(is_free.then_some((centre, size)));
        is_free
    }
}

fn use_font(picture: &Picture, style: &str, align: &str) {
    picture.pen.font(&format!("{style} {}", picture.palette.font), align);
}

/// The pixel that is `gap` below the edge of a body, or above it if `gap` is negative.
fn beside(picture: &Picture, id: EntityId, at: Point, gap: f64) -> Point {
    let edge = bodies::radius(picture, id) * picture.camera.zoom;
    picture.camera.to_screen(at) + Point::new(0.0, gap + edge.copysign(gap))
}

/// Moves centred text sideways until the edges of the view do not cut it.
fn inside(picture: &Picture, at: Point, width: f64) -> Point {
    let margin = width / 2.0 + 2.0;
    Point::new(at.x.min(picture.camera.size.x - margin).max(margin), at.y)
}

/// These lie under the bodies, so the pen goes back to drawing in cells afterwards.
pub(super) fn paint_room_names(picture: &Picture) {
    let Picture { pen, palette, .. } = picture;
    pen.context.save();
    pen.use_screen();
    use_font(picture, "600 10px", "left");
    for room in picture.scene.reader.program.rooms.iter() {
        let name = room.name.replace('_', " ").to_uppercase();
        if pen.width_of(&name) + 8.0 < room.area.width() as f64 * picture.camera.zoom {
            let corner = picture.camera.to_screen(room.area.min.centre() - Point::new(0.42, 0.42));
            pen.outlined_text(&name, corner + Point::new(4.0, 8.0), &palette.muted, &palette.floor);
        }
    }
    pen.context.restore();
}

pub(super) fn paint_labels(picture: &Picture) {
    let (reader, pen, palette) = (picture.scene.reader, picture.pen, picture.palette);
    let is_roomy = picture.camera.zoom >= LABEL_ZOOM;
    let is_sparse = picture.figures.len() <= FEW_BODIES;
    let mut labelled: Vec<_> = (picture.figures.iter())
        .filter(|(entity, _)| {
            picture.is_selected(entity.id)
                || entity.role == Role::Player
                || (is_roomy && (is_sparse || reader.kind(entity.id).is_creature()))
        })
        .collect();
    let is_crowded = labelled.len() > MOST_LABELS;
    labelled.retain(|(entity, _)| {
        !is_crowded || entity.role != Role::Extra || picture.is_selected(entity.id)
    });
    labelled.order_by_key(|(entity, _)| {
        (!picture.is_selected(entity.id), !reader.kind(entity.id).is_creature())
    });
    let (mut taken, items) = (Taken::default(), places_of_items(picture));
    for (entity, pose) in labelled.into_iter().take(MOST_LABELS) {
        let top = beside(
            picture,
            entity.id,
            pose.at,
            if picture.is_selected(entity.id) { 15.0 } else { 10.0 },
        );
        let goal = views::caption(reader, entity.id)
            .filter(|_| picture.can_see_into(entity.id) && entity.role != Role::Player);
        let lines = [
            Some((entity.name.to_string(), "600 11px", &palette.text)),
            goal.map(|goal| (goal, "11px", &palette.muted)),
        ];
        for (row, (text, style, colour)) in lines.into_iter().flatten().enumerate() {
            let (text, at) = (shorten(&text, 32), top + Point::new(0.0, 12.0 * row as f64));
            use_font(picture, style, "center");
            let width = pen.width_of(&text);
            let at =
                if picture.camera.shows(pose.at, 0.0) { inside(picture, at, width) } else { at };
            let size = Point::new(width, 11.0);
            // A goal can also be read in the roster, but an item under it could not be found.
            let gives_way = row > 0 && !picture.is_selected(entity.id) && !items.is_free(at, size);
            if gives_way || !taken.claim(at, size) {
                break;
            }
            pen.outlined_text(&text, at, colour, &palette.floor);
        }
    }
    label_ghosts(picture, &mut taken);
}

fn places_of_items(picture: &Picture) -> Taken {
    let (reader, figures) = (picture.scene.reader, picture.figures.iter());
    let items = figures.filter(|(entity, _)| reader.kind(entity.id).root == Root::Item);
    Taken(items.map(|(_, pose)| (picture.camera.to_screen(pose.at), ITEM_SIZE)).collect())
}

fn label_ghosts(picture: &Picture, taken: &mut Taken) {
    let (reader, is_shown) =
        (picture.scene.reader, picture.scene.overlays.shows(crate::model::Overlay::Ghosts));
    use_font(picture, "italic 10px", "center");
    for track in picture.ghosts().filter(|_| is_shown) {
        let seconds = reader.state.age(track.when) / 10 * 10;
        let text = format!(
            "{}, {} ago",
            reader.entity(track.who).name,
            glassmind_lang::base::time::duration(seconds)
        );
        let at = beside(picture, track.who, track.at, 8.0);
        if picture.camera.zoom >= LABEL_ZOOM
            && taken.claim(at, Point::new(picture.pen.width_of(&text), 11.0))
        {
            picture.pen.outlined_text(&text, at, &picture.palette.muted, &picture.palette.floor);
        }
    }
}

pub(super) fn paint_speech(picture: &Picture) {
    let (scene, pen, palette) = (picture.scene, picture.pen, picture.palette);
    let (mut speakers, mut taken) = (Vec::new(), Taken::default());
    for shown in picture.cues(SPEECH_TICKS) {
        let age = picture.age(shown.tick);
        match &shown.cue {
            Cue::Speech { by, text, .. }
                if !speakers.contains(by) && speakers.len() < MOST_BUBBLES =>
            {
                speakers.push(*by);
                if age < 18.0 + text.len() as f64 / 2.5 && scene.reader.entity(*by).is_present() {
                    let bars = views::bars(scene.reader, *by).count() as f64;
                    let gap = -8.0 - bodies::BAR_SPACING * bars;
                    let tip = beside(picture, *by, picture.place_of(*by), gap);
                    bubble(picture, tip, text, &mut taken);
                }
            }
            Cue::Noise { at, what, .. } if age < 15.0 => {
                use_font(picture, "italic 600 12px", "center");
                pen.outlined_text(
                    &shorten(what, 30),
                    picture.camera.to_screen(*at) - Point::new(0.0, age),
                    &palette.warn,
                    &palette.floor,
                );
            }
            Cue::Hit { victim, amount, .. }
                if age < 8.0 && scene.reader.entity(*victim).is_present() =>
            {
                use_font(picture, "700 12px", "center");
                let at = beside(picture, *victim, picture.place_of(*victim), -8.0 - 2.0 * age);
                pen.outlined_text(
                    &format!("−{}", number(*amount)),
                    at,
                    &palette.bad,
                    &palette.floor,
                );
            }
            _ => {}
        }
    }
}

fn bubble(picture: &Picture, tip: Point, text: &str, taken: &mut Taken) {
    let (pen, palette) = (picture.pen, picture.palette);
    use_font(picture, "12px", "center");
    let lines = wrap(&shorten(text, 160), |line| pen.width_of(line) <= BUBBLE_WIDTH);
    let widest = lines.iter().map(|line| pen.width_of(line)).fold(0.0, f64::max);
    let size = Point::new(widest + 16.0, LINE_HEIGHT * lines.len() as f64 + 9.0);
    let above = Point::new(tip.x, (tip.y - 6.0 - size.y / 2.0).max(size.y / 2.0 + 2.0));
    let lowest = inside(picture, above, size.x);
    let mut heights = (0..12).map(|raise| lowest - Point::new(0.0, 8.0 * f64::from(raise)));
    let is_in_view = picture.camera.shows(picture.camera.to_world(tip), 1.0);
    let Some(centre) = heights.find(|&centre| is_in_view && taken.claim(centre, size)) else {
        return;
    };
    let foot = |x: f64| Point::new(tip.x + x, centre.y + size.y / 2.0 - 1.0);
    pen.shape().rounded(centre, size, 8.0).polygon([foot(-5.0), foot(5.0), tip]);
    pen.stroke(&palette.muted, 0.7, 2.0).fill(&palette.surface, 1.0);
    for (row, line) in lines.iter().enumerate() {
        let y = centre.y + LINE_HEIGHT * (row as f64 - (lines.len() - 1) as f64 / 2.0);
        pen.text(line, Point::new(centre.x, y + 0.5), &palette.text, 1.0);
    }
}

fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
