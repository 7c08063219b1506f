//! Numbers that can be dragged.

use super::want::Want;
use super::{Edit, Sheet, enclosing, name_of};
use crate::base::{limits, words::number};
use crate::program::Stat;
use crate::syntax::{Node, NodeExt, Syntax};

#[derive(Clone, Debug, PartialEq)]
pub enum Dial {
    Literal(Node),
    /// Of a kind, entity or crowd, whether or not it has a line for it yet.
    Stat(Node, Stat),
    MapWidth,
    MapHeight,
}

/// A number, with or without a minus sign.
pub fn is_literal(node: &Node) -> bool {
    node.kind() == Syntax::Number
        || (node.kind() == Syntax::Unary && node.has("-") && node.child(Syntax::Number).is_some())
}

impl Sheet {
    /// What a dial shows.
    pub fn reading(&self, dial: &Dial) -> String {
        match dial {
            Dial::Literal(node) => node.to_string().replace(' ', ""),
            Dial::Stat(body, stat) => number(self.stat(body, *stat)),
            Dial::MapWidth => self.code().grid.width().to_string(),
            Dial::MapHeight => self.code().grid.height().to_string(),
        }
    }

    /// Moves a number by so many notches, which are finer for a finer number.
    pub fn turn(&self, dial: &Dial, notches: i32) -> Edit {
        let reading = self.reading(dial);
        let digits = reading.trim_end_matches(char::is_alphabetic);
        let (value, unit) = (digits.parse::<f64>().unwrap_or(0.0), &reading[digits.len()..]);
        let stat = match dial {
            Dial::Stat(_, stat) => Some(*stat),
            Dial::Literal(node) => (node.parent().filter(|line| line.kind() == Syntax::Setting))
                .and_then(|line| Stat::named(&name_of(&line))),
            _ => None,
        };
        let is_fine = matches!(stat, Some(Stat::Speed | Stat::Reach | Stat::Visibility))
            || (unit == "s" && value < 3.0);
        let notch = match digits.split_once('.') {
            Some((_, decimals)) if decimals.len() > 1 => 0.01,
            Some(_) => 0.1,
            None if is_fine => 0.1,
            None if value.abs() >= 500.0 && !matches!(dial, Dial::MapWidth | Dial::MapHeight) => {
                10.0
            }
            None => 1.0,
        };
        let is_signed = match dial {
            Dial::Literal(node) if stat.is_none() => {
                self.want(node) != Want::Duration && enclosing(node, &[Syntax::Vision]).is_none()
            }
            _ => stat == Some(Stat::Elevation),
        };
        let turned = value + f64::from(notches) * notch;
        match notches {
            0 => Edit::default(),
            _ => self.set(dial, if is_signed { turned } else { turned.max(0.0) }, unit),
        }
    }

    pub(super) fn set(&self, dial: &Dial, value: f64, unit: &str) -> Edit {
        let (grid, side) = (&self.code().grid, (value as usize).clamp(1, limits::MAP_SIDE));
        match dial {
            Dial::Literal(node) => self.replace(node, &format!("{}{unit}", number(value))),
            Dial::Stat(body, stat) => self.set_stat(body, *stat, &number(value)),
            Dial::MapWidth => self.resize(side, grid.height()),
            Dial::MapHeight => self.resize(grid.width(), side),
        }
    }
}
