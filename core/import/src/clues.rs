//! What the names in a map say about it. No editor has a rule, so these are people's habits.

use glassmind_lang::base::words::fold;

/// A reason to take something for a wall. The guess uses only the best kind that a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    /// It is said to collide.
    Stated,
    /// It has a collision shape, or a tag.
    Implied,
    /// It is called a wall, which may be only how it looks.
    Named,
    /// A single object that is solid. It adds to any guess, and rules out none.
    Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Player,
    Creature,
    Item,
    Furniture,
}

// A word that ends in `*` is a beginning. Any other may also take an `s`.
const COLLISION: &str = "collis* collid* colisi* kollis* solid blocked blocking blocker \
                         impassable unwalkable";
const WALL: &str = "wall walls* obstacle barrier";
const OPEN: &str = "walkable passable";
const FLOOR: &str = "walkable passable floor empty water ladder";
const NEGATION: &str = "no non not";
const DECORATION: &str = "deco* shadow top background bg";
const REGION: &str = "room region area zone";
const ROUTE: &str = "patrol* path route waypoint";
const ROLES: [(Role, &str); 5] = [
    (Role::Player, "player hero"),
    (Role::Item, "item pickup loot coin gem key potion collectible collectable"),
    (Role::Furniture, "door chest switch button lever exit"),
    (Role::Creature, "actor npc guard enemy enemies mob monster creature character villager boss"),
    (Role::Player, "start spawn spawnpoint"),
];

/// `WallTops_2` is `wall` and `tops`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in name.chars() {
        if c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(fold).collect()
}

fn has(words: &[String], vocabulary: &str) -> bool {
    let fits = |word: &str, known: &str| match known.strip_suffix('*') {
        Some(beginning) => word.starts_with(beginning),
        None => word == known || word.strip_suffix('s') == Some(known),
    };
    words.iter().any(|word| vocabulary.split(' ').any(|known| fits(word, known)))
}

pub fn of_name(name: &str) -> Option<Clue> {
    let words = words(name);
    if has(&words, NEGATION) {
        has(&words, OPEN).then_some(Clue::Stated)
    } else if has(&words, COLLISION) {
        Some(Clue::Stated)
    } else {
        (has(&words, WALL) && !has(&words, DECORATION)).then_some(Clue::Named)
    }
}

/// Whether a property that is switched on or off makes its owner solid, if it bears on that.
pub fn of_property(name: &str, is_on: bool) -> Option<bool> {
    let words = words(name);
    let is_on = is_on != has(&words, NEGATION);
    if has(&words, COLLISION) || has(&words, WALL) {
        Some(is_on)
    } else {
        has(&words, OPEN).then_some(!is_on)
    }
}

pub fn is_decoration(name: &str) -> bool {
    has(&words(name), DECORATION)
}

pub fn is_floor(name: &str) -> bool {
    has(&words(name), FLOOR)
}

pub fn is_region(name: &str) -> bool {
    has(&words(name), REGION)
}

pub fn is_route(name: &str) -> bool {
    has(&words(name), ROUTE)
}

pub fn role(name: &str) -> Option<Role> {
    let words = words(name);
    ROLES.iter().find(|(_, vocabulary)| has(&words, vocabulary)).map(|(role, _)| *role)
}
