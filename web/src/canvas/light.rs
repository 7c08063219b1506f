//! Light and shadow.

use glassmind::Point;
use glassmind_studio::views::LightField;
use gloo::utils::document;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{HtmlCanvasElement, ImageData};

use super::ground;
use super::pen::Pen;
use super::picture::Picture;

/// A pixel for each sample of the light. The browser smooths it as it stretches it over the map.
pub struct Shadows {
    canvas: HtmlCanvasElement,
    pen: Pen,
}

impl Shadows {
    pub fn new() -> Option<Self> {
        let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
        Some(Self { pen: Pen::new(canvas.clone())?, canvas })
    }

    pub(super) fn paint(&self, picture: &Picture, field: &LightField) {
        let (pen, palette, width, height) =
            (picture.pen, picture.palette, field.width, field.height());
        let (shade, lamp) = (channels(&palette.shade), channels(&palette.lamp));
        // The darker the darkest place, the warmer the light looks beside it.
        let gloom = 1.0 - field.samples.iter().fold(1.0, |least, &it| it.min(least));
        // The edge of a shadow would show the lattice, if it were not softened.
        let softened = |at: usize| {
            let (x, y) = (at % width, at / width);
            let (right, below) = ((x + 1).min(width - 1), (y + 1).min(height - 1));
            let around = [(x.max(1) - 1, y), (right, y), (x, y.max(1) - 1), (x, below), (x, y)];
            around.map(|(x, y)| field.samples[y * width + x]).iter().sum::<f64>() / 5.0
        };
        let pixel = |light: f64| {
            let (dark, warm) =
                (shade[3] * (1.0 - light) * (1.0 - 0.6 * light), lamp[3] * light * gloom);
            let mix = |at: usize| (shade[at] * dark + lamp[at] * warm) / (dark + warm);
            [mix(0), mix(1), mix(2), dark + warm].map(|channel| channel as u8)
        };
        let pixels = Vec::from_iter((0..width * height).map(softened).flat_map(pixel));
        if (self.canvas.width(), self.canvas.height()) != (width as u32, height as u32) {
            self.canvas.set_width(width as u32);
            self.canvas.set_height(height as u32);
        }
        let image = ImageData::new_with_u8_clamped_array(Clamped(&pixels), width as u32);
        let _ = image.map(|image| self.pen.context.put_image_data(&image, 0.0, 0.0));
        let (at, size) = (field.corner, Point::new(width as f64, height as f64) * field.step);
        ground::outline(picture, picture.scene.reader.state.grid.area(), 0.0);
        pen.inside(&|| {
            pen.context.set_global_alpha(1.0);
            let _ = (pen.context).draw_image_with_html_canvas_element_and_dw_and_dh(
                &self.canvas,
                at.x,
                at.y,
                size.x,
                size.y,
            );
        });
        picture.explain("Shadow hides", |Picture { pen, palette, .. }, at| {
            pen.shape().rounded(at, Point::new(14.0, 14.0), 3.0).fill(&palette.floor, 1.0);
            pen.fill(&palette.shade, 1.0).stroke(&palette.muted, 0.6, 1.0);
        });
    }
}

/// Of a colour that is written `#rrggbbaa`.
fn channels(colour: &str) -> [f64; 4] {
    let digits = u32::from_str_radix(colour.trim_start_matches([' ', '#']), 16);
    digits.unwrap_or_default().to_be_bytes().map(f64::from)
}
