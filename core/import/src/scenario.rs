//! Writes a level as the text of a scenario.

use std::collections::BTreeMap;

use crate::art::Artwork;
use crate::changes::Changes;
use crate::clues::Role;
use crate::declared::Declared;
use crate::files::base_name;
use crate::legend::Legend;
use crate::level::Level;
use crate::link::{ADVICE, HEADING, Link, TAG};
use crate::listing::Listing;
use crate::picks::Picks;
use crate::plan::{Name, Plan, PlannedEntity, plan, text};
use crate::problem::{Problem, listed};
use crate::raster::Raster;
use glassmind_lang::base::words::{counted, number, shorten};
use glassmind_lang::base::{Project, limits, paths};
use glassmind_lang::map::{Cell, Grid, Terrain};

/// A body that is longer goes on several lines.
const LONGEST_LINE: usize = 100;

/// All that the user decides about an import.
#[derive(Clone, Default)]
pub struct Recipe {
    pub picks: Picks,
    /// The paths of the files that the level includes, so as to use their kinds.
    pub includes: Vec<String>,
    /// The paths and texts of those, and of any that they include.
    pub files: Vec<(String, String)>,
    /// The keys under which a host keeps the [`Artwork`], and the files that came with the map.
    pub art: Option<String>,
    pub sources: Option<String>,
}

pub struct Import {
    pub text: String,
    pub grid: Grid,
    pub legend: Legend,
    /// What was taken for walls or, if nothing was, which layers there are.
    pub walls: String,
    pub has_walls: bool,
    /// What else was made, moved or left out.
    pub notes: Vec<String>,
    pub(super) plan: Plan,
    pub(super) raster: Raster,
    pub(super) listing: Listing,
}

impl Recipe {
    pub(super) fn add_files(&self, project: &Project) -> Project {
        self.files.iter().fold(project.clone(), |all, (path, text)| all.with(path, text))
    }

    pub(super) fn include_lines(&self, from: &str) -> String {
        self.includes.iter().map(|path| include(from, path)).collect()
    }
}

pub(super) fn include(from: &str, path: &str) -> String {
    format!("include {}\n", text(&paths::relative(from, path)))
}

impl Level {
    /// The level as one file, which runs by itself.
    pub fn import(&self, recipe: &Recipe) -> Result<Import, Problem> {
        // No included file can have this path.
        const PATH: &str = "level";
        let project = recipe.add_files(&Project::new(PATH, &recipe.include_lines(PATH)));
        let mut import =
            self.write(recipe, &Declared::of(&project), &Link::at(PATH), &Listing::default())?;
        if !recipe.includes.is_empty() {
            let mut changes = Changes::default();
            changes.find_mistakes(&project.with_text(&import.text));
            import
                .notes
                .extend(changes.warnings().iter().map(|it| format!("it will not run yet: {it}")));
        }
        Ok(import)
    }

    /// `link` and `old` are of the version that this replaces.
    pub(super) fn write(
        &self,
        recipe: &Recipe,
        declared: &Declared,
        link: &Link,
        old: &Listing,
    ) -> Result<Import, Problem> {
        if let Some(path) = &declared.map {
            return Err(Problem::new(
                path,
                "this file has a `map` of its own, so it cannot go with a level",
            ));
        }
        self.compose(recipe, declared, link, old)
            .map_err(|message| Problem::new(&self.file, message))
    }

    fn compose(
        &self,
        recipe: &Recipe,
        declared: &Declared,
        link: &Link,
        old: &Listing,
    ) -> Result<Import, String> {
        let legend = recipe.picks.legend(self);
        let planned = |kept| {
            let mut raster = Raster::painted(self, &legend)?;
            Ok::<_, String>((plan(self, &legend, declared, &mut raster, kept)?, raster))
        };
        let (mut plan, mut raster) = planned(BTreeMap::new())?;
        if !old.entries.is_empty() {
            // Whatever the map still calls the same keeps the name that it has in the project.
            let names: BTreeMap<_, _> = old.entries.iter().map(|it| (&it.tag, &it.name)).collect();
            let same = plan.names().filter(|name| link.marks.contains(&name.mark));
            let kept = same.filter_map(|it| Some((it.tag.clone(), (*names.get(&it.tag)?).clone())));
            (plan, raster) = planned(kept.collect())?;
        }
        let terrain = raster.cells.iter().map(|ink| ink.map_or(Terrain::Floor, |ink| ink.1));
        let grid = Grid::new(raster.area.width(), terrain.collect());
        let too_long =
            || format!("this would make a scenario of more than {} MB", limits::FILE_BYTES >> 20);
        let body = self.declarations(&recipe.include_lines(&link.path), &grid, &plan);
        let listing = Listing::of(
            Some(&body).filter(|it| it.len() <= limits::FILE_BYTES).ok_or_else(too_long)?,
        );

        let size = Artwork::cells(self, raster.cell);
        let mut next = Link::at(&link.path);
        (next.map, next.level) = (base_name(&self.file).into(), self.name().map(Into::into));
        next.picks = recipe.picks.clone();
        next.art = recipe
            .art
            .as_ref()
            .map(|key| format!("{key} {} {}", number(size.x), number(size.y)))
            .or(link.art.clone());
        next.sources = recipe.sources.clone().or(link.sources.clone());
        next.marks = listing.marks().chain(plan.names().map(|name| name.mark)).collect();
        let text = Some(body + "\n" + &next.write())
            .filter(|it| it.len() <= limits::FILE_BYTES)
            .ok_or_else(too_long)?;

        let has_walls = legend.values().any(|&terrain| terrain == Terrain::Wall);
        let count = |terrain| raster.cells.iter().flatten().filter(|ink| ink.1 == terrain).count();
        let from =
            |terrain| self.describe(legend.iter().filter(|it| *it.1 == terrain).map(|it| *it.0));
        let size = format!("{} by {} cells", grid.width(), grid.height());
        let walls = match has_walls {
            true => format!(
                "{} in {size}, from {}",
                counted(count(Terrain::Wall), "wall"),
                from(Terrain::Wall)
            ),
            false => {
                format!("nothing marks walls in these {size}; the layers are {}", self.layer_list())
            }
        };
        let others =
            [(Terrain::Block, "low blocks"), (Terrain::Bush, "bushes"), (Terrain::Water, "water")];
        let others =
            others.into_iter().filter(|it| legend.values().any(|&terrain| terrain == it.0));
        let others = others.map(|(it, noun)| {
            format!("{} of {noun}, from {}", counted(count(it), "cell"), from(it))
        });
        let strays = Some(recipe.picks.strays(self)).filter(|strays| !strays.is_empty());
        let strays =
            strays.map(|it| format!("picked before, and not in this map: {}", listed(it, 6)));
        let stale = link.art.as_ref().filter(|_| recipe.art.is_none());
        let stale = stale.map(|_| "the artwork is still that of the earlier version".into());
        let notes = others
            .chain(strays)
            .chain(tally(&plan))
            .chain(plan.notes.iter().cloned())
            .chain(stale)
            .collect();
        Ok(Import { text, grid, legend, walls, has_walls, notes, plan, raster, listing })
    }

    pub(super) fn title_line(&self) -> String {
        format!("title {}\n", text(&one_line(&self.title)))
    }

    fn declarations(&self, includes: &str, grid: &Grid, plan: &Plan) -> String {
        let rows: String = grid.rows().map(|row| row + "\n").collect();
        let rooms = plan.rooms.iter().map(|(name, area)| {
            tagged("room", name, &format!("from {} to {}", point(area.min), point(area.max)))
        });
        let routes = plan.routes.iter().map(|(name, stops)| {
            let stops: Vec<_> = stops.iter().copied().map(point).collect();
            tagged("var", name, &format!("= [{}]", stops.join(", ")))
        });
        let mut paragraphs: Vec<String> = vec![
            format!(
                "{HEADING}{}.\n{ADVICE}\n{}{includes}",
                one_line(base_name(&self.file)),
                self.title_line()
            ),
            format!("map \"\"\"\n{rows}\"\"\"\n"),
            rooms.collect(),
            routes.collect(),
            plan.kinds
                .iter()
                .map(|(name, parent)| tagged("kind", name, &format!(": {parent}")))
                .collect(),
            plan.entities.iter().map(entity).collect(),
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n")
    }
}

fn tagged(word: &str, Name { text, tag, .. }: &Name, rest: &str) -> String {
    format!("{word} {text} {rest} {TAG}{tag}\n")
}

fn entity(PlannedEntity { name, kind, role, at, facing, lines }: &PlannedEntity) -> String {
    let word = match role {
        Role::Player => "player",
        Role::Creature => "actor",
        Role::Item | Role::Door | Role::Furniture => "thing",
    };
    let facing = facing.as_ref().map(|it| format!(" facing {it}")).unwrap_or_default();
    let head = format!(": {kind} at {}{facing}", point(*at));
    tagged(word, name, &(head.clone() + &braced(lines, word.len() + name.text.len() + head.len())))
}

/// A body, for after so many letters of its line.
pub(super) fn braced(lines: &[String], column: usize) -> String {
    let flat = lines.join("; ");
    match lines {
        [] => String::new(),
        _ if column + flat.len() < LONGEST_LINE && !flat.contains('\n') => format!(" {{ {flat} }}"),
        _ => format!(" {{\n  {}\n}}", lines.join("\n  ")),
    }
}

fn point(cell: Cell) -> String {
    format!("({}, {})", cell.x, cell.y)
}

fn one_line(name: &str) -> String {
    let is_break = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    shorten(name, limits::NAME_LENGTH).replace(is_break, " ")
}

fn tally(plan: &Plan) -> Option<String> {
    let count = |roles: &[Role]| plan.entities.iter().filter(|it| roles.contains(&it.role)).count();
    let counts = [
        (plan.rooms.len(), "room"),
        (plan.routes.len(), "route"),
        (count(&[Role::Player, Role::Creature]), "actor"),
        (plan.doors, "door"),
        (count(&[Role::Item, Role::Furniture]), "thing"),
    ];
    let made: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|&(n, noun)| counted(n, noun)).collect();
    (!made.is_empty()).then(|| format!("made {}", made.join(", ")))
}
