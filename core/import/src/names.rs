//! From what a map calls things to names that a scenario can use.

use std::collections::{BTreeMap, BTreeSet};

use glassmind_lang::base::words::fold;

/// Well within the language's limit, with room for a number.
const LONGEST: usize = 60;
/// Words that would not be read as a name, and built-in names that are not to be hidden.
const RESERVED: &str = "creature item furniture true false none east north west south empty \
                        passable solid self other source running sub_goal not if and or is in";

pub struct Names {
    taken: BTreeSet<String>,
    last_numbers: BTreeMap<String, usize>,
}

impl Names {
    pub fn new() -> Self {
        Self { taken: RESERVED.split(' ').map(Into::into).collect(), last_numbers: BTreeMap::new() }
    }

    /// A name that no other has, made from the first of `wishes` that holds a letter or digit.
    pub fn claim(&mut self, wishes: &[&str], sort: &str) -> String {
        let stem = wishes.iter().find_map(|wish| spell(wish, sort)).unwrap_or_else(|| sort.into());
        let (mut name, number) = (stem.clone(), self.last_numbers.entry(fold(&stem)).or_default());
        while !self.taken.insert(fold(&name)) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

fn spell(wish: &str, sort: &str) -> Option<String> {
    let wish: String = wish.chars().filter(|c| !matches!(c, '\'' | '’')).take(LONGEST).collect();
    let words = wish.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    let can_start = unicode_ident::is_xid_start(name.chars().next()?);
    Some(if can_start { name } else { format!("{sort}_{name}") })
}
