//! Says what the marks in this frame mean. A layer adds its entry as it paints.

use glassmind::Point;

use super::picture::Picture;

const ROW: f64 = 20.0;
const GAP: f64 = 16.0;
/// The page's own stamp and buttons are in this much of the bottom of the view.
const FOOTER: f64 = 44.0;
/// A view that is lower than this has no map to spare.
const LOW_VIEW: f64 = 320.0;

/// Draws a sample about a pixel.
pub type Swatch = Box<dyn Fn(&Picture, Point)>;

pub struct LegendEntry {
    /// What stands before the swatch, and after it.
    pub words: [String; 2],
    pub width: f64,
    pub swatch: Swatch,
}

/// In rows under the map or else above it, and over its lower edge if there is no room for either
/// and the view is not low.
pub(super) fn paint(picture: &Picture) {
    let Picture { pen, palette, camera, .. } = picture;
    picture.use_font("11px");
    let (entries, mut rows) = (picture.legend.take(), Vec::<(f64, Vec<_>)>::new());
    for entry in &entries {
        let widths = entry.words.each_ref().map(|words| pen.width_of(words));
        let width = widths[0] + entry.width + widths[1] + GAP;
        match rows.last_mut().filter(|row| row.0 + width < camera.size.x - 8.0) {
            Some(row) => {
                row.0 += width;
                row.1.push((entry, widths));
            }
            None => rows.push((width, vec![(entry, widths)])),
        }
    }
    let (area, height) = (picture.scene.reader.state.grid.area(), ROW * rows.len() as f64);
    let (gap, lowest) = (camera.zoom / 2.0 + 6.0, camera.size.y - FOOTER - height);
    let below = camera.to_screen(area.max.centre()).y + gap;
    let above = camera.to_screen(area.min.centre()).y - gap - height;
    let is_clear =
        above > 0.0 && picture.scene.covered.iter().all(|it| it.centre.y > above + height);
    if below > lowest && !is_clear && camera.size.y < LOW_VIEW {
        return;
    }
    let mut y = if below > lowest && is_clear { above } else { below.min(lowest) } + ROW / 2.0;
    for (width, row) in rows {
        let (middle, size) = (Point::new(camera.size.x / 2.0, y), Point::new(width, ROW));
        pen.shape().rounded(middle, size, 6.0).fill(&palette.outside, 0.92);
        picture.lettering.reserve(middle, size);
        let mut x = middle.x - (width - GAP) / 2.0;
        for (entry, [before, after]) in row {
            (entry.swatch)(picture, Point::new(x + before + entry.width / 2.0, y));
            picture.use_font("11px");
            for (words, at) in
                entry.words.iter().zip([before / 2.0, before + entry.width + after / 2.0])
            {
                pen.text(words, Point::new(x + at, y + 0.5), &palette.text, 1.0);
            }
            x += before + entry.width + after + GAP;
        }
        y += ROW;
    }
}
