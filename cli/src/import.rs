//! `glassmind import`

use std::io::Write;
use std::path::{Path, PathBuf};

use glassmind_import::{Import, Level, Problem, Walls, base_name};
use glassmind_lang::base::limits;

use crate::{Stop, files, one_line};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Take all of this layer or group for walls, in place of the guess (may be repeated)
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,
    /// Take this tile for a wall, in place of the guess, such as dungeon:12 (may be repeated)
    #[arg(long, value_name = "TILESET:ID")]
    tile: Vec<String>,
    /// Which level of an LDtk project; the first by default
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::BadInput(one_line(&problem.to_string()))
    }
}

pub fn import(path: &Path, options: &Options, out: &mut impl Write) -> Result<(), Stop> {
    let level = read(path, options)?;
    let walls = walls(&level, options)?;
    let Import { text, walls: summary, notes, .. } = level.convert(&walls)?;
    let tell = |line: &str| eprintln!("{}: {}", path.display(), one_line(line));
    if let [first, _, ..] = &*level.siblings
        && options.level.is_none()
    {
        let all = level.siblings.join(", ");
        tell(&format!("took the level `{first}`; --level chooses among {all}"));
    }
    for file in &level.missing {
        tell(&format!(
            "warning: cannot find `{file}`, so what it says of tiles and objects is lost"
        ));
    }
    if walls.is_empty() {
        tell(&format!("warning: {summary}; choose with --solid LAYER"));
    } else {
        tell(&summary);
    }
    notes.iter().for_each(|note| tell(note));
    Ok(out.write_all(text.as_bytes())?)
}

pub fn read(path: &Path, options: &Options) -> Result<Level, Stop> {
    let (name, bytes) = (path.display().to_string(), files::read(path, limits::MAP_BYTES)?);
    let folder = path.parent().unwrap_or(Path::new(""));
    let open = &mut |file: &str| files::read(&find(folder, file)?, limits::MAP_BYTES).ok();
    let level = glassmind_import::read(&name, &bytes, options.level.as_deref(), open).map_err(
        |problem| {
            let found = if problem.file == name { None } else { find(folder, &problem.file) };
            Problem {
                file: found.map_or(problem.file, |path| path.display().to_string()),
                ..problem
            }
        },
    )?;
    // A guess made without a tileset could be wrong, and nothing would show it.
    let is_guess = options.solid.is_empty() && options.tile.is_empty();
    if !level.missing.is_empty() && (is_guess || !level.has_layers()) {
        let or = if level.has_layers() { ", or choose the walls with --solid LAYER" } else { "" };
        let files = level.missing.join("`, `");
        let message =
            format!("cannot find `{files}`, which this map needs; put it beside the map{or}");
        return Err(Problem { file: name, place: None, message }.into());
    }
    Ok(level)
}

/// Where the map says, or else beside the map, in whatever letter case: maps move between machines.
fn find(folder: &Path, reference: &str) -> Option<PathBuf> {
    let in_any_case = |path: PathBuf| {
        let mut siblings = Path::new(".").join(path.parent()?).read_dir().ok()?.flatten();
        let name = path.file_name()?;
        siblings.find(|file| file.file_name().eq_ignore_ascii_case(name)).map(|file| file.path())
    };
    let places = [folder.join(reference), folder.join(base_name(reference))];
    places
        .clone()
        .into_iter()
        .chain(places.into_iter().filter_map(in_any_case))
        .find(|p| p.is_file())
}

fn walls(level: &Level, options: &Options) -> Result<Walls, Problem> {
    let layers = options.solid.iter().map(|name| level.layers_named(name));
    let tiles = options.tile.iter().map(|name| level.tiles_named(name));
    let picked = layers.chain(tiles).collect::<Result<Vec<_>, _>>()?;
    Ok(if picked.is_empty() { level.guess() } else { picked.into_iter().flatten().collect() })
}
