//! The custom values that an editor lets its user put on things.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::clues::{self, Clue};
use glassmind_lang::base::Point;

/// By name. A member of a class is `property.member`.
pub type Properties = BTreeMap<Rc<str>, Datum>;

/// It is cheap to clone, since a template may give it to any number of objects.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    None,
    Switch(bool),
    Number(f64),
    Text(Rc<str>),
    /// To the object with this id.
    Reference(Rc<str>),
    /// In the level's pixels.
    Place(Point),
    List(Rc<[Self]>),
}

impl Datum {
    /// Old editors had only text, and people still type numbers into it.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|it: &f64| it.is_finite()),
            _ => None,
        }
    }

    pub fn switch(&self) -> Option<bool> {
        let is_among = |text: &str, all: [&str; 2]| {
            all.iter().any(|known| text.trim().eq_ignore_ascii_case(known))
        };
        match self {
            Self::Switch(is_on) => Some(*is_on),
            Self::Text(text) if is_among(text, ["true", "yes"]) => Some(true),
            Self::Text(text) if is_among(text, ["false", "no"]) => Some(false),
            _ => None,
        }
    }

    /// Those of a list, or else itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// A member's own name, without those of the properties that hold it.
pub fn member(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// What they say of whether their owner is solid.
pub fn clue(properties: &Properties) -> Option<Clue> {
    let say = |(name, value): (&Rc<str>, &Datum)| {
        // `collision.enabled` needs its whole name, and `physics.solid` only its last part.
        let switch = |is_on| {
            let all = [member(name), name].map(|name| clues::of_switch(name, is_on));
            all[0].or(all[1])
        };
        if let Some(is_on) = value.switch() {
            return switch(is_on);
        } else if let Some(number) = value.number() {
            // A number is a switch only where its name can mean nothing else.
            let is_bare = clues::words(member(name)).iter().filter(|it| *it != "is").count() == 1;
            return clues::of_switch(member(name), number != 0.0).filter(|_| is_bare);
        }
        let sorts = ["type", "kind", "terrain", "collision", "collisiontype"];
        match value {
            Datum::Text(text)
                if text.len() < 100 && sorts.contains(&&*clues::loosely(member(name))) =>
            {
                clues::of_name(text)
            }
            _ => None,
        }
    };
    properties
        .iter()
        .filter_map(say)
        .min_by_key(|&clue| (clue != Clue::Stated, clue != Clue::Denied, clue))
}
