//! The mark that fills as an actor notices someone, and the sign of how visible a player is. They
//! are drawn in pixels.

use glassmind::Point;
use glassmind_studio::views;

use super::overhead::Head;
use super::picture::Picture;

const RADIUS: f64 = 11.0;
/// These two are dark and light in both themes.
const INK: &str = "#1b232b";
const PAPER: &str = "#fff";

pub(super) fn paint_mark(picture: &Picture, head: &mut Head) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    let suspicion = views::suspicion(reader, reader.entity(head.id));
    let Some(suspicion) = suspicion.filter(|_| picture.can_see_into(head.id)) else { return };
    let other = picture.camera.to_screen(picture.place_of(suspicion.of));
    if let Some(heading) = head.at.heading_to(other).filter(|_| suspicion.is_in_view) {
        let line = [head.at.offset(heading, head.radius + 3.0), other.offset(heading, -12.0)];
        pen.shape().line(line).dashed(&picture.palette.alert, 1.0, 2.0);
    }
    let at = head.top(RADIUS + 2.0);
    mark(picture, at, RADIUS, suspicion.level);
    picture.lettering.reserve(at, Point::new(RADIUS, RADIUS) * 2.0);
    head.height += 2.0 * RADIUS + 3.0;
}

pub(super) fn explain_marks(picture: &Picture) {
    if picture.scene.reader.caches.optics.may_notice_slowly() {
        picture.explain("Growing suspicious", |picture, at| mark(picture, at, 7.5, 0.5));
        picture.explain("Has seen", |picture, at| mark(picture, at, 7.5, 1.0));
    }
}

/// A question mark on a disc that fills from below, and then an exclamation mark.
fn mark(picture: &Picture, at: Point, radius: f64, level: f64) {
    let pen = picture.pen;
    let (sign, fill, ink) =
        if level < 1.0 { ("?", &*picture.palette.alert, INK) } else { ("!", "#d92b2b", PAPER) };
    pen.shape().circle(at, radius).stroke(INK, 1.0, 2.5).fill(PAPER, 1.0);
    let corner = at + Point::new(-radius, radius * (1.0 - 2.0 * level));
    pen.inside(&|| _ = pen.shape().rect(corner, Point::new(radius, radius) * 2.0).fill(fill, 1.0));
    picture.use_font(&format!("700 {}px", (1.5 * radius) as u32));
    pen.text(sign, at + Point::new(0.0, 1.0), ink, 1.0);
}

/// A moon on a dark ground in the shadows, and a sun on a bright one in the light.
pub(super) fn paint_exposure(picture: &Picture, head: &mut Head) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    let Some(share) = views::exposure(reader, reader.entity(head.id)) else { return };
    let (icon, fill, ink) =
        if share < 0.4 { ("moon", INK, PAPER) } else { ("sun", "#ffe9a8", INK) };
    let words = format!("{} visible", views::percent(share));
    picture.use_font("600 10px");
    let size = Point::new(pen.width_of(&words) + 25.0, 17.0);
    let aside = Point::new(head.radius + 5.0 + size.x / 2.0, 0.0);
    let spots = [head.top(10.0), head.at + aside, head.at - aside, head.top(32.0)];
    let Some(at) = picture.lettering.place(&spots, size) else { return };
    pen.shape().rounded(at, size, 8.5).fill(fill, 1.0).stroke(ink, 0.7, 1.0);
    pen.icon(icon, at - Point::new(size.x / 2.0 - 10.0, 0.0), 12.0, ink, 1.0);
    pen.text(&words, at + Point::new(7.0, 0.5), ink, 1.0);
    head.height = head.height.max(head.at.y - at.y + 9.0);
}
