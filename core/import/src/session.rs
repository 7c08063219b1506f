//! The two sides of the page's import dialog. The page sends a [`Request`] to a worker, whose
//! [`Session`] answers with all that the dialog shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::picks::Picks;
use super::raster::Raster;
use super::{Import, Level, Problem, WallSource, Walls, base_name, read};
use glassmind_lang::base::words::fold;
use glassmind_lang::map::Cell;

/// How many tiles are offered besides those that are walls, the commonest first.
const OFFERED_TILES: usize = 2000;
/// How many rooms, routes and entities the picture shows, of each.
const SHOWN: usize = 2000;
/// The endings of maps, and then of what may be only a part of one.
const ENDINGS: [&[&str]; 4] =
    [&["tmx", "tmj", "ldtk", "map"], &["json", "xml"], &["ldtkl"], &["tsx", "tsj", "tx", "tj"]];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Names and bytes. Each replaces an earlier file of its name, and a map an earlier map.
    Add(Vec<(String, Vec<u8>)>),
    Level(String),
    /// Makes a wall of what is not one, or the other way round.
    Toggle(WallSource),
    Guess,
}

/// What to show, or why nothing can be.
pub type Reply = Result<Preview, String>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub title: String,
    pub text: String,
    pub levels: Vec<String>,
    pub level: usize,
    pub missing: Vec<String>,
    /// Whether the walls are the guessed ones.
    pub is_guess: bool,
    pub walls: String,
    pub notes: Vec<String>,
    /// Layers from the top down, then tiles.
    pub choices: Vec<Choice>,
    pub width: u32,
    /// For each cell, the choice that makes it a wall, or else that of its top tile.
    pub cells: Vec<Option<u32>>,
    /// Two opposite corners of each.
    pub rooms: Vec<[(i32, i32); 2]>,
    pub routes: Vec<Vec<(i32, i32)>>,
    pub entities: Vec<(i32, i32)>,
}

impl Preview {
    pub fn has_walls(&self) -> bool {
        self.choices.iter().any(|choice| choice.is_wall)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub source: WallSource,
    pub label: String,
    /// Of tiles and objects.
    pub count: usize,
    pub is_wall: bool,
}

#[derive(Default)]
pub struct Session {
    files: Vec<(String, Vec<u8>)>,
    level: Option<Level>,
    decisions: Decisions,
}

/// What the user has chosen, which outlasts any files that are added.
#[derive(Clone, Default)]
struct Decisions {
    /// By the name of the map.
    levels: BTreeMap<String, String>,
    /// By the names of the map and the level.
    picks: BTreeMap<(String, String), Picks>,
}

impl Decisions {
    fn picks(&mut self, level: &Level) -> &mut Picks {
        let name = level.siblings.get(level.index).cloned().unwrap_or_default();
        self.picks.entry((level.file.clone(), name)).or_default()
    }
}

impl Session {
    pub fn answer(&mut self, request: Request) -> Reply {
        let before = self.decisions.clone();
        let level = self.level.take().or_else(|| self.read().ok());
        match (request, level) {
            (Request::Add(files), _) => self.add(files),
            (Request::Level(name), Some(level)) => {
                self.decisions.levels.insert(level.file, name);
            }
            (Request::Toggle(source), Some(level)) => {
                self.decisions.picks(&level).toggle(&level, source);
                self.level = Some(level);
            }
            (Request::Guess, Some(level)) => {
                *self.decisions.picks(&level) = Picks::default();
                self.level = Some(level);
            }
            (_, None) => {}
        }
        let preview = self.preview();
        // A choice that is refused is not kept.
        if preview.is_err() {
            (self.decisions, self.level) = (before, None);
        }
        preview.map_err(|Problem { file, place, message }| match place {
            Some((line, column)) => format!("{file}, line {line}, column {column}: {message}"),
            None => format!("{file}: {message}"),
        })
    }

    fn add(&mut self, files: Vec<(String, Vec<u8>)>) {
        if files.iter().any(|(name, _)| rank(name) == 0) {
            self.files.retain(|(name, _)| rank(name) != 0);
        }
        self.files.retain(|old| files.iter().all(|new| new.0 != old.0));
        self.files.splice(..0, files);
    }

    /// Reads the first file that is a map. Failing that, the likeliest one says what is wrong.
    fn read(&self) -> Result<Level, Problem> {
        let mut files: Vec<_> = self.files.iter().collect();
        files.sort_by_key(|(name, _)| rank(name));
        // A browser does not tell a file's folder, so references go by name alone.
        let by_name: BTreeMap<_, _> =
            self.files.iter().map(|(name, bytes)| (fold(base_name(name)), bytes)).collect();
        let open = &mut |path: &str| by_name.get(&fold(base_name(path))).copied().cloned();
        let mut first_problem = None;
        for (name, bytes) in files {
            let chosen = self.decisions.levels.get(name);
            let mut level = read(name, bytes, None, open);
            // A project that is given again may no longer have the level that was chosen.
            if let (Ok(first), Some(chosen)) = (&level, chosen)
                && first.siblings.contains(chosen)
            {
                level = read(name, bytes, Some(chosen), open);
            }
            match level {
                Ok(level) => return Ok(level),
                Err(problem) if rank(name) == 0 => return Err(problem),
                Err(problem) => _ = first_problem.get_or_insert(problem),
            }
        }
        Err(first_problem.unwrap_or_else(|| Problem::new("import", "no file was given")))
    }

    fn preview(&mut self) -> Result<Preview, Problem> {
        let level = self.level.take().map_or_else(|| self.read(), Ok)?;
        let level = &*self.level.insert(level);
        let guess = level.guess();
        let walls = &self.decisions.picks(level).walls(level);
        let Import { text, walls: summary, notes, plan, raster, .. } = level.convert(walls)?;
        let choices = choices(level, walls, &guess);
        let pair = |cell: &Cell| (cell.x, cell.y);
        let (rooms, routes) = (plan.rooms.iter().take(SHOWN), plan.routes.iter().take(SHOWN));
        Ok(Preview {
            title: level.title.clone(),
            text,
            levels: level.siblings.clone(),
            level: level.index,
            missing: level.missing.clone(),
            is_guess: *walls == guess,
            walls: summary,
            notes,
            width: raster.area.width() as u32,
            cells: picture(level, walls, &raster, &choices)
                .map_err(|why| Problem::new(&level.file, why))?,
            choices,
            rooms: rooms.map(|(_, area)| [pair(&area.min), pair(&area.max)]).collect(),
            routes: routes.map(|(_, stops)| stops.iter().map(pair).collect()).collect(),
            entities: plan.entities.iter().take(SHOWN).map(|entity| pair(&entity.at)).collect(),
        })
    }
}

/// How unlikely a file is to be the map.
fn rank(name: &str) -> usize {
    let ending = fold(name.rsplit('.').next().unwrap_or_default());
    ENDINGS.iter().position(|endings| endings.contains(&&*ending)).unwrap_or(ENDINGS.len())
}

/// In an order that stays the same while the user picks.
fn choices(level: &Level, walls: &Walls, guess: &Walls) -> Vec<Choice> {
    let layers = level.layers.iter().enumerate().rev();
    let layers = layers.map(|(index, layer)| (WallSource::Layer(index as u32), layer.size()));
    let mut tiles: Vec<_> = level
        .tile_counts()
        .into_iter()
        .map(|(tile, count)| (WallSource::Tile(tile), count))
        .collect();
    tiles.sort_by_key(|&(source, count)| (!guess.contains(&source), Reverse(count)));
    tiles.truncate(guess.len() + OFFERED_TILES);
    let choice = |(source, count)| Choice {
        source,
        label: level.label(source),
        count,
        is_wall: walls.contains(&source),
    };
    layers.chain(tiles).map(choice).collect()
}

fn picture(
    level: &Level,
    walls: &Walls,
    painted: &Raster,
    choices: &[Choice],
) -> Result<Vec<Option<u32>>, String> {
    let mut tops = Raster::new(level, walls)?;
    for layer in &level.layers {
        tops.paint_tiles(layer, |tile| Some(WallSource::Tile(tile)))?;
    }
    let indices: BTreeMap<_, _> = choices.iter().map(|choice| choice.source).zip(0..).collect();
    let cells = painted.cells.iter().zip(tops.cells);
    Ok(cells.map(|(wall, top)| indices.get(&wall.or(top)?).copied()).collect())
}
