//! Putting doors in walls, and locking them.

use glassmind_lang::map::{Cell, Terrain};
use glassmind_lang::program::{Kind, Root};
use glassmind_lang::syntax::{Node, Syntax};

use super::declarations::Section;
use super::nodes::{is_named, name_of};
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::suggestion::{Group, Suggestion};

/// What menus offer for a door: a variable, a value and what that does.
const LINES: [(&str, &str, &str); 4] = [
    ("needs", "item", "Only one who carries this item, or one of this kind, can open it."),
    ("is_open", "true", "It starts open."),
    ("closes_after", "10s", "It closes once it has stood open and empty for this long."),
    ("closes_after", "none", "It stays open until someone closes it."),
];

impl OpenScenario {
    /// Whether the name `door` still means a door that opens and locks.
    pub fn has_doors(&self) -> bool {
        let is_other = |kind: &Kind| kind.name.eq_ignore_ascii_case("door") && !kind.is_door;
        self.kinds().iter().any(|(name, _)| name.eq_ignore_ascii_case("door"))
            && !self.code().kinds.iter().any(is_other)
    }

    /// Solid ground makes way for it.
    pub fn add_door(&self, at: Cell) -> Result<Edit, &'static str> {
        if !self.has_doors() {
            return Err("This scenario calls something else `door`. Rename that first.");
        } else if self.code().named.iter().any(|it| it.at.map(Cell::of) == Some(at)) {
            return Err("Something starts there already.");
        }
        let gap = (!self.grid().is_walkable(at)).then(|| self.paint([at], Terrain::Floor));
        Ok(self.add_entity("door", false, at).and(gap.unwrap_or_default()))
    }

    pub fn can_lock(&self, body: &Node) -> bool {
        self.lacks(body, "needs")
    }

    /// Whether it is a door of the library's sort that has no line for one of its variables.
    fn lacks(&self, body: &Node, variable: &str) -> bool {
        let sets_it = |line: Node| {
            matches!(line.kind(), Syntax::Setting | Syntax::Var) && is_named(&line, variable)
        };
        self.kind(body).is_some_and(|kind| kind.is_door) && !self.body_lines(body).any(sets_it)
    }

    pub(super) fn door_lines(&self, body: &Node) -> impl Iterator<Item = Suggestion> {
        let lines = LINES.into_iter().filter(|line| self.lacks(body, line.0));
        lines.map(|(name, value, help)| {
            Suggestion::new(Group::Common, format!("{name} {value}"), help)
        })
    }

    /// Makes a key for a door. It lies at a cell, or is carried by whoever starts there.
    pub fn lock(&self, door: &Node, at: Cell) -> Edit {
        let name = self.fresh_name("key_1");
        let mut entities =
            self.declarations().into_iter().filter(|it| it.section == Section::Entities);
        let carrier = entities.find(|it| {
            self.root_of_body(&it.node) == Some(Root::Creature)
                && self.start(&it.node).is_some_and(|start| Cell::of(start.at) == at)
        });
        let (place, carrying) = match carrier {
            Some(carrier) => {
                (String::new(), self.append(&carrier.node, &format!("carries {name}")))
            }
            None => (format!(" at {}", at.centre()), Edit::default()),
        };
        let key = format!("thing {name} : item{place} {{ icon \"key\" }}");
        let lock = self.append(door, &format!("needs {name}"));
        lock.and(carrying).and(self.declare(Syntax::Entity, &key)).opening(&name_of(door))
    }
}
