//! Writes a level as the text of a scenario.

use super::clues::Role;
use super::plan::{Plan, PlannedEntity, plan};
use super::raster::Raster;
use super::{Level, Problem, Walls, base_name};
use glassmind_lang::base::limits;
use glassmind_lang::base::words::{counted, shorten};
use glassmind_lang::map::{Cell, Grid, Terrain};
use glassmind_lang::syntax::quoted;

pub struct Import {
    pub text: String,
    pub grid: Grid,
    /// What was taken for walls or, if nothing was, which layers there are.
    pub walls: String,
    /// What else was made, moved or left out.
    pub notes: Vec<String>,
    pub(super) plan: Plan,
    pub(super) raster: Raster,
}

impl Level {
    pub fn convert(&self, walls: &Walls) -> Result<Import, Problem> {
        self.import(walls).map_err(|message| Problem::new(&self.file, message))
    }

    fn import(&self, walls: &Walls) -> Result<Import, String> {
        let mut raster = Raster::new(self, walls)?;
        raster.paint_walls(self, walls)?;
        let terrain =
            raster.cells.iter().map(|wall| wall.map_or(Terrain::Floor, |_| Terrain::Wall));
        let grid = Grid::new(raster.area.width(), terrain.collect());
        let plan = plan(self, walls, &raster)?;
        let text = self.write(&grid, &plan);
        if text.len() > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(format!("this would make a scenario of more than {most} MB"));
        }
        let size = format!("{} by {} cells", grid.width(), grid.height());
        let walls = if walls.is_empty() {
            format!("nothing marks walls in these {size}; the layers are {}", self.layer_list())
        } else {
            let count = counted(raster.cells.iter().flatten().count(), "wall");
            format!("{count} in {size}, from {}", self.describe(walls))
        };
        let notes = tally(&plan).into_iter().chain(plan.notes.iter().cloned()).collect();
        Ok(Import { text, grid, walls, notes, plan, raster })
    }

    fn write(&self, grid: &Grid, plan: &Plan) -> String {
        let (file, title) = (one_line(base_name(&self.file)), quoted(&one_line(&self.title)));
        let rows: String = grid.rows().map(|row| row + "\n").collect();
        let room = |(name, area): &(String, glassmind_lang::map::Area)| {
            format!("room {name} from {} to {}\n", point(area.min), point(area.max))
        };
        let route = |(name, stops): &(String, Vec<Cell>)| {
            let stops: Vec<_> = stops.iter().copied().map(point).collect();
            format!("var {name} = [{}]\n", stops.join(", "))
        };
        let kind = |(name, role): &(String, Role)| format!("kind {name} : {}\n", role.root());
        let mut paragraphs: Vec<String> = vec![
            format!("// Imported from {file}.\ntitle {title}\n"),
            format!("map \"\"\"\n{rows}\"\"\"\n"),
            plan.rooms.iter().map(room).collect(),
            plan.routes.iter().map(route).collect(),
            plan.kinds.iter().map(kind).collect(),
            plan.entities.iter().map(entity).collect(),
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n")
    }
}

fn entity(PlannedEntity { name, kind, role, at, route }: &PlannedEntity) -> String {
    let word = match role {
        Role::Player => "player",
        Role::Creature => "actor",
        Role::Item | Role::Furniture => "thing",
    };
    let body = route.as_ref().map(|route| format!(" {{ pursue follow_path({route}) }}"));
    format!("{word} {name} : {kind} at {}{}\n", point(*at), body.unwrap_or_default())
}

fn point(cell: Cell) -> String {
    format!("({}, {})", cell.x, cell.y)
}

fn one_line(name: &str) -> String {
    shorten(name, limits::NAME_LENGTH).replace(char::is_control, " ")
}

fn tally(plan: &Plan) -> Option<String> {
    let actors = plan.entities.iter().filter(|entity| entity.role <= Role::Creature).count();
    let counts = [
        (plan.rooms.len(), "room"),
        (plan.routes.len(), "route"),
        (actors, "actor"),
        (plan.entities.len() - actors, "thing"),
    ];
    let made: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|&(n, noun)| counted(n, noun)).collect();
    (!made.is_empty()).then(|| format!("made {}", made.join(", ")))
}
