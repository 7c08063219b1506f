//! The map as it would be imported: each terrain in its colour, and each other tile in a tint of its own.

use std::collections::BTreeSet;
use std::rc::Rc;

use glassmind::Terrain;
use glassmind_import::session::{Choice, Plot, Preview, Request};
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
/// Of terrain over artwork, and of what is in doubt.
const VEIL_OPACITY: u8 = 150;

/// Red, green, blue and opacity.
pub fn tint(choice: usize, is_faded: bool) -> [u8; 4] {
    let [red, green, blue] = TINTS[choice % TINTS.len()];
    [red, green, blue, if is_faded { FADED_OPACITY } else { OPACITY }]
}

pub fn paint(canvas: &HtmlCanvasElement, plot: &Plot, has_art: bool) -> Option<()> {
    let palette = Palette::from_styles();
    let solid = |colour: &str, opacity: u8| {
        let digits = u32::from_str_radix(colour.trim().trim_start_matches('#'), 16);
        (digits.unwrap_or_default() << 8 | u32::from(opacity)).to_be_bytes()
    };
    // In the order of `Terrain`.
    let terrains = [&palette.floor, &palette.water, &palette.bush, &palette.block, &palette.wall];
    let terrains = terrains.map(|colour| solid(colour, if has_art { VEIL_OPACITY } else { 255 }));
    let (doubted, has_walls) = (solid(&palette.warn, VEIL_OPACITY), plot.has_walls());
    let colour = |(cell, &terrain): (&Option<u32>, &Terrain)| match cell.map(|at| at as usize) {
        _ if terrain != Terrain::Floor => terrains[terrain as usize],
        Some(choice) if plot.choices[choice].is_unsettled() => doubted,
        Some(choice) if !has_art => tint(choice, has_walls),
        _ => [0; 4],
    };
    let pixels: Vec<u8> = plot.cells.iter().zip(&plot.terrain).flat_map(colour).collect();
    let image = ImageData::new_with_u8_clamped_array(Clamped(&pixels), plot.width).ok()?;
    canvas.set_width(image.width());
    canvas.set_height(image.height());
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.put_image_data(&image, 0.0, 0.0).ok()
}

pub fn view(
    preview: &Rc<Preview>,
    art: Option<String>,
    canvas: &NodeRef,
    ask: &Callback<Request>,
) -> Html {
    let Preview { plot, changes, .. } = &**preview;
    let (width, height) = (plot.width as usize, plot.cells.len() / plot.width as usize);
    let (shown, ask) = (preview.clone(), ask.clone());
    let onclick = move |event: MouseEvent| {
        choice_under(&event, &shown.plot)
            .inspect(|choice| ask.emit(Request::Pick(choice.material, choice.flip())));
    };
    let shown = preview.clone();
    let onmousemove = move |event: MouseEvent| {
        let label = choice_under(&event, &shown.plot).map_or("", |choice| &choice.label);
        event.target_unchecked_into::<HtmlCanvasElement>().set_title(label);
    };
    let room = |&[(left, top), (right, bottom)]: &[(i32, i32); 2]| {
        format!("M{left} {top}m-.5-.5h{}v{}H{left}h-.5z", right - left + 1, bottom - top + 1)
    };
    let route = |stops: &Vec<(i32, i32)>| {
        format!("M{}", stops.iter().map(|(x, y)| format!("{x} {y} ")).collect::<String>())
    };
    let entity = |(_, (x, y)): &(String, (i32, i32))| format!("M{x} {y}h0");
    let cross = |(x, y): &(i32, i32)| format!("M{x} {y}m-.3-.3l.6.6m0-.6l-.6.6");
    let news: BTreeSet<_> = changes.added.iter().chain(&changes.moved).collect();
    let paths: [(_, String); 6] = [
        (
            "changed",
            changes.cells.iter().map(|(x, y)| format!("M{x} {y}m-.5-.5h1v1h-1z")).collect(),
        ),
        ("rooms", plot.rooms.iter().map(room).collect()),
        ("routes", plot.routes.iter().map(route).collect()),
        ("vacated", changes.vacated.iter().map(cross).collect()),
        ("news", plot.entities.iter().filter(|it| news.contains(&it.0)).map(entity).collect()),
        ("entities", plot.entities.iter().map(entity).collect()),
    ];
    html! {
        <div class="picture">
            <div style={format!("--columns: {width}; --rows: {height}")}>
                if let Some(src) = art { <img {src} alt="" /> }
                <canvas ref={canvas} role="img" aria-label="The map's walls" {onclick} {onmousemove} />
                <svg viewBox={format!("-.5 -.5 {width} {height}")} aria-hidden="true">
                    { for paths.map(|(class, d)| html! { <path {class} {d} /> }) }
                </svg>
            </div>
        </div>
    }
}

fn choice_under<'a>(event: &MouseEvent, plot: &'a Plot) -> Option<&'a Choice> {
    let canvas: HtmlCanvasElement = event.target_unchecked_into();
    let place = canvas.get_bounding_client_rect();
    let cell = |pixel: i32, start: f64, length: f64, cells: u32| {
        (((f64::from(pixel) + 0.5 - start) / length * f64::from(cells)) as u32).min(cells - 1)
    };
    let x = cell(event.client_x(), place.left(), place.width(), canvas.width());
    let y = cell(event.client_y(), place.top(), place.height(), canvas.height());
    plot.choices.get((*plot.cells.get((y * plot.width + x) as usize)?)? as usize)
}
