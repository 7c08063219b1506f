//! The two sides of the page's import dialog. The page sends a [`Request`] to a worker, whose
//! [`Session`] answers with all that the dialog shows.

mod preview;
mod tray;

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use serde::{Deserialize, Serialize};

pub use preview::{Choice, Plot, Preview};
pub use tray::NamedFiles;

use crate::art::Artwork;
use crate::declared::Declared;
use crate::doubts::Doubt;
use crate::files::{Document, base_name};
use crate::legend::Material;
use crate::level::Level;
use crate::link::Link;
use crate::picks::Picks;
use crate::plan::spell;
use crate::problem::{Problem, listed};
use crate::reading::read;
use crate::scenario::Recipe;
use crate::update::Update;
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{Project, fingerprint, paths};
use glassmind_lang::map::Terrain;
use preview::SHOWN;
use tray::{Tray, rank};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// The scenario that is open, and the files that came with its level.
    Open(Project, NamedFiles),
    Add(NamedFiles),
    /// Whether to update the open scenario's level, rather than make a new scenario.
    Update(bool),
    Level(String),
    Pick(Material, Option<Terrain>),
    /// Confirms the guess wherever it is in doubt.
    Agree,
    Guess,
    Include(String, bool),
    /// The host could not draw the artwork, for this reason.
    LeaveOutArt(String),
}

/// What to show, or why nothing can be. There is no preview before there is a map.
pub type Reply = Result<Option<(Preview, Option<Parcel>)>, String>;

/// What the host is to keep for a level. It comes only when that has changed.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    /// Its images are named as they are among the sources.
    pub artwork: Artwork,
    pub sources: NamedFiles,
}

#[derive(Default)]
pub struct Session {
    tray: Tray,
    open: Project,
    /// The `.glass` files that were given, by name.
    scripts: BTreeMap<String, String>,
    reading: Option<Reading>,
    decisions: Decisions,
}

/// A level, with all that follows from it alone.
struct Reading {
    level: Level,
    doubts: Vec<Doubt>,
    cautions: Vec<String>,
    notes: Vec<String>,
    art: Option<String>,
    sources: Option<String>,
}

/// What the user has chosen, which outlasts any files that are added.
#[derive(Clone, Default)]
struct Decisions {
    /// If they have not said, a map updates the level that came from a file of its name.
    is_update: Option<bool>,
    /// By the name of the map.
    levels: BTreeMap<String, String>,
    /// By whether it is an update, and the names of the map and the level.
    picks: BTreeMap<(bool, String, String), Picks>,
    includes: BTreeMap<String, bool>,
}

impl Session {
    pub fn answer(&mut self, request: Request) -> Reply {
        let before = self.decisions.clone();
        let reply = self.take(request).and_then(|()| self.preview());
        // A choice that is refused is not kept.
        if reply.is_err() {
            (self.decisions, self.reading) = (before, None);
        }
        reply.map_err(|Problem { file, place, message }| match place {
            Some((line, column)) => format!("{file}, line {line}, column {column}: {message}"),
            None => format!("{file}: {message}"),
        })
    }

    fn take(&mut self, request: Request) -> Result<(), Problem> {
        match request {
            Request::Open(project, kept) => {
                self.open = project;
                self.tray.keep(kept);
            }
            Request::Add(files) => self.add(files)?,
            Request::Update(is_update) => self.decisions.is_update = Some(is_update),
            Request::Level(name) => {
                let file = self.read()?.map(|level| level.file);
                self.decisions.levels.extend(file.map(|file| (file, name)));
            }
            Request::Include(path, is_on) => {
                self.decisions.includes.insert(path, is_on);
                return Ok(());
            }
            Request::LeaveOutArt(why) => {
                if let Some(reading) = &mut self.reading {
                    (reading.art, reading.sources) = (None, None);
                    reading.cautions.push(format!("the artwork is left out, as {why}"));
                }
                return Ok(());
            }
            Request::Pick(..) | Request::Agree | Request::Guess => return self.pick(&request),
        }
        self.reading = None;
        Ok(())
    }

    fn add(&mut self, files: NamedFiles) -> Result<(), Problem> {
        let (scripts, others): (Vec<_>, _) =
            files.into_iter().partition(|it| fold(&it.0).ends_with(paths::EXTENSION));
        self.tray.add(others);
        for (name, bytes) in scripts {
            let text = Document::new(&name, &bytes)?.text.replace("\r\n", "\n");
            self.scripts.insert(name, text);
        }
        Ok(())
    }

    fn pick(&mut self, request: &Request) -> Result<(), Problem> {
        // A refusal leaves no reading, though the dialog still shows one.
        let fresh = if self.reading.is_none() { self.read()? } else { None };
        let Some(level) = fresh.as_ref().or(self.reading.as_ref().map(|it| &it.level)) else {
            return Ok(());
        };
        let link = self.link_for(&level.file)?;
        let (key, mut picks) = self.picks(level, link.as_ref());
        match *request {
            Request::Pick(material, terrain) => picks.set(level, material, terrain),
            Request::Agree => {
                let legend = picks.legend(level);
                for &Doubt { material, .. } in &level.doubts() {
                    picks.set(level, material, legend.get(&material).copied());
                }
            }
            _ => picks = Picks::default(),
        }
        self.decisions.picks.insert(key, picks);
        Ok(())
    }

    fn picks(&self, level: &Level, link: Option<&Link>) -> ((bool, String, String), Picks) {
        let key = (link.is_some(), level.file.clone(), level.name().unwrap_or_default().into());
        let picks = self.decisions.picks.get(&key).or(link.map(|link| &link.picks));
        (key.clone(), picks.cloned().unwrap_or_default())
    }

    /// That of the level which a map is to update, if it is to.
    fn link_for(&self, map: &str) -> Result<Option<Link>, Problem> {
        Ok(match self.decisions.is_update {
            Some(true) => Link::find(&self.open)?,
            Some(false) => None,
            None => Link::find(&self.open)
                .ok()
                .flatten()
                .filter(|it| fold(&it.map) == fold(base_name(map))),
        })
    }

    /// Reads the first file that is a map. Failing that, the likeliest one says what is wrong.
    fn read(&self) -> Result<Option<Level>, Problem> {
        let open = &mut |path: &str| self.tray.find(path).map(|file| file.1.clone());
        let mut first_problem = None;
        for (name, bytes) in self.tray.candidates() {
            let link = self.link_for(name)?;
            let (is_update, linked) = (link.is_some(), link.and_then(|link| link.level));
            self.tray.begin(is_update);
            let chosen = self.decisions.levels.get(name).or(linked.as_ref());
            let mut level = read(name, bytes, None, open);
            // A project that is given again may no longer have the level that was chosen.
            if let (Ok(first), Some(chosen)) = (&level, chosen)
                && first.siblings.contains(chosen)
                && first.name() != Some(chosen)
            {
                self.tray.begin(is_update);
                level = read(name, bytes, Some(chosen), open);
            }
            let named = |problem: Problem| match self.tray.find(&problem.file) {
                Some(file) if problem.file.starts_with('*') => {
                    Problem { file: file.0.clone(), ..problem }
                }
                _ => problem,
            };
            match level.map_err(named) {
                Ok(level) => return Ok(Some(level)),
                Err(problem) if rank(name) == 0 => return Err(problem),
                Err(problem) => _ = first_problem.get_or_insert(problem),
            }
        }
        first_problem.map_or(Ok(None), Err)
    }

    fn study(&self, level: Level) -> (Reading, Parcel) {
        let (mut cautions, mut notes) = (level.cautions.clone(), Vec::new());
        let open = |path: &str| self.tray.find(path).map(|file| &*file.1);
        let mut artwork = Artwork::of(&level, &open).unwrap_or_else(|why| {
            cautions.push(format!("the artwork is left out, as {why}"));
            Artwork::default()
        });
        for (path, _) in &mut artwork.images {
            *path = self.tray.find(path).map(|file| file.0.clone()).unwrap_or_default();
        }
        if !artwork.missing.is_empty() {
            let names = listed(artwork.missing.iter().map(|path| base_name(path)), 6);
            match artwork.strokes.is_empty() {
                true => notes.push(format!("to see its artwork, add {names}")),
                false => cautions.push(format!("the artwork lacks {names}")),
            }
        }
        let opened = self.tray.opened();
        let kept: Vec<_> = opened.iter().filter(|it| !it.1).map(|it| &it.0.0).collect();
        if !kept.is_empty() {
            notes.push(format!("used the earlier {}; add any that have changed", listed(kept, 6)));
        }
        let sources: NamedFiles = opened.into_iter().map(|it| it.0.clone()).collect();
        let key = |hash: u64| format!("{hash:016x}");
        let of_sources = fingerprint(&sources);
        let reading = Reading {
            doubts: level.doubts(),
            level,
            cautions,
            notes,
            art: (!artwork.strokes.is_empty()).then(|| key(fingerprint(&(&artwork, of_sources)))),
            sources: (!sources.is_empty()).then(|| key(of_sources)),
        };
        (reading, Parcel { artwork, sources })
    }

    /// Each file that could be included, with those that it includes, and whether it is by default.
    fn offers(&self, is_update: bool) -> BTreeMap<String, (Project, bool)> {
        let folder = if is_update { paths::folder(self.open.path()) } else { "" };
        let place = |name: &str| {
            let known = self.open.files().find(|it| is_update && paths::file_name(it.0) == name);
            known.map_or_else(|| format!("{folder}{name}"), |it| it.0.into())
        };
        let given = self.scripts.iter().map(|(name, text)| (place(name), &**text, true));
        // An update uses the kinds of the whole scenario anyway.
        let own =
            self.open.files().filter(|_| !is_update).map(|(path, text)| (path.into(), text, false));
        let offer = |(path, text, is_given): (String, &str, bool)| {
            let Ok(files) = Project::new(&path, text).gather(|path| {
                let given = self.scripts.get(paths::file_name(path)).filter(|_| is_given);
                Ok::<_, Infallible>(given.map(|it| &**it).or(self.open.get(path)).map(Into::into))
            });
            let declared = Declared::of(&files);
            (is_given || declared.has_kinds() && declared.map.is_none())
                .then_some((path, (files, is_given && declared.map.is_none())))
        };
        let mut offers: BTreeMap<_, _> = own.chain(given).filter_map(offer).collect();
        // One that another brings along has its place from that.
        let brought = offers.values().filter(|it| it.1).flat_map(|it| it.0.files().skip(1));
        let brought: BTreeSet<_> = brought
            .map(|it| it.0)
            .filter(|it| !offers.contains_key(*it))
            .map(|it| format!("{folder}{}", paths::file_name(it)))
            .collect();
        offers.retain(|path, _| !brought.contains(path));
        offers
    }

    /// Those of these files that the open scenario has in another version.
    fn clashes<'a>(&self, files: &'a Project) -> Vec<&'a str> {
        let differs = |path, text: &str| {
            self.open.get(path).is_some_and(|own| own.trim().lines().ne(text.trim().lines()))
        };
        files.files().filter(|it| differs(it.0, it.1)).map(|it| it.0).collect()
    }

    fn preview(&mut self) -> Result<Option<(Preview, Option<Parcel>)>, Problem> {
        let mut parcel = None;
        if self.reading.is_none() {
            (self.reading, parcel) = self.read()?.map(|level| self.study(level)).unzip();
        }
        let Some(Reading { level, doubts, cautions, notes, art, sources }) = &self.reading else {
            return Ok(None);
        };
        let link = self.link_for(&level.file)?;
        let mut recipe = Recipe {
            picks: self.picks(level, link.as_ref()).1,
            art: art.clone(),
            sources: sources.clone(),
            ..link.as_ref().map(|link| Recipe::of(&self.open, link)).unwrap_or_default()
        };
        let (mut includes, mut cautions) = (Vec::new(), cautions.clone());
        for (path, (files, is_usual)) in self.offers(link.is_some()) {
            // The designer may have worked on a file in the page since it was first given.
            let clashes = if link.is_some() { self.clashes(&files) } else { Vec::new() };
            let choice = self.decisions.includes.get(&path).copied();
            let is_on = choice.unwrap_or(is_usual && clashes.is_empty());
            if !clashes.is_empty() && (is_on || is_usual) {
                let (names, file) = (listed(clashes, 6), listed([&path], 1));
                cautions.push(match is_on {
                    true => format!("this replaces the scenario's own version of {names}"),
                    false => format!(
                        "the scenario keeps its own version of {names}; tick {file} to replace that"
                    ),
                });
            }
            if is_on {
                recipe.files.extend(files.files().map(|(path, text)| (path.into(), text.into())));
                recipe
                    .includes
                    .extend(Some(path.clone()).filter(|it| !recipe.includes.contains(it)));
            }
            includes.push((path, is_on));
        }
        let name = spell(&level.title, "map").unwrap_or_else(|| "map".into());
        let mut free =
            (0..).map(|count| format!("{name}{}{}", "_".repeat(count), paths::EXTENSION));
        let path =
            free.find(|path| recipe.files.iter().all(|file| file.0 != *path)).unwrap_or_default();
        let project = if link.is_some() { self.open.clone() } else { level.blank_project(&path) };
        let Update { project, import, mut changes, .. } = level.update(&project, &recipe)?;

        if let Some(linked) =
            link.as_ref().and_then(|it| it.level.as_ref()).filter(|&it| Some(&**it) != level.name())
        {
            cautions.push(format!(
                "this is not the level {} that the scenario has",
                listed([linked], 1)
            ));
        }
        let notes = [&*import.notes, notes].concat();
        let summary = if link.is_some() { changes.summary() } else { Vec::new() };
        changes.cells.truncate(SHOWN);
        changes.vacated.truncate(SHOWN);
        let preview = Preview {
            title: level.title.clone(),
            project,
            changes,
            summary,
            is_update: link.is_some(),
            levels: level.siblings.clone(),
            level: level.index,
            missing: level.missing.clone(),
            cautions,
            is_guess: import.legend == level.guess(),
            plot: Plot::of(level, &import, &recipe.picks, doubts)
                .map_err(|why| Problem::new(&level.file, why))?,
            walls: import.walls,
            notes,
            includes,
            art: art.clone(),
            sources: sources.clone(),
        };
        Ok(Some((preview, parcel)))
    }
}
