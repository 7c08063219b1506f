//! The few strokes that every layer is drawn with.

use std::cell::RefCell;
use std::f64::consts::TAU;

use glassmind::Point;
use glassmind_lang::base::SortedMap;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::js_sys::Array;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, Path2d};

use super::Camera;
use super::lettering::Lettering;
use crate::icons;

const LABEL_HEIGHT: f64 = 12.0;

/// Canvas calls fail only on arguments that are not finite, and a frame can do without that shape.
/// So their results are dropped here, and nowhere else needs to think of them.
pub struct Pen {
    canvas: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
    icons: RefCell<SortedMap<&'static str, Path2d>>,
}

impl Pen {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.dyn_into().ok()?;
        Some(Self { canvas, context, icons: RefCell::default() })
    }

    /// Clears the canvas, and draws in cells from here on.
    pub fn begin_frame(&self, camera: Camera, background: &str) {
        let ratio = window().device_pixel_ratio();
        let (width, height) =
            ((camera.size.x * ratio).round() as u32, (camera.size.y * ratio).round() as u32);
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        self.use_screen();
        self.shape().rect(Point::default(), camera.size).fill(background, 1.0);
        let (origin, scale) = (camera.to_screen(Point::default()) * ratio, camera.zoom * ratio);
        let _ = self.context.set_transform(scale, 0.0, 0.0, scale, origin.x, origin.y);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
        self.context.set_text_baseline("middle");
    }

    /// Draws in CSS pixels from here on.
    pub fn use_screen(&self) {
        let ratio = window().device_pixel_ratio();
        let _ = self.context.set_transform(ratio, 0.0, 0.0, ratio, 0.0, 0.0);
    }

    /// Draws only within the present path.
    pub fn inside(&self, draw: &dyn Fn()) {
        self.context.save();
        self.context.clip();
        draw();
        self.context.restore();
    }

    /// Starts a new path.
    pub fn shape(&self) -> &Self {
        self.context.begin_path();
        self
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>) -> &Self {
        let mut points = points.into_iter();
        points.next().inspect(|first| self.context.move_to(first.x, first.y));
        points.for_each(|point| self.context.line_to(point.x, point.y));
        self
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = Point>) -> &Self {
        self.line(points).context.close_path();
        self
    }

    pub fn circle(&self, centre: Point, radius: f64) -> &Self {
        self.context.move_to(centre.x + radius, centre.y);
        let _ = self.context.arc(centre.x, centre.y, radius, 0.0, TAU);
        self
    }

    /// A slice of a circle, `half` degrees to each side of `heading`.
    pub fn sector(&self, centre: Point, radius: f64, heading: f64, half: f64) -> &Self {
        if half >= 180.0 {
            return self.circle(centre, radius);
        }
        self.context.move_to(centre.x, centre.y);
        let _ = self.context.arc(
            centre.x,
            centre.y,
            radius,
            (-heading - half).to_radians(),
            (half - heading).to_radians(),
        );
        self.context.close_path();
        self
    }

    pub fn rect(&self, corner: Point, size: Point) -> &Self {
        self.context.rect(corner.x, corner.y, size.x, size.y);
        self
    }

    pub fn rounded(&self, centre: Point, size: Point, radius: f64) -> &Self {
        let corner = centre - size * 0.5;
        let _ = self.context.round_rect_with_f64(corner.x, corner.y, size.x, size.y, radius);
        self
    }

    pub fn fill(&self, colour: &str, alpha: f64) -> &Self {
        self.ink(colour, alpha).fill();
        self
    }

    pub fn fill_path(&self, path: &Path2d, colour: &str) {
        self.ink(colour, 1.0).fill_with_path_2d(path);
    }

    pub fn stroke(&self, colour: &str, alpha: f64, width: f64) -> &Self {
        self.nib(colour, alpha, width).stroke();
        self
    }

    pub fn stroke_path(&self, path: &Path2d, colour: &str, width: f64) {
        self.nib(colour, 1.0, width).stroke_with_path(path);
    }

    pub fn dashed(&self, colour: &str, alpha: f64, width: f64) {
        let _ =
            self.context.set_line_dash(&Array::of2(&(2.0 * width).into(), &(3.0 * width).into()));
        self.stroke(colour, alpha, width);
        let _ = self.context.set_line_dash(&Array::new());
    }

    /// Sets what the next shapes are filled with.
    pub fn ink(&self, colour: &str, alpha: f64) -> &CanvasRenderingContext2d {
        self.context.set_global_alpha(alpha);
        self.context.set_fill_style_str(colour);
        &self.context
    }

    fn nib(&self, colour: &str, alpha: f64, width: f64) -> &CanvasRenderingContext2d {
        self.context.set_global_alpha(alpha);
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(width);
        &self.context
    }

    pub fn icon(&self, icon: &str, centre: Point, size: f64, colour: &str, alpha: f64) {
        self.context.save();
        let scale = size / 24.0;
        let _ = self.context.transform(
            scale,
            0.0,
            0.0,
            scale,
            centre.x - size / 2.0,
            centre.y - size / 2.0,
        );
        match icons::path(icon) {
            Some(outline) => {
                let mut paths = self.icons.borrow_mut();
                let path = paths
                    .entry(outline)
                    .or_insert_with(|| Path2d::new_with_path_string(outline).expect("a path"));
                self.nib(colour, alpha, 2.3).stroke_with_path(path);
            }
            None => {
                self.font("600 19px sans-serif", "center");
                self.text(icons::glyph(icon), Point::new(12.0, 13.0), colour, alpha);
            }
        }
        self.context.restore();
    }

    pub fn font(&self, font: &str, align: &str) {
        self.context.set_font(font);
        self.context.set_text_align(align);
    }

    pub fn text(&self, text: &str, at: Point, colour: &str, alpha: f64) {
        let _ = self.ink(colour, alpha).fill_text(text, at.x, at.y);
    }

    /// Text with a rim, which keeps it legible over anything.
    pub fn outlined_text(&self, text: &str, at: Point, colour: &str, rim: &str) {
        let _ = self.nib(rim, 0.9, 3.5).stroke_text(text, at.x, at.y);
        self.text(text, at, colour, 1.0);
    }

    /// Writes centred text at the first of some spots that is free, if any is, and says where.
    pub fn label(
        &self,
        lettering: &Lettering,
        text: &str,
        spots: &[Point],
        [colour, rim]: [&str; 2],
    ) -> Option<Point> {
        let at = lettering.place(spots, Point::new(self.width_of(text) + 2.0, LABEL_HEIGHT))?;
        self.outlined_text(text, at, colour, rim);
        Some(at)
    }

    pub fn width_of(&self, text: &str) -> f64 {
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }
}
