//! Two other views of the same moment: the old run's, and the selected actor's.

use glassmind::world::Entity;

use super::bodies;
use super::picture::Picture;
use crate::model::Appearance;

const MOST_ECHOES: usize = 200;

/// Dims the ground, against which the believer's cone then stands out.
pub(super) fn paint_fog(picture: &Picture) {
    if picture.scene.believer.is_some() {
        super::ground::outline(picture, picture.scene.reader.state.grid.area(), 0.0);
        picture.pen.fill(&picture.palette.night, 0.35);
    }
}

/// Each body of the old run that is not where it is in this one, tied to its present self.
pub(super) fn paint_old_run(picture: &Picture) {
    let (reader, pen, Some(old)) = (picture.scene.reader, picture.pen, picture.scene.old_run)
    else {
        return;
    };
    let is_elsewhere = |was: &&Entity| {
        let now = reader.entity(was.id);
        was.is_on_map()
            && (!now.is_on_map() || now.position != was.position || now.heading != was.heading)
    };
    for was in old.state.entities.present().filter(is_elsewhere).take(MOST_ECHOES) {
        let (look, radius) = (Appearance::of(old, was.id), bodies::radius(picture, was.id));
        if reader.entity(was.id).is_on_map() {
            pen.shape().line([was.position, picture.place_of(was.id)]).dashed(
                &picture.palette.violet,
                0.7,
                picture.px(1.0),
            );
        }
        pen.shape().circle(was.position, radius).fill(&picture.palette.violet, 0.2);
        pen.line([1.0, 1.5].map(|reach| was.position.offset(was.heading, radius * reach)));
        pen.stroke(&picture.palette.violet, 1.0, picture.px(2.0));
        pen.icon(look.icon, was.position, radius * 1.3, &picture.palette.violet, 1.0);
    }
}
