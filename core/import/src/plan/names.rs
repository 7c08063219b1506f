//! From what a map calls things to names that a scenario can use, and that last through updates.

use std::collections::{BTreeMap, BTreeSet};

use crate::link::mark;
use glassmind_lang::base::words::fold;

/// Well within the language's limit, with room for a number.
const LONGEST: usize = 60;
/// Words that would not be read as a name, and built-in names that are not to be hidden.
const RESERVED: &str = "creature item furniture door true false none east north west south empty \
                        passable solid self other source running sub_goal not if then else best \
                        for and or is in";

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// It tells what in the map has this name.
    pub tag: String,
    /// It changes when the map calls that something else.
    pub mark: u32,
}

/// What something would like to be called.
#[derive(Default)]
pub struct Wish<'a> {
    /// It is the same in each version of the map.
    pub key: String,
    /// The first of these that holds a letter or digit counts.
    pub words: &'a [&'a str],
    /// It goes before a digit, and stands in for no words.
    pub sort: &'a str,
    /// The name of what it is a part of, which goes first.
    pub owner: Option<&'a str>,
    /// It tells namesakes apart, so that no name depends on what else there is.
    pub id: Option<&'a str>,
    /// Whether there are likely to be namesakes.
    pub is_common: bool,
}

pub struct Names {
    taken: BTreeSet<String>,
    last_numbers: BTreeMap<String, usize>,
    /// Those of the last version, by tag.
    kept: BTreeMap<String, String>,
    /// How often each tag has been asked for.
    tags: BTreeMap<String, usize>,
}

impl Names {
    /// `declared` are folded.
    pub fn new(declared: &BTreeSet<String>, mut kept: BTreeMap<String, String>) -> Self {
        let mut taken: BTreeSet<_> = RESERVED.split(' ').map(Into::into).collect();
        taken.extend(declared.iter().cloned());
        kept.retain(|_, name| taken.insert(fold(name)));
        Self { taken, last_numbers: BTreeMap::new(), kept, tags: BTreeMap::new() }
    }

    /// A name that no other has.
    pub fn claim(&mut self, wish: &Wish) -> Name {
        let is_plain =
            (1..10).contains(&wish.key.len()) && wish.key.bytes().all(|it| it.is_ascii_digit());
        let tag = if is_plain { wish.key.clone() } else { format!("{:08x}", mark("", &wish.key)) };
        let earlier = self.tags.entry(tag.clone()).and_modify(|count| *count += 1).or_default();
        let tag = if *earlier == 0 { tag } else { format!("{tag}.{earlier}") };
        let stem = wish.words.iter().find_map(|word| spell(word, wish.sort));
        let stem = stem.unwrap_or_else(|| wish.sort.into());
        let mark = mark(&tag, &("name", &stem));
        let text = self.kept.remove(&tag).unwrap_or_else(|| match wish.owner {
            Some(owner) => self.fresh(
                format!("{}_{stem}", owner.chars().take(2 * LONGEST).collect::<String>()),
                wish,
            ),
            None => self.fresh(stem, wish),
        });
        Name { text, tag, mark }
    }

    fn fresh(&mut self, mut stem: String, wish: &Wish) -> String {
        if let Some(id) = wish.id.filter(|_| wish.is_common || self.taken.contains(&fold(&stem))) {
            // Tiled counts its objects. LDtk gives each a long code, which may start like another.
            stem += &match id.parse::<u64>() {
                Ok(number) => format!("_{number}"),
                Err(_) => format!("_{:04x}", mark("", id) as u16),
            };
        }
        let (mut name, number) = (stem.clone(), self.last_numbers.entry(fold(&stem)).or_default());
        while !self.taken.insert(fold(&name)) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

pub fn spell(wish: &str, sort: &str) -> Option<String> {
    let wish: String = wish.chars().filter(|c| !matches!(c, '\'' | '’')).take(LONGEST).collect();
    let words = wish.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    let can_start = unicode_ident::is_xid_start(name.chars().next()?);
    Some(if can_start { name } else { format!("{sort}_{name}") })
}
