//! Whole goals to begin from.

use super::offer::Offer;
use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::base::Point;
use glassmind_lang::map::Cell;
use glassmind_lang::syntax::{Node, NodeExt, Syntax};

struct Starter {
    label: &'static str,
    /// What a new actor for it is called, and its icon.
    actor: (&'static str, &'static str),
    name: &'static str,
    /// Its first line says what it does. `$Name`, `$Player`, `$Route` and `$Home` are filled in.
    text: &'static str,
}

const STARTERS: [Starter; 4] = [
    Starter {
        label: "A guard",
        actor: ("guard", "guard"),
        name: "keep_watch",
        text: include_str!("starters/guard.glass"),
    },
    Starter {
        label: "A shopkeeper",
        actor: ("shopkeeper", "merchant"),
        name: "keep_shop",
        text: include_str!("starters/shopkeeper.glass"),
    },
    Starter {
        label: "A prey animal",
        actor: ("prey", "sheep"),
        name: "graze",
        text: include_str!("starters/prey.glass"),
    },
    Starter {
        label: "A companion",
        actor: ("companion", "wolf"),
        name: "keep_company",
        text: include_str!("starters/companion.glass"),
    },
];

impl OpenScenario {
    /// Each brings whichever of an actor, a player and a route the scenario lacks.
    pub fn starters(&self, pursuer: Option<&Node>) -> Vec<Offer> {
        let offer = |starter: &Starter| Offer {
            help: starter.text.lines().next().unwrap_or_default().trim_start_matches("// ").into(),
            ..Offer::edit("Or begin from", starter.label, self.start_from(starter, pursuer))
        };
        STARTERS.iter().map(offer).collect()
    }

    fn start_from(&self, starter: &Starter, pursuer: Option<&Node>) -> Edit {
        let (name, tab, mut edit) = (self.fresh_name(starter.name), self.tab(), Edit::default());
        let mut text = starter.text.trim_end().replace("  ", tab).replace("$Name", &name);
        let home =
            pursuer.and_then(|body| self.start(body)).map_or(self.open_spot(0.2, 0.3), |it| it.at);
        text = text.replace("$Home", &home.to_string());

        let declared = |is_it: &dyn Fn(&Node) -> bool| {
            self.own_declarations().find(is_it).and_then(|it| Some(it.first_child()?.to_string()))
        };
        let player = declared(&|it| it.has("player") && Some(it) != pursuer).unwrap_or_else(|| {
            let name = self.fresh_name("hero");
            let line = format!("player {name} : creature at {}", self.open_spot(0.85, 0.85));
            edit = self.declare(Syntax::Entity, &line);
            name
        });
        text = text.replace("$Player", &player);
        if text.contains("$Route") {
            let route = declared(&|it| self.is_route(it)).unwrap_or_else(|| {
                let name = self.fresh_name("route");
                let corners = [(0.2, 0.3), (0.6, 0.3), (0.6, 0.6), (0.2, 0.6)];
                let stops = corners.map(|(x, y)| self.open_spot(x, y).to_string()).join(", ");
                let line = format!("var {name} = [{stops}]");
                edit = self.declare_in(self.file_of_map(), Syntax::Var, &line).and(edit.clone());
                name
            });
            text = text.replace("$Route", &route);
        }

        let pursuit = format!("pursue {name}() priority 10");
        let (actor, icon) = (self.fresh_name(starter.actor.0), starter.actor.1);
        let body = format!("{tab}icon \"{icon}\"\n{tab}vision 120 range 7\n{tab}{pursuit}");
        let given = match pursuer {
            Some(body) => self.append(body, &pursuit),
            None => self.declare(
                Syntax::Entity,
                &format!("actor {actor} : creature at {home} {{\n{body}\n}}"),
            ),
        };
        let file = pursuer.map_or(self.opened(), |body| self.file(body));
        given.and(edit).and(self.declare_in(file, Syntax::Goal, &text)).opening(&name)
    }

    fn is_route(&self, declaration: &Node) -> bool {
        let stops = declaration.child(Syntax::List).filter(|_| declaration.kind() == Syntax::Var);
        stops.is_some_and(|list| {
            list.children().count() > 1 && list.children().all(|it| it.kind() == Syntax::Point)
        })
    }

    /// Near a place that is given as shares of the map's width and height.
    fn open_spot(&self, across: f64, down: f64) -> Point {
        let grid = self.grid();
        let (width, height) = ((grid.width() - 1) as f64, (grid.height() - 1) as f64);
        let wanted = Cell::of(Point::new(width * across, height * down));
        grid.closest_walkable(wanted).unwrap_or(wanted).centre()
    }
}
