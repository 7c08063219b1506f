//! The grid benchmarks of Moving AI: `.map` files, and the `.scen` files of routes across them.

use super::clues::Clue;
use super::files::Document;
use super::level::{Layer, Patch, Tile, Tileset, check_size};
use super::problem::quoted;
use super::shapes::Bounds;
use super::{Level, Problem};
use glassmind_lang::base::Point;
use glassmind_lang::map::{Cell, Grid};

/// Each symbol but `.`, what it stands for, and whether it is solid.
const SYMBOLS: [(char, &str, bool); 7] = [
    ('@', "out of bounds", true),
    ('O', "out of bounds", true),
    ('T', "trees", true),
    ('W', "water", true),
    ('S', "swamp", false),
    ('G', "ground", false),
    ('B', "blight", false),
];

/// The lines that hold anything, trimmed, each with the byte at which it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_blank = |c: char| c.is_whitespace() || c == '\u{1a}';
    let lines = text.split_inclusive(['\n', '\r']).scan(0, move |end, line| {
        *end += line.len();
        let rest = line.trim_start_matches(is_blank);
        Some((*end - rest.len(), rest.trim_end_matches(is_blank)))
    });
    lines.filter(|(_, line)| !line.is_empty())
}

/// What follows `key`, if the line starts with it.
fn after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(key).then_some(rest.trim())
}

pub(super) fn has_header(text: &str) -> bool {
    let is_header = |line| ["type", "height", "width"].iter().any(|key| after(line, key).is_some());
    lines(text).next().is_some_and(|(_, line)| is_header(line))
}

pub(super) fn read(map: &Document) -> Result<Level, Problem> {
    let mut lines = lines(&map.text);
    let (width, height, has_corners) = header(map, &mut lines)?;
    // The heights of the corners come first, and mean nothing on a flat map.
    let lines = lines.skip(if has_corners { height } else { 0 });
    let mut tiles = Vec::with_capacity(width * height);
    for (start, row) in lines {
        let length = row.chars().count();
        if tiles.len() == width * height {
            return Err(map.problem_at(start, format!("this row is past the height of {height}")));
        }
        for (at, symbol) in row.char_indices().take(width) {
            let unknown = || {
                let message = format!("{} is not a Moving AI cell", quoted(&symbol.to_string()));
                map.problem_at(start + at, message + " (those are `.GSB@OTW`)")
            };
            tiles.push(tile(symbol).ok_or_else(unknown)?);
        }
        if length != width {
            let message = format!("this row has {length} cells, and the width is {width}");
            return Err(map.problem_at(start, message));
        }
    }
    if tiles.len() < width * height {
        let message = format!("the map ends after {} of its {height} rows", tiles.len() / width);
        return Err(map.problem_at(map.text.len(), message));
    }
    // A row or column of corners has one more than there are cells.
    let spare = usize::from(has_corners);
    let rows = tiles.chunks(width).take(height - spare);
    let (width, height) = (width - spare, height - spare);
    let tiles = rows.flat_map(|row| &row[..width]).copied().collect();
    let cell = Point::new(1.0, 1.0);
    let mut layer = Layer { path: "terrain".into(), cell, ..Layer::default() };
    layer.add(Patch { corner: Point::default(), width, tiles }).map_err(|why| map.problem(why))?;
    Ok(Level {
        file: map.name.clone(),
        title: map.stem().into(),
        bounds: Bounds::new(Point::default(), Point::new(width as f64, height as f64)),
        cell,
        layers: vec![layer],
        sets: [(1, tile_set().into())].into(),
        ..Level::default()
    })
}

/// Reads up to the line `map`, and gives the width, the height, and whether they count corners.
fn header<'a>(
    map: &Document,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize, bool), Problem> {
    let mut has_corners = false;
    let mut sides = [("width", None), ("height", None)];
    for (start, line) in lines.take_while(|(_, line)| after(line, "map").is_none()) {
        let side = sides.iter_mut().find_map(|(key, side)| Some((after(line, key)?, side)));
        if let Some((value, side)) = side {
            let wrong = |_| map.problem_at(start, format!("{} is not a size", quoted(value)));
            *side = Some(value.parse::<u32>().map_err(wrong)?);
        } else if let Some(sort) = after(line, "type") {
            has_corners = sort.eq_ignore_ascii_case("octile-corner");
        } else {
            return Err(map.problem_at(start, "expected `type`, `height`, `width` or `map`"));
        }
    }
    let [width, height] =
        sides.map(|(key, side)| side.ok_or_else(|| map.problem(format!("the `{key}` is missing"))));
    let (width, height) = (width?, height?);
    let cells = |side: u32| f64::from(side) - f64::from(u8::from(has_corners));
    check_size(cells(width), cells(height)).map_err(|why| map.problem(why))?;
    Ok((width as usize, height as usize, has_corners))
}

fn tile(symbol: char) -> Option<u32> {
    let symbol = symbol.to_ascii_uppercase();
    let known = || SYMBOLS.iter().position(|known| known.0 == symbol).map(|at| at as u32 + 1);
    if symbol == '.' { Some(0) } else { known() }
}

fn tile_set() -> Tileset {
    let tiles = SYMBOLS.map(|(_, name, is_solid)| Tile {
        name: name.into(),
        clue: is_solid.then_some(Clue::Stated),
        ..Tile::default()
    });
    Tileset { name: "terrain".into(), tiles: (0..).zip(tiles).collect(), ..Tileset::default() }
}

/// A row of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub from: Cell,
    pub to: Cell,
    /// The width and height of the map that it was made for. Version 0 does not say.
    pub map_size: Option<(usize, usize)>,
    /// The published length of the best route.
    pub length: f64,
}

pub fn read_trips(name: &str, bytes: &[u8], grid: &Grid) -> Result<Vec<Trip>, Problem> {
    let file = Document::new(name, bytes)?;
    let rows = lines(&file.text).filter(|(_, line)| after(line, "version").is_none());
    let version = lines(&file.text).find_map(|(_, line)| after(line, "version"));
    let is_versioned = version.is_some_and(|it| it.replace(',', ".").parse() != Ok(0.0));
    let trips =
        rows.map(|(at, row)| trip(row, is_versioned, grid).map_err(|why| file.problem_at(at, why)));
    let trips: Vec<_> = trips.collect::<Result<_, _>>()?;
    if trips.is_empty() { Err(file.problem("this file lists no routes")) } else { Ok(trips) }
}

fn trip(row: &str, is_versioned: bool, grid: &Grid) -> Result<Trip, String> {
    // From the right, because the map's path may hold spaces. It is often stale, so it is not used.
    let fields: Vec<_> = row.split_whitespace().rev().take(9).collect();
    let is_number = |field: &str| field.parse::<u16>().is_ok();
    let (&[length, to_y, to_x, from_y, from_x], size) = match fields.split_first_chunk() {
        Some((trip, &[height, width, _, _]))
            if is_versioned || is_number(height) && is_number(width) =>
        {
            (trip, Some((width, height)))
        }
        Some((trip, [_, _, ..])) if !is_versioned => (trip, None),
        _ => {
            let size = if is_versioned { "its width and height, " } else { "" };
            return Err(format!("expected a bucket, a map, {size}two points and a length"));
        }
    };
    let whole = |field: &str| {
        field.parse::<u16>().map_err(|_| format!("{} is not a number of cells", quoted(field)))
    };
    let cell = |x, y| {
        let cell = Cell::new(whole(x)?.into(), whole(y)?.into());
        let (width, height) = (grid.width(), grid.height());
        let outside = || format!("({x}, {y}) is outside the map, which is {width} by {height}");
        grid.index(cell).map(|_| cell).ok_or_else(outside)
    };
    let wrong_length = |_| format!("{} is not a length", quoted(length));
    Ok(Trip {
        map_size: match size {
            Some((width, height)) => Some((whole(width)?.into(), whole(height)?.into())),
            None => None,
        },
        from: cell(from_x, from_y)?,
        to: cell(to_x, to_y)?,
        length: length.replace(',', ".").parse().map_err(wrong_length)?,
    })
}
