//! Numbers that can be dragged.

use super::nodes::{enclosing, name_of};
use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::base::{limits, words::number};
use glassmind_lang::program::{Stat, Type};
use glassmind_lang::syntax::{Node, Role, Syntax};

#[derive(Clone, Debug, PartialEq)]
pub enum Dial {
    Literal(Node),
    /// Of a kind, entity or crowd, whether or not it has a line for it yet.
    Stat(Node, Stat),
    /// Of a room, or else of the world.
    Daylight(Option<Node>),
    MapWidth,
    MapHeight,
}

impl OpenScenario {
    /// What a dial shows.
    pub fn reading(&self, dial: &Dial) -> String {
        match dial {
            Dial::Literal(node) => node.to_string().replace(' ', ""),
            Dial::Stat(body, stat) => self.stat(body, *stat).map(number).unwrap_or_default(),
            Dial::Daylight(room) => self.daylight(room.as_ref()).map(number).unwrap_or_default(),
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
        let is_fine = matches!(
            stat,
            Some(
                Stat::Speed
                    | Stat::Radius
                    | Stat::Reach
                    | Stat::Visibility
                    | Stat::NightVision
                    | Stat::NoticeTime
            )
        ) || (unit == "s" && value < 3.0);
        let is_daylight = matches!(dial, Dial::Daylight(_));
        let notch = match digits.split_once('.') {
            _ if is_daylight => 0.05,
            Some((_, decimals)) if decimals.len() > 1 => 0.01,
            Some(_) => 0.1,
            None if is_fine => 0.1,
            None if value.abs() >= 500.0 && !matches!(dial, Dial::MapWidth | Dial::MapHeight) => {
                10.0
            }
            None => 1.0,
        };
        let is_signed = match dial {
            Dial::Literal(node) => {
                self.checked.expected(node) != Role::Value(Type::Duration)
                    && enclosing(node, &[Syntax::Vision]).is_none()
            }
            _ => false,
        };
        let range = stat.map_or(if is_signed { f64::MIN } else { 0.0 }..=f64::MAX, Stat::range);
        let range = if is_daylight { 0.0..=1.0 } else { range };
        let turned = value + f64::from(notches) * notch;
        match notches {
            0 => Edit::default(),
            _ => self.set(dial, turned.clamp(*range.start(), *range.end()), unit),
        }
    }

    pub(super) fn set(&self, dial: &Dial, value: f64, unit: &str) -> Edit {
        let (grid, side) = (&self.code().grid, (value as usize).clamp(1, limits::MAP_SIDE));
        match dial {
            Dial::Literal(node) => self.replace(node, &format!("{}{unit}", number(value))),
            Dial::Stat(body, stat) => self.set_stat(body, *stat, &number(value)),
            Dial::Daylight(room) => self.set_daylight(room.as_ref(), value),
            Dial::MapWidth => self.resize(side, grid.height()),
            Dial::MapHeight => self.resize(grid.width(), side),
        }
    }
}
