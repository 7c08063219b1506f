//! The scenario's declarations: listing, adding, duplicating and deleting them.

use super::nodes::{bytes, is_named, name_of};
use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::base::{Point, Sorting};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Root;
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax};

/// What a new goal's only state is called, until it is given a step.
pub const FIRST_STATE: &str = "starting";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Entities,
    Rooms,
    Routes,
    Kinds,
    Factions,
    Effects,
    Statuses,
    Variables,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub section: Section,
    /// A crowd has none of its own, and is called by its kind and its rank.
    pub name: String,
    pub node: Node,
}

impl Section {
    pub const ALL: [Self; 8] = {
        use Section::*;
        [Entities, Rooms, Routes, Kinds, Factions, Effects, Statuses, Variables]
    };

    pub fn title(self) -> &'static str {
        [
            "Actors and things",
            "Rooms",
            "Routes",
            "Kinds",
            "Factions",
            "Effects",
            "Statuses",
            "Variables",
        ][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["entity", "room", "route", "kind", "faction", "effect", "status", "variable"]
            [self as usize]
    }

    /// Whether a new one is drawn on the map, and not just named.
    pub fn is_drawn(self) -> bool {
        self <= Self::Routes
    }

    pub(super) fn usual_name(self) -> &'static str {
        ["npc", "area", "route", "soldier", "clan", "power", "alert", "score"][self as usize]
    }

    fn of(node: &Node) -> Option<Self> {
        let is_route = |list: Node| list.children().all(|stop| stop.kind() == Syntax::Point);
        Some(match node.kind() {
            Syntax::Entity | Syntax::Crowd => Self::Entities,
            Syntax::Room => Self::Rooms,
            Syntax::Var if node.child(Syntax::List).is_some_and(is_route) => Self::Routes,
            Syntax::Kind => Self::Kinds,
            Syntax::Faction => Self::Factions,
            Syntax::Effect => Self::Effects,
            Syntax::Status => Self::Statuses,
            Syntax::Var | Syntax::Stat => Self::Variables,
            _ => return None,
        })
    }
}

impl OpenScenario {
    pub fn declarations(&self) -> Vec<Declaration> {
        let mut crowds = 0;
        let declaration = |node: Node| {
            let mut name = name_of(&node);
            if node.kind() == Syntax::Crowd {
                crowds += 1;
                name = format!("crowd {crowds} of {}", kind_of(&node)?);
            }
            Some(Declaration { section: Section::of(&node)?, name, node })
        };
        let mut all: Vec<_> = self.own_declarations().filter_map(declaration).collect();
        all.order_by_key(|it| it.section);
        all
    }

    pub fn declaration(&self, name: &str) -> Option<Declaration> {
        self.declarations().into_iter().find(|it| it.name == name)
    }

    /// The kinds that can be placed, with the scenario's own first.
    pub fn kinds(&self) -> Vec<(String, Root)> {
        let names = self.all(Role::KIND).map(|kind| kind.name.to_string());
        names.filter_map(|name| self.root_of(&name).map(|root| (name, root))).collect()
    }

    /// None unless it is a kind, an entity or a crowd.
    pub(super) fn root_of_body(&self, body: &Node) -> Option<Root> {
        self.root_of(&kind_of(body)?.to_string())
    }

    pub(super) fn add_declaration(&self, section: Section, name: &str) -> Edit {
        let (sort, text) = match section {
            Section::Kinds => (Syntax::Kind, format!("kind {name} : creature")),
            Section::Factions => (Syntax::Faction, format!("faction {name}")),
            Section::Effects => (Syntax::Effect, format!("effect {name}: gain damage + 1")),
            Section::Statuses => (Syntax::Status, format!("status {name}")),
            _ => (Syntax::Var, format!("var {name} = 0")),
        };
        self.declare(sort, &text).opening(name)
    }

    pub(super) fn add_goal(&self, name: &str, pursuer: Option<&Node>) -> Edit {
        let goal = format!("goal {name} {{\n{}state {} {{ }}\n}}", self.tab(), FIRST_STATE);
        let pursuit =
            pursuer.map(|body| self.append(body, &format!("pursue {name}() priority 10")));
        // Beside its pursuer, whose file then still works in another scenario.
        let file = pursuer.map_or(self.opened(), |body| self.file(body));
        pursuit.unwrap_or_default().and(self.declare_in(file, Syntax::Goal, &goal)).opening(name)
    }

    pub fn add_entity(&self, kind: &str, is_player: bool, at: Cell) -> Edit {
        let (word, name, body) = match self.root_of(kind) {
            _ if is_player => ("player", "hero".into(), ""),
            // The default cone is longer than most maps are wide.
            Some(Root::Creature) if kind == "creature" => {
                ("actor", "npc".into(), "vision 100 range 7")
            }
            Some(Root::Creature) => ("actor", format!("{kind}_1"), ""),
            _ => ("thing", format!("{kind}_1"), ""),
        };
        let name = self.fresh_name(&name);
        let body =
            if body.is_empty() { String::new() } else { format!(" {{\n{}{body}\n}}", self.tab()) };
        self.declare(Syntax::Entity, &format!("{word} {name} : {kind} at {}{body}", at.centre()))
            .opening(&name)
    }

    pub fn add_room(&self, area: Area) -> Edit {
        let (name, area) = (self.fresh_name("area"), area.within(self.code().grid.area()));
        let text = format!("room {name} from {} to {}", area.min.centre(), area.max.centre());
        self.declare(Syntax::Room, &text).opening(&name)
    }

    pub fn add_route(&self, start: Point) -> Edit {
        let name = self.fresh_name("route");
        let text = format!("var {name} = [{start}]");
        self.declare_in(self.file_of_map(), Syntax::Var, &text).opening(&name)
    }

    /// A copy under a new name. An entity's stands in a free cell beside it.
    pub fn duplicate(&self, node: &Node) -> Edit {
        let (mut text, start) = (node.to_string(), bytes(node).start);
        let within = |part: &Node| bytes(part).start - start..bytes(part).end - start;
        if let Some((at, from)) = node.after("at").zip(self.start(node)) {
            let taken = self.blueprint().starts;
            let is_free = |cell: &Cell| {
                self.code().grid.is_walkable(*cell)
                    && taken.iter().all(|it| Cell::of(it.at) != *cell)
            };
            let beside =
                [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Cell::of(from.at).step(x, y));
            if let Some(free) = beside.into_iter().find(is_free) {
                text.replace_range(within(&at), &free.centre().to_string());
            }
        }
        let names: Vec<_> = match node.kind() {
            Syntax::Crowd => Vec::new(),
            Syntax::Status => node.children_of(Syntax::Name).collect(),
            _ => node.first_child().into_iter().collect(),
        };
        let mut opens = None;
        for name in names.iter().rev() {
            let fresh = self.fresh_name(&name.to_string());
            text.replace_range(within(name), &fresh);
            opens = Some(fresh);
        }
        let mut edit = self.insert_after(node, &text);
        edit.opens = opens;
        edit
    }

    /// A goal's `pursue` lines go with it, as does each `extend` of a body. Any other use of a name
    /// keeps it from being deleted.
    pub fn delete(&self, line: &Node) -> Edit {
        match line.kind() {
            Syntax::State => self.remove_state(line),
            Syntax::Goal if !self.library().children().any(|it| is_named(&it, &name_of(line))) => {
                let pursuits = self.pursuits(&name_of(line)).into_iter();
                let outside = pursuits.filter(|it| it.ancestors().all(|outer| outer != *line));
                let itself = self.unmark(line).and(self.remove(line));
                outside.fold(itself, |edit, pursuit| edit.and(self.remove(&pursuit)))
            }
            Syntax::Kind | Syntax::Entity => (self.checked.extensions(line))
                .fold(self.remove(line), |edit, (_, extension)| edit.and(self.remove(extension))),
            _ => self.remove(line),
        }
    }
}

/// The name of the kind that a body extends.
pub fn kind_of(body: &Node) -> Option<Node> {
    match body.kind() {
        Syntax::Crowd => body.children().nth(1),
        Syntax::Kind | Syntax::Entity => body.after(":"),
        _ => None,
    }
}
