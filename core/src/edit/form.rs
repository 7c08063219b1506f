//! A declaration as a form.

use super::dial::is_literal;

use super::phrase::{self, Piece, Row};
use super::scope::is_named;
use super::{Declaration, Dial, Edit, Offer, Sheet, comment_above, lines_of, name_of};
use crate::base::words::{fold, number};
use crate::effects::english::English;
use crate::program::{Attribute, Kind, Looks, Root, Stat, Value};
use crate::syntax::{Node, NodeExt, Syntax, quoted};

const GAUGES: [(Stat, &str); 8] = [
    (Stat::Hp, "Health"),
    (Stat::Damage, "Damage"),
    (Stat::Speed, "Speed"),
    (Stat::Turn, "Turning"),
    (Stat::VisionWidth, "Cone width"),
    (Stat::VisionRange, "Cone range"),
    (Stat::Hearing, "Hearing"),
    (Stat::Ap, "Action points"),
];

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

impl Sheet {
    pub fn form(&self, declaration: &Declaration) -> Form {
        let body = &declaration.node;
        let is_creature = self.root_of_body(body) == Some(Root::Creature);
        let is_plain = |stat| self.own_stat(body, stat).is_none_or(|value| is_literal(&value));
        let gauged: Vec<_> =
            GAUGES.into_iter().filter(|it| is_creature && is_plain(it.0)).collect();
        let is_shown = |line: &Node| match line.kind() {
            Syntax::Look => true,
            Syntax::Vision => {
                is_creature && !line.has("by") && line.children().all(|it| is_literal(&it))
            }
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
            heading: phrase::heading(body),
            meaning: effect.map(|it| English(self.code()).effect(&it.rule)).unwrap_or_default(),
            looks: self.kind(body).map(|kind| kind.looks.clone()),
            gauges: gauged.iter().map(gauge).collect(),
            rows: has_body
                .then(|| phrase::rows(lines_of(body).into_iter().filter(|it| !is_shown(it)))),
        }
    }

    fn kind(&self, body: &Node) -> Option<&Kind> {
        let kinds = &self.code().kinds;
        let key = match body.kind() {
            Syntax::Kind => format!("kind {}", fold(&name_of(body))),
            Syntax::Entity => format!("entity {}", fold(&name_of(body))),
            Syntax::Crowd => {
                let earlier =
                    self.root.children_of(Syntax::Crowd).position(|crowd| crowd == *body)?;
                return kinds.iter().filter(|kind| kind.key.starts_with("crowd ")).nth(earlier);
            }
            _ => return None,
        };
        kinds.iter().find(|kind| *kind.key == key)
    }

    /// What a body starts with, by its own line or an inherited one.
    pub(super) fn stat(&self, body: &Node, stat: Stat) -> f64 {
        let mut settings = self.kind(body).into_iter().flat_map(|kind| kind.settings.iter().rev());
        match settings.find(|it| it.0 == Attribute::Stat(stat)).and_then(|it| it.1.value.constant())
        {
            Some(&Value::Number(value)) => value,
            _ => stat.default(),
        }
    }

    /// The value in the body's own line for a stat.
    pub(super) fn own_stat(&self, body: &Node, stat: Stat) -> Option<Node> {
        lines_of(body).into_iter().rev().find_map(|line| match (line.kind(), stat) {
            (Syntax::Setting, _) if is_named(&line, stat.name()) => line.last_child(),
            (Syntax::Vision, Stat::VisionWidth) => line.first_child(),
            (Syntax::Vision, Stat::VisionHeight) => line.after("by"),
            (Syntax::Vision, Stat::VisionRange) => line.after("range"),
            _ => None,
        })
    }

    pub(super) fn set_stat(&self, body: &Node, stat: Stat, value: &str) -> Edit {
        let vision = lines_of(body).into_iter().rfind(|line| line.kind() == Syntax::Vision);
        let present = |stat| number(self.stat(body, stat));
        match (self.own_stat(body, stat), stat, vision) {
            (Some(old), ..) => self.replace(&old, value),
            (None, Stat::VisionRange, Some(line)) => {
                self.add_clause(&line, &format!("range {value}"))
            }
            (None, Stat::VisionRange, None) => {
                self.prepend(body, &format!("vision {} range {value}", present(Stat::VisionWidth)))
            }
            (None, Stat::VisionWidth, _) => {
                self.prepend(body, &format!("vision {value} range {}", present(Stat::VisionRange)))
            }
            _ => self.prepend(body, &format!("{} {value}", stat.name())),
        }
    }

    /// Sets a body's `icon` or `colour`.
    pub fn set_look(&self, body: &Node, word: &str, value: &str) -> Edit {
        let is_it =
            |line: &Node| line.kind() == Syntax::Look && line.has("icon") == (word == "icon");
        match lines_of(body).into_iter().rfind(is_it).and_then(|line| line.first_child()) {
            Some(old) => self.replace(&old, &quoted(value)),
            None => self.prepend(body, &format!("{word} {}", quoted(value))),
        }
    }

    pub(super) fn dial_offers(&self, dial: &Dial) -> Vec<Offer> {
        let Dial::Stat(body, stat) = dial else { return Vec::new() };
        let line = self.own_stat(body, *stat).and_then(|value| value.parent());
        line.iter().map(|line| Offer::edit("", "Inherit it instead", self.remove(line))).collect()
    }

    fn prepend(&self, body: &Node, text: &str) -> Edit {
        match lines_of(body).first() {
            Some(first) => self.insert_before(first, text),
            None => self.append(body, text),
        }
    }
}
