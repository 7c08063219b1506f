//! Torches, and the daylight of the world and its rooms.

use glassmind_lang::base::words::number;
use glassmind_lang::map::Cell;
use glassmind_lang::program::Value;
use glassmind_lang::syntax::{Node, Syntax, lines_of};

use super::nodes::{is_named, name_of};
use super::scenario::OpenScenario;
use super::splice::Edit;

const TORCH: [&str; 3] = ["icon \"fire\"", "colour \"#e8890c\"", "glow 6"];

impl OpenScenario {
    pub fn add_torch(&self, at: Cell) -> Edit {
        let name = self.fresh_name("torch_1");
        let body = String::from_iter(TORCH.map(|line| format!("{}{line}\n", self.tab())));
        let text = format!("thing {name} : furniture at {} {{\n{body}}}", at.centre());
        self.declare(Syntax::Entity, &text).opening(&name)
    }

    /// That of a room, or with none of the world. None if only a run can tell.
    pub fn daylight(&self, room: Option<&Node>) -> Option<f64> {
        let code = self.code();
        let area = room.and_then(|room| code.rooms.iter().find(|it| *it.name == name_of(room)));
        let covers =
            |outer| area.is_some_and(|it| it.area.within(code.rooms[outer].area) == it.area);
        let line = code.daylight.iter().find(|line| line.room.is_none_or(covers));
        match line.map(|line| line.level.constant()) {
            None => Some(1.0),
            Some(Some(&Value::Number(level))) => Some(level),
            Some(_) => None,
        }
    }

    pub(super) fn daylight_line(&self, room: Option<&Node>) -> Option<Node> {
        match room {
            Some(room) => {
                lines_of(room).find(|it| it.kind() == Syntax::Setting && is_named(it, "daylight"))
            }
            None => self.own_declarations().find(|it| it.kind() == Syntax::Daylight),
        }
    }

    pub(super) fn set_daylight(&self, room: Option<&Node>, level: f64) -> Edit {
        let (level, old) = (number(level), self.daylight_line(room).and_then(|it| it.last_child()));
        match (old, room) {
            (Some(old), _) => self.replace(&old, &level),
            (None, Some(room)) => self.append(room, &format!("daylight {level}")),
            (None, None) => {
                self.declare_in(self.file_of_map(), Syntax::Daylight, &format!("daylight {level}"))
            }
        }
    }
}
