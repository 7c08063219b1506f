//! A declaration as a form.

use super::declarations::Declaration;
use super::dial::Dial;
use super::nodes::{is_literal, is_named, name_of};
use super::offer::Offer;
use super::phrase;
use super::phrase::{Piece, Row};
use super::scenario::OpenScenario;
use super::splice::Edit;
use crate::comments::comment_above;
use glassmind_lang::base::words::fold;
use glassmind_lang::program::{Attribute, Kind, Looks, Root, Stat, Value};
use glassmind_lang::syntax::{Node, NodeExt, Role, Syntax, lines_of, quoted};
use glassmind_lang::wording::english::English;

const GAUGES: [(Stat, &str); 9] = [
    (Stat::Hp, "Health"),
    (Stat::Damage, "Damage"),
    (Stat::Speed, "Speed"),
    (Stat::Turn, "Turning"),
    (Stat::VisionWidth, "Cone width"),
    (Stat::VisionRange, "Cone range"),
    (Stat::Hearing, "Hearing"),
    (Stat::Ap, "Action points"),
    (Stat::Glow, "Glow"),
];

/// What a `vision` line without `by` makes a cone's height.
const UNLIMITED_HEIGHT: f64 = 180.0;

#[derive(Debug)]
pub struct Form {
    /// Its first word, such as `actor`.
    pub sort: String,
    pub comment: String,
    pub heading: Vec<Piece>,
    /// An effect in plain words.
    pub meaning: String,
    /// None for what is not drawn as a body.
    pub looks: Option<Looks>,
    pub gauges: Vec<Gauge>,
    /// The lines of its body that the looks and gauges do not show. None if it cannot have any.
    pub rows: Option<Vec<Row>>,
}

#[derive(Debug)]
pub struct Gauge {
    pub label: &'static str,
    pub help: &'static str,
    pub dial: Dial,
    pub is_inherited: bool,
}

impl OpenScenario {
    pub fn form(&self, declaration: &Declaration) -> Form {
        let body = &declaration.node;
        let is_creature = self.root_of_body(body) == Some(Root::Creature);
        let is_plain = |stat| {
            let own = self.own_stat(body, stat);
            own.map_or(self.stat(body, stat).is_some(), |value| is_literal(&value))
        };
        let is_wanted = |stat| match stat {
            Stat::Glow => self.own_stat(body, stat).is_some() || self.stat(body, stat) > Some(0.0),
            _ => is_creature,
        };
        let gauged: Vec<_> =
            GAUGES.into_iter().filter(|it| is_wanted(it.0) && is_plain(it.0)).collect();
        let daylight = self.daylight_gauge(body);
        let is_shown = |line: &Node| match line.kind() {
            // A colour that is worked out is a row like any other.
            Syntax::Look => line.first_child().is_some_and(|it| {
                self.checked.role(&it) == Role::Label
                    || (it.kind() == Syntax::Text && it.first_child().is_none())
            }),
            Syntax::Vision => {
                is_creature && !line.has("by") && line.children().all(|it| is_literal(&it))
            }
            Syntax::Setting if daylight.is_some() && is_named(line, "daylight") => true,
            Syntax::Setting => gauged.iter().any(|it| is_named(line, it.0.name())),
            _ => false,
        };
        let gauge = |&(stat, label): &(Stat, &'static str)| Gauge {
            label,
            help: stat.doc(),
            dial: Dial::Stat(body.clone(), stat),
            is_inherited: self.own_stat(body, stat).is_none(),
        };
        let effect = self
            .code()
            .effects
            .iter()
            .find(|it| body.kind() == Syntax::Effect && is_named(body, &it.name));
        let has_body = !matches!(body.kind(), Syntax::Var | Syntax::Stat | Syntax::Effect);
        Form {
            sort: body.operator(),
            comment: comment_above(body),
            heading: phrase::heading(&self.checked, body),
            meaning: effect.map(|it| English(self.code()).effect(&it.rule)).unwrap_or_default(),
            looks: self.kind(body).map(|kind| kind.looks.clone()),
            rows: has_body.then(|| {
                phrase::rows(&self.checked, self.body_lines(body).filter(|it| !is_shown(it)))
            }),
            gauges: gauged.iter().map(gauge).chain(daylight).collect(),
        }
    }

    fn daylight_gauge(&self, room: &Node) -> Option<Gauge> {
        (room.kind() == Syntax::Room && self.daylight(Some(room)).is_some()).then(|| Gauge {
            label: "Daylight",
            help: "Its light where nothing glows, from 0 to 1.",
            dial: Dial::Daylight(Some(room.clone())),
            is_inherited: self.daylight_line(Some(room)).is_none(),
        })
    }

    pub(super) fn kind(&self, body: &Node) -> Option<&Kind> {
        let kinds = &self.code().kinds;
        let key = match body.kind() {
            Syntax::Kind => format!("kind {}", fold(&name_of(body))),
            Syntax::Entity => format!("entity {}", fold(&name_of(body))),
            Syntax::Crowd => {
                let mut crowds = self.own_declarations().filter(|it| it.kind() == Syntax::Crowd);
                let earlier = crowds.position(|crowd| crowd == *body)?;
                return kinds.iter().filter(|kind| kind.key.starts_with("crowd ")).nth(earlier);
            }
            _ => return None,
        };
        kinds.iter().find(|kind| *kind.key == key)
    }

    /// What a body starts with, by its own line or an inherited one. None if only a run can tell.
    pub(super) fn stat(&self, body: &Node, stat: Stat) -> Option<f64> {
        starting_stat(self.kind(body)?, stat)
    }

    fn inherited_stat(&self, body: &Node, stat: Stat) -> Option<f64> {
        let own = self.kind(body)?;
        let mut lineage = own.lineage.iter().rev().map(|&id| &self.code().kinds[id]);
        starting_stat(lineage.find(|kind| kind.key != own.key)?, stat)
    }

    /// The value in the body's own line for a stat.
    pub(super) fn own_stat(&self, body: &Node, stat: Stat) -> Option<Node> {
        self.body_lines(body).filter_map(|line| value_in(&line, stat)).last()
    }

    /// It never writes a new `vision` line, which would set the rest of the cone too.
    pub(super) fn set_stat(&self, body: &Node, stat: Stat, value: &str) -> Edit {
        let vision = self.body_lines(body).filter(|line| line.kind() == Syntax::Vision).last();
        match (self.own_stat(body, stat), stat, vision) {
            (Some(old), ..) => self.replace(&old, value),
            (None, Stat::VisionRange, Some(line)) => {
                self.add_clause(&line, &format!("range {value}"))
            }
            _ => self.prepend(body, &format!("{} {value}", stat.name())),
        }
    }

    /// Takes a stat out of each of a body's lines that sets it, and keeps the others as they are.
    fn inherit_stat(&self, body: &Node, stat: Stat) -> Edit {
        let setters = self.body_lines(body).filter(|line| value_in(line, stat).is_some());
        let removals = setters.filter_map(|line| match (line.kind(), stat) {
            (Syntax::Vision, Stat::VisionRange) => self.remove_clause(&line, "range", true),
            (Syntax::Vision, _) => Some(self.drop_cone_width(body, &line)),
            _ => Some(self.remove(&line)),
        });
        removals.fold(Edit::default(), Edit::and)
    }

    /// A `vision` line must have a width, so its other parts become lines of their own.
    fn drop_cone_width(&self, body: &Node, vision: &Node) -> Edit {
        let written = |stat| value_in(vision, stat).map(|value| value.to_string());
        let setting = |stat: Stat, value: String| format!("{} {value}", stat.name());
        let is_limited = self.inherited_stat(body, Stat::VisionHeight) != Some(UNLIMITED_HEIGHT);
        let height =
            written(Stat::VisionHeight).or(is_limited.then(|| UNLIMITED_HEIGHT.to_string()));
        let height = height.map(|value| setting(Stat::VisionHeight, value));
        let range = written(Stat::VisionRange).map(|value| setting(Stat::VisionRange, value));
        match (height, range) {
            (Some(height), Some(range)) => {
                self.replace(vision, &height).and(self.insert_after(vision, &range))
            }
            (Some(only), None) | (None, Some(only)) => self.replace(vision, &only),
            (None, None) => self.remove(vision),
        }
    }

    /// Sets a body's `icon` or `colour`.
    pub fn set_look(&self, body: &Node, word: &str, value: &str) -> Edit {
        let is_it =
            |line: &Node| line.kind() == Syntax::Look && line.has("icon") == (word == "icon");
        match self.body_lines(body).filter(is_it).last().and_then(|line| line.first_child()) {
            Some(old) => self.replace(&old, &quoted(value)),
            None => self.prepend(body, &format!("{word} {}", quoted(value))),
        }
    }

    pub(super) fn dial_offers(&self, dial: &Dial) -> Vec<Offer> {
        if let Dial::Daylight(room @ Some(_)) = dial {
            let inherit = |line| Offer::edit("", "Inherit it instead", self.remove(&line));
            return self.daylight_line(room.as_ref()).into_iter().map(inherit).collect();
        }
        let Dial::Stat(body, stat) = dial else { return Vec::new() };
        let inherit = |_| Offer::edit("", "Inherit it instead", self.inherit_stat(body, *stat));
        self.own_stat(body, *stat).into_iter().map(inherit).collect()
    }

    fn prepend(&self, body: &Node, text: &str) -> Edit {
        match lines_of(body).next() {
            Some(first) => self.insert_before(&first, text),
            None => self.append(body, text),
        }
    }
}

fn starting_stat(kind: &Kind, stat: Stat) -> Option<f64> {
    let setting = kind.settings.iter().rfind(|it| it.0 == Attribute::Stat(stat));
    match setting.map(|it| it.1.value.constant()) {
        None => Some(stat.default()),
        Some(Some(&Value::Number(value))) => Some(value),
        Some(_) => None,
    }
}

/// What a line of a body writes for a stat.
fn value_in(line: &Node, stat: Stat) -> Option<Node> {
    match (line.kind(), stat) {
        (Syntax::Setting, _) if is_named(line, stat.name()) => line.last_child(),
        (Syntax::Vision, Stat::VisionWidth) => line.first_child(),
        (Syntax::Vision, Stat::VisionHeight) => line.after("by"),
        (Syntax::Vision, Stat::VisionRange) => line.after("range"),
        _ => None,
    }
}
