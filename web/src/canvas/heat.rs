//! Heat maps. A higher value shows by the size of its tile as well as by its strength.

use glassmind::Point;
use glassmind_lang::base::words::number;

use super::legend::LegendEntry;
use super::pen::Pen;
use super::picture::Picture;

/// Tiles are sorted into so many shades, and each shade is one call to the browser.
const SHADES: u8 = 8;
/// Of a tile in the legend, in pixels.
const SAMPLE: f64 = 12.0;

pub struct Heat<'a> {
    /// The middle of each, and its value from 0 to 1.
    pub tiles: &'a [(Point, f64)],
    /// Of the hottest tile, in cells.
    pub side: f64,
    pub colour: &'a str,
}

impl Heat<'_> {
    /// While the pen draws in cells.
    pub fn paint(&self, picture: &Picture) {
        self.fill(picture.pen, &|at| picture.camera.shows(at, self.side));
    }

    fn fill(&self, pen: &Pen, is_wanted: &dyn Fn(Point) -> bool) {
        for shade in 0..SHADES {
            let top = f64::from(SHADES - 1);
            let share = f64::from(shade) / top;
            let size = Point::new(self.side, self.side) * (0.3 + 0.64 * share);
            pen.shape();
            for &(at, value) in self.tiles {
                if (value * top).round() as u8 == shade && is_wanted(at) {
                    pen.rounded(at, size, 0.15 * self.side);
                }
            }
            pen.fill(self.colour, 0.3 + 0.4 * share);
        }
    }

    /// Puts its scale in the legend, between the words for its two ends.
    pub fn explain(&self, picture: &Picture, low: String, high: String) {
        let colour = self.colour.to_string();
        let swatch = move |picture: &Picture, at: Point| {
            let tile = |step: f64| (at + Point::new(SAMPLE * (step - 1.5), 0.0), step / 3.0);
            let tiles = &[0.0, 1.0, 2.0, 3.0].map(tile);
            Heat { tiles, side: SAMPLE, colour: &colour }.fill(picture.pen, &|_| true);
        };
        let (words, width) = ([low, high], 4.0 * SAMPLE + 8.0);
        picture.legend.borrow_mut().push(LegendEntry { words, width, swatch: Box::new(swatch) });
    }
}

/// Writes a tile's value at the first of some places that is free, while the pen draws in pixels.
pub fn print(picture: &Picture, places: &[Point], value: f64) {
    let digits = match value.abs() {
        10.0.. => 1.0,
        1.0.. => 10.0,
        _ => 100.0,
    };
    let spots = Vec::from_iter(places.iter().map(|&at| picture.camera.to_screen(at)));
    picture.label(&number((value * digits).round() / digits), &spots, &picture.palette.text);
}

/// The font for [`print`].
pub fn use_font(picture: &Picture) {
    picture.use_font(&format!("{:.0}px", (picture.camera.zoom * 0.33).clamp(9.0, 14.0)));
}
