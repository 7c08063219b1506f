//! `glassmind import`

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use glassmind_import::link::Link;
use glassmind_import::{Doubt, Import, Level, Picks, Problem, Recipe, Update, base_name};
use glassmind_lang::base::{Project, limits, paths};
use glassmind_lang::map::{Grid, Terrain};

use crate::scenario::{OnDisk, read_text};
use crate::{Stop, files, one_line};

/// How many doubts are told.
const DOUBTS: usize = 20;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Take all of this layer or group for walls, in place of the guess (may be repeated)
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,
    /// Take this tile for a wall, in place of the guess, such as dungeon:12 (may be repeated)
    #[arg(long, value_name = "TILESET:ID")]
    tile: Vec<String>,
    /// Take this layer, tile or value for walls as well (may be repeated, as may the next four)
    #[arg(long, value_name = "NAME")]
    wall: Vec<String>,
    /// Take it for low blocks, which stop walking but not sight
    #[arg(long, value_name = "NAME")]
    block: Vec<String>,
    /// Take it for bushes, which stop sight but not walking
    #[arg(long, value_name = "NAME")]
    bush: Vec<String>,
    /// Take it for water
    #[arg(long, value_name = "NAME")]
    water: Vec<String>,
    /// Leave it open
    #[arg(long, value_name = "NAME")]
    floor: Vec<String>,
    /// Which level of an LDtk project; the first by default
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Include this file, and give objects the kinds that it declares (may be repeated)
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,
    /// Print nothing, and write the level into this scenario with the same picks as last time
    #[arg(long, value_name = "SCENARIO")]
    update: Option<PathBuf>,
    /// Forget the picks of last time
    #[arg(long, requires = "update")]
    guess_again: bool,
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::BadInput(one_line(&problem.to_string()))
    }
}

fn tell(path: &Path, line: &str) {
    eprintln!("{}: {}", path.display(), one_line(line));
}

pub fn import(map: &Path, options: &Options, out: &mut impl Write) -> Result<(), Stop> {
    if let Some(scenario) = &options.update {
        return update(map, scenario, options);
    }
    let level = read(map, options.level.as_deref())?;
    let recipe = recipe(&level, options, Recipe::default(), Path::new("."))?;
    let import = level.import(&recipe)?;
    report(map, &level, &recipe.picks, &import, options.level.is_some());
    Ok(out.write_all(import.text.as_bytes())?)
}

pub fn guessed_grid(map: &Path) -> Result<Grid, Stop> {
    let level = read(map, None)?;
    Ok(level.import(&recipe(&level, &Options::default(), Recipe::default(), Path::new("."))?)?.grid)
}

fn update(map: &Path, scenario: &Path, options: &Options) -> Result<(), Stop> {
    let name = scenario.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
    if !name.ends_with(paths::EXTENSION) {
        return Err(files::refusal(
            scenario,
            format!("a scenario's name ends in `{}`", paths::EXTENSION),
        ));
    }
    let on_disk = scenario.exists().then(|| OnDisk::read(scenario, &mut |_| {})).transpose()?;
    let root = on_disk.as_ref().map_or_else(|| scenario.with_file_name(""), |it| it.root.clone());
    let located =
        |problem: Problem| match on_disk.as_ref().and_then(|it| it.project.get(&problem.file)) {
            Some(_) => Problem { file: root.join(&problem.file).display().to_string(), ..problem },
            None => problem,
        };
    let link = on_disk.as_ref().map_or(Ok(None), |it| Link::find(&it.project)).map_err(located)?;
    let chosen = options.level.as_deref().or(link.as_ref().and_then(|link| link.level.as_deref()));
    let level = read(map, chosen)?;
    let old = on_disk.as_ref().map_or_else(|| level.blank_project(&name), |it| it.project.clone());
    let last = link.as_ref().map(|link| Recipe::of(&old, link)).unwrap_or_default();
    let recipe = recipe(&level, options, last, &root)?;
    let Update { project, path, import, changes, is_first } =
        level.update(&old, &recipe).map_err(located)?;

    let level_file = root.join(&path);
    if old.get(&path).is_none() && level_file.exists() {
        let why = format!(
            "this would be written over, but {} does not include it as its level",
            scenario.display()
        );
        return Err(files::refusal(&level_file, why));
    }
    // The designer's file goes first, since it may have taken lines over from the other.
    let writes = [
        (scenario, project.text(), on_disk.as_ref().map(|_| old.text())),
        (&level_file, &import.text, old.get(&path)),
    ];
    let writes = writes.iter().filter(|(_, text, old)| Some(*text) != *old);
    let unwritten = |file: &Path, error| files::refusal(file, format!("cannot write it: {error}"));
    for (file, ..) in writes.clone() {
        files::replaceable(file).map_err(|error| unwritten(file, error))?;
    }
    for (file, text, _) in writes {
        files::write(file, text.as_bytes()).map_err(|error| unwritten(file, error))?;
    }
    report(map, &level, &recipe.picks, &import, chosen.is_some());
    let summary =
        if is_first { vec![format!("written, and {name} includes it")] } else { changes.summary() };
    summary.iter().for_each(|line| tell(&level_file, line));
    changes.warnings().iter().for_each(|line| tell(scenario, &format!("warning: {line}")));
    if changes.compiles() { Ok(()) } else { Err(Stop::NeedsMending) }
}

fn report(map: &Path, level: &Level, picks: &Picks, import: &Import, is_level_chosen: bool) {
    if let [first, _, ..] = &*level.siblings
        && !is_level_chosen
    {
        let all = level.siblings.join(", ");
        tell(map, &format!("took the level `{first}`; --level chooses among {all}"));
    }
    for file in &level.missing {
        tell(
            map,
            &format!("warning: cannot find `{file}`, so what it says of tiles and objects is lost"),
        );
    }
    level.cautions.iter().for_each(|caution| tell(map, &format!("warning: {caution}")));
    if import.has_walls {
        tell(map, &import.walls);
    } else {
        tell(map, &format!("warning: {}; choose with --solid LAYER", import.walls));
    }
    let mut doubts = level.doubts().into_iter().filter(|it| !picks.settle(level, it.material));
    for Doubt { label, address, guessed, rival, reason, .. } in doubts.by_ref().take(DOUBTS) {
        let [same, other] = [guessed, rival]
            .map(|terrain| format!("--{} {}", option_for(terrain), for_shell(&address)));
        tell(
            map,
            &format!("unsure: `{label}` {reason}; {other} changes that, and {same} confirms it"),
        );
    }
    if let more @ 1.. = doubts.count() {
        tell(map, &format!("unsure of {more} more, which will be named once these are settled"));
    }
    import.notes.iter().for_each(|note| tell(map, note));
}

fn option_for(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Wall => "wall",
        Terrain::Block => "block",
        Terrain::Bush => "bush",
        Terrain::Water => "water",
        _ => "floor",
    }
}

/// A name from a map, safe to paste after an option.
fn for_shell(name: &str) -> String {
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_:/.".contains(c));
    if is_plain { name.into() } else { format!("'{}'", name.replace('\'', "'\\''")) }
}

/// Adds the options to what was decided before. Paths are to start from `root`.
fn recipe(
    level: &Level,
    options: &Options,
    mut recipe: Recipe,
    root: &Path,
) -> Result<Recipe, Stop> {
    let picks = &mut recipe.picks;
    let layers = options.solid.iter().map(|name| level.layers_named(name));
    let tiles = options.tile.iter().map(|name| level.tiles_named(name));
    let alone = layers.chain(tiles).collect::<Result<Vec<_>, _>>()?;
    if !alone.is_empty() || options.guess_again {
        *picks = Picks::default();
        picks.alone = !alone.is_empty();
    }
    alone
        .into_iter()
        .flatten()
        .for_each(|material| picks.set(level, material, Some(Terrain::Wall)));
    let Options { wall, block, bush, water, floor, .. } = options;
    let terrains = [Terrain::Wall, Terrain::Block, Terrain::Bush, Terrain::Water, Terrain::Floor];
    for (names, terrain) in [wall, block, bush, water, floor].into_iter().zip(terrains) {
        for name in names {
            level
                .materials_named(name)?
                .into_iter()
                .for_each(|it| picks.set(level, it, Some(terrain)));
        }
    }
    // A guess made without a tileset could be wrong, and nothing would show it.
    if !level.missing.is_empty() && (!picks.alone || !level.has_layers()) {
        let or = if level.has_layers() { ", or choose the walls with --solid LAYER" } else { "" };
        let files = level.missing.join("`, `");
        let message =
            format!("cannot find `{files}`, which this map needs; put it beside the map{or}");
        return Err(level.problem(message).into());
    }
    for file in &options.include {
        let text = read_text(file)?.1;
        let path =
            paths::resolve("", &path_from(root, file)).map_err(|why| files::refusal(file, why))?;
        let files = Project::new(&path, &text).gather(|path| {
            let file = root.join(path);
            file.is_file().then(|| Ok::<_, Stop>(read_text(&file)?.1)).transpose()
        })?;
        recipe.files.extend(files.files().map(|(path, text)| (path.into(), text.into())));
        if !recipe.includes.contains(&path) {
            recipe.includes.push(path);
        }
    }
    Ok(recipe)
}

/// How an `include` in a folder names a file.
fn path_from(folder: &Path, file: &Path) -> String {
    let whole = |path: &Path| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let parts = path.components().filter(|part| *part != Component::RootDir);
        paths::tidy(
            &parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/"),
        )
    };
    paths::relative(&whole(&Path::new(".").join(folder).join("level")), &whole(file))
}

fn read(path: &Path, level: Option<&str>) -> Result<Level, Stop> {
    let (name, bytes) = (path.display().to_string(), files::read(path, limits::MAP_BYTES)?);
    let folder = path.parent().unwrap_or(Path::new(""));
    let locate = |file: &str| match file.strip_prefix("*.") {
        Some(extension) => nearest(folder, extension),
        None => find(folder, file),
    };
    let open = &mut |file: &str| files::read(&locate(file)?, limits::MAP_BYTES).ok();
    Ok(glassmind_import::read(&name, &bytes, level, open).map_err(|problem| {
        let found = if problem.file == name { None } else { locate(&problem.file) };
        Problem { file: found.map_or(problem.file, |path| path.display().to_string()), ..problem }
    })?)
}

/// A project file in the map's folder or one above it. LDtk names a project's folder after it.
fn nearest(folder: &Path, extension: &str) -> Option<PathBuf> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    folder.ancestors().find_map(|above| {
        let files = above.read_dir().ok()?.flatten().map(|file| file.path());
        let projects =
            files.filter(|it| it.extension().is_some_and(|it| it == extension) && it.is_file());
        projects.min_by_key(|path| (path.file_stem() != folder.file_name(), path.clone()))
    })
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
