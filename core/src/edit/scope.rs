//! The names that can be used at a place, and what each stands for.

use super::want::Want;
use super::{Sheet, bytes, enclosing, name_of};
use crate::base::words::fold;
use crate::program::{Root, Stat};
use crate::syntax::{Node, NodeExt, Syntax};

pub struct Meaning {
    pub name: String,
    pub want: Want,
    pub group: &'static str,
}

const WORDS: [(&[&str], Want); 3] = [
    (&["east", "north", "west", "south"], Want::Heading),
    (&["true", "false"], Want::Condition),
    (&["empty", "passable", "solid"], Want::Content),
];

pub fn is_named(node: &Node, name: &str) -> bool {
    node.kind() != Syntax::Crowd
        && node.child(Syntax::Name).is_some_and(|it| it.key() == fold(name))
}

/// Whether code runs at a place, so that it may read the world. Elsewhere a value must be plain.
pub fn is_live(at: &Node) -> bool {
    use Syntax::*;
    enclosing(at, &[Goal, On, Every, Pursue, Impression, Blocks, Command]).is_some()
        && enclosing(at, &[Param]).is_none()
}

/// The type of a value that is written out in full.
fn literal_type(value: &Node) -> Want {
    match (value.kind(), &*value.key()) {
        (Syntax::Number, digits) if digits.ends_with(char::is_alphabetic) => Want::Duration,
        (Syntax::Number | Syntax::Unary, _) => Want::Number,
        (Syntax::Text, _) => Want::Text,
        (Syntax::List, _) => Want::List,
        (Syntax::Point, _) => Want::Point,
        (_, "true" | "false") => Want::Condition,
        _ => Want::Any,
    }
}

impl Sheet {
    /// A declaration of the scenario, or else of the library.
    pub(super) fn find(&self, sort: Syntax, name: &str) -> Option<Node> {
        self.all(sort).into_iter().find(|node| is_named(node, name))
    }

    /// The scenario's declarations of a sort, then those of the library that it does not hide.
    pub(super) fn all(&self, sort: Syntax) -> Vec<Node> {
        let mut all: Vec<_> = self.root.children_of(sort).collect();
        let is_hidden = |node: &Node| all.iter().any(|own| is_named(own, &name_of(node)));
        let library: Vec<_> = self.library.children_of(sort).filter(|it| !is_hidden(it)).collect();
        all.extend(library);
        all
    }

    pub(super) fn is_own(&self, node: &Node) -> bool {
        node.ancestors().last().as_ref() == Some(&self.root)
    }

    pub(super) fn root_of(&self, kind: &str) -> Option<Root> {
        let kind = fold(kind);
        self.code().kinds.iter().find(|it| fold(&it.name) == kind).map(|it| it.root)
    }

    /// A name like `wanted` that the scenario and the library do not use.
    pub(super) fn fresh_name(&self, wanted: &str) -> String {
        let names = self.root.descendants().filter(|node| node.kind() == Syntax::Name);
        let library = self.library.children().filter_map(|node| node.first_child());
        let taken: Vec<_> = names.chain(library).map(|name| name.key()).collect();
        let stem = match wanted.rsplit_once('_') {
            Some((stem, number)) if number.parse::<u32>().is_ok() && !stem.is_empty() => stem,
            _ => wanted,
        };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
        candidates.find(|name| !taken.contains(&fold(name))).unwrap_or_default()
    }

    /// The nearest first. If `at` is a block, they are those in view at its end.
    pub(super) fn meanings(&self, at: &Node, is_live: bool) -> Vec<Meaning> {
        let mut all = if is_live { self.locals(at) } else { Vec::new() };
        let mut add = |name: String, want, group| all.push(Meaning { name, want, group });
        let (players, others): (Vec<_>, Vec<_>) =
            self.root.children_of(Syntax::Entity).partition(|it| it.has("player"));
        for entity in players.iter().chain(&others) {
            add(name_of(entity), Want::Entity, "Actors and things");
        }
        if is_live {
            add("self".into(), Want::Entity, "Actors and things");
            for var in self.root.children_of(Syntax::Var) {
                let want = var.last_child().map_or(Want::Any, |value| literal_type(&value));
                add(name_of(&var), want, if want == Want::List { "Routes" } else { "Variables" });
            }
        }
        for status in self.root.children_of(Syntax::Status) {
            for name in status.children_of(Syntax::Name) {
                add(name.to_string(), Want::Status, "Statuses");
            }
        }
        for (sort, want, group) in [
            (Syntax::Room, Want::Room, "Rooms"),
            (Syntax::Kind, Want::Kind, "Kinds"),
            (Syntax::Faction, Want::Faction, "Factions"),
            (Syntax::Effect, Want::Effect, "Effects"),
            (Syntax::Goal, Want::Goal, "Goals"),
        ] {
            self.all(sort).iter().for_each(|node| add(name_of(node), want, group));
        }
        for (words, want) in WORDS {
            words.iter().for_each(|&word| add(word.into(), want, "Plain values"));
        }
        all
    }

    pub(super) fn locals(&self, at: &Node) -> Vec<Meaning> {
        let here = if at.kind() == Syntax::Block { bytes(at).end } else { bytes(at).start };
        let mut locals = Vec::new();
        let mut add = |name, want| locals.push(Meaning { name, want, group: "Variables" });
        for outer in at.ancestors() {
            let is_inside = outer.child(Syntax::Block).is_some_and(|it| bytes(&it).start <= here);
            match outer.kind() {
                Syntax::Block => {
                    for line in outer.children_of(Syntax::Let).filter(|it| bytes(it).end <= here) {
                        let value = line.last_child().filter(|value| value.kind() != Syntax::Name);
                        let plain = line.last_child().map_or(Want::Any, |it| literal_type(&it));
                        let is_call = |value: &Node| value.kind() == Syntax::Call;
                        add(
                            name_of(&line),
                            value.filter(is_call).map_or(plain, |it| self.type_of(&it)),
                        );
                    }
                }
                Syntax::For if is_inside => add(name_of(&outer), Want::Any),
                Syntax::Impression | Syntax::Blocks => add("other".into(), Want::Entity),
                _ if is_inside => {
                    for parameter in self.declared_parameters(&outer) {
                        let is_someone = matches!(&*parameter.name, "x" | "by" | "from");
                        let is_event = outer.kind() == Syntax::On && is_someone;
                        add(parameter.name, if is_event { Want::Entity } else { parameter.want });
                    }
                }
                _ => {}
            }
        }
        locals
    }

    pub(super) fn type_of_name(&self, name: &Node) -> Want {
        let found = self.meanings(name, true).into_iter().find(|it| fold(&it.name) == name.key());
        found.map_or(Want::Any, |meaning| meaning.want)
    }

    /// What can follow `x.`, with the scenario's own variables first.
    pub(super) fn fields(&self) -> Vec<(String, Want)> {
        let in_bodies = self.root.children().filter(|outer| outer.kind() != Syntax::Var);
        let mut fields: Vec<(String, Want)> = Vec::new();
        for var in in_bodies.flat_map(|outer| outer.descendants()) {
            let is_new = fields.iter().all(|field| !is_named(&var, &field.0));
            if matches!(var.kind(), Syntax::Var | Syntax::Stat) && is_new {
                fields.push((
                    name_of(&var),
                    var.last_child().map_or(Want::Any, |it| literal_type(&it)),
                ));
            }
        }
        fields.extend(Stat::ALL.map(|stat| (stat.name().into(), Want::Number)));
        fields
    }

    pub(super) fn field_type(&self, name: &str) -> Want {
        match name {
            "x" | "y" => Want::Number,
            "position" => Want::Point,
            "heading" => Want::Heading,
            "alive" => Want::Condition,
            _ => self.fields().iter().find(|it| fold(&it.0) == name).map_or(Want::Any, |it| it.1),
        }
    }
}
