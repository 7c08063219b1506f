//! The map as it would be imported: walls dark, and each other tile in a tint of its own.

use std::rc::Rc;

use glassmind_import::WallSource;
use glassmind_import::session::{Choice, Preview};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use crate::canvas::Palette;

const TINTS: [[u8; 3]; 10] = [
    [214, 170, 90],
    [70, 150, 230],
    [90, 190, 100],
    [230, 100, 140],
    [150, 110, 230],
    [240, 130, 50],
    [40, 190, 190],
    [190, 200, 40],
    [220, 90, 220],
    [230, 70, 60],
];
/// Out of 255. Once there are walls, the tints fade so that those stand out.
const OPACITY: u8 = 96;
const FADED_OPACITY: u8 = 26;

/// Red, green, blue and opacity.
pub fn tint(choice: usize, is_faded: bool) -> [u8; 4] {
    let [red, green, blue] = TINTS[choice % TINTS.len()];
    [red, green, blue, if is_faded { FADED_OPACITY } else { OPACITY }]
}

pub fn paint(canvas: &HtmlCanvasElement, preview: &Preview) -> Option<()> {
    let wall =
        u32::from_str_radix(Palette::from_styles().wall.trim().strip_prefix('#')?, 16).ok()?;
    let has_walls = preview.has_walls();
    let colour = |cell: &Option<u32>| match cell.map(|choice| choice as usize) {
        Some(choice) if preview.choices[choice].is_wall => (wall << 8 | 0xFF).to_be_bytes(),
        Some(choice) => tint(choice, has_walls),
        None => [0; 4],
    };
    let pixels: Vec<u8> = preview.cells.iter().flat_map(colour).collect();
    let image = ImageData::new_with_u8_clamped_array(Clamped(&pixels), preview.width).ok()?;
    canvas.set_width(image.width());
    canvas.set_height(image.height());
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.put_image_data(&image, 0.0, 0.0).ok()
}

pub fn view(preview: &Rc<Preview>, canvas: &NodeRef, toggle: &Callback<WallSource>) -> Html {
    let (width, height) = (preview.width as usize, preview.cells.len() / preview.width as usize);
    let (shown, toggle) = (preview.clone(), toggle.clone());
    let onclick = move |event: MouseEvent| {
        choice_under(&event, &shown).inspect(|choice| toggle.emit(choice.source));
    };
    let shown = preview.clone();
    let onmousemove = move |event: MouseEvent| {
        let label = choice_under(&event, &shown).map_or("", |choice| &choice.label);
        event.target_unchecked_into::<HtmlCanvasElement>().set_title(label);
    };
    let room = |&[(left, top), (right, bottom)]: &[(i32, i32); 2]| {
        format!("M{left} {top}m-.5-.5h{}v{}H{left}h-.5z", right - left + 1, bottom - top + 1)
    };
    let route = |stops: &Vec<(i32, i32)>| {
        format!("M{}", stops.iter().map(|(x, y)| format!("{x} {y} ")).collect::<String>())
    };
    let entity = |(x, y): &(i32, i32)| format!("M{x} {y}h0");
    let paths: [(_, String); 3] = [
        ("rooms", preview.rooms.iter().map(room).collect()),
        ("routes", preview.routes.iter().map(route).collect()),
        ("entities", preview.entities.iter().map(entity).collect()),
    ];
    html! {
        <div class="picture">
            <div style={format!("--columns: {width}; --rows: {height}")}>
                <canvas ref={canvas} role="img" aria-label="The map's walls" {onclick} {onmousemove} />
                <svg viewBox={format!("-.5 -.5 {width} {height}")} aria-hidden="true">
                    { for paths.map(|(class, d)| html! { <path {class} {d} /> }) }
                </svg>
            </div>
        </div>
    }
}

fn choice_under<'a>(event: &MouseEvent, preview: &'a Preview) -> Option<&'a Choice> {
    let canvas: HtmlCanvasElement = event.target_unchecked_into();
    let place = canvas.get_bounding_client_rect();
    let cell = |pixel: i32, start: f64, length: f64, cells: u32| {
        (((f64::from(pixel) + 0.5 - start) / length * f64::from(cells)) as u32).min(cells - 1)
    };
    let x = cell(event.client_x(), place.left(), place.width(), canvas.width());
    let y = cell(event.client_y(), place.top(), place.height(), canvas.height());
    preview.choices.get((*preview.cells.get((y * preview.width + x) as usize)?)? as usize)
}
