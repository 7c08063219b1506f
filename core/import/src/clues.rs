//! What the names in a map say about it. No editor has a rule, so these are people's habits.

use glassmind_lang::base::words::fold;
use glassmind_lang::map::Terrain;

/// What speaks for taking something as a wall. Of the first three, the guess uses only the best
/// that a map has.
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
    /// Too little to take it, but enough to ask.
    Slight,
    /// It is said not to collide.
    Denied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Player,
    Creature,
    Item,
    Door,
    Furniture,
}

/// Words, with a space between them. One that ends in `*` is a beginning, and any other may also
/// take an `s`.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static str);

const COLLISION: Vocabulary = Vocabulary(
    "collis* collid* colisi* kollis* solid blocked blocking blocker impassable unwalkable",
);
const WALL: Vocabulary = Vocabulary("wall walls* obstacle barrier");
const OPEN: Vocabulary = Vocabulary("walkable passable passthrough traversable");
const NEGATION: Vocabulary = Vocabulary("no non not without never ignore disable");
const SWITCHED_OFF: Vocabulary = Vocabulary("off disabled free false");
/// They may follow `wall` in the name of a wall, as `torch` may not.
const PART_OF_WALL: Vocabulary = Vocabulary(
    "layer tile grid map object shape box area copy main base and of no north south east west left \
     right up upper down lower bottom front back side inner outer inside outside interior exterior \
     corner edge end mid middle segment section piece block horizontal vertical high low tall big \
     small thin thick stone brick wood rock metal",
);
const BESIDE: Vocabulary = Vocabulary("on behind above below under over near by");
/// They may stand beside `collides` in the name of a switch for it, as `sound` may not.
const PART_OF_SWITCH: Vocabulary = Vocabulary(
    "is has can b ge tile enable enabled with to for player actor all movement walking up down left \
     right top bottom",
);
const WATER: Vocabulary = Vocabulary("water river lake pond swamp sea ocean");
const BUSH: Vocabulary = Vocabulary("bush bushes shrub hedge thicket");
const LOW_BLOCK: Vocabulary = Vocabulary("fence railing pit hole chasm");
const DOOR: Vocabulary = Vocabulary("door gate portcullis");
/// After `door`, they name something else.
const BY_A_DOOR: Vocabulary = Vocabulary(
    "keeper man house mat frame post bell knob handle sign lock trigger sensor room area zone",
);
const KEY: Vocabulary = Vocabulary("key keyid lock* unlock* need require*");
const PART_OF_KEY: Vocabulary = Vocabulary("is with by to open item id name type colour color");

pub const DECORATION: Vocabulary = Vocabulary(
    "deco* shadow top background bg backdrop parallax sky overlay colour color fill trigger sensor",
);
pub const FLOOR: Vocabulary = Vocabulary("walkable passable floor empty air none");
/// What is drawn on a collision layer, though bodies go through it.
pub const PASSED_THROUGH: Vocabulary = Vocabulary(
    "ladder rope vine stair climb* water lava acid spike hazard trap door spawn start exit trigger \
     bush bushes bridge",
);
pub const STONEWORK: Vocabulary = Vocabulary("stone rock brick dirt earth cliff block metal tree");
/// Solid in one game, and scenery in another.
pub const OBSTRUCTION: Vocabulary = Vocabulary("platform cliff building mountain rock tree");
/// Their collision shapes are for picking them up.
pub const PICKUP: Vocabulary = Vocabulary("coin gem pickup loot collectible collectable");
pub const REGION: Vocabulary = Vocabulary("room region area zone");
pub const ROUTE: Vocabulary = Vocabulary("patrol* path route waypoint");
pub const OPENS: Vocabulary = Vocabulary("open unlock door");
const ROLES: [(Role, Vocabulary); 5] = [
    (Role::Player, Vocabulary("player hero")),
    (
        Role::Item,
        Vocabulary("item pickup loot coin gem key keycard potion collectible collectable"),
    ),
    (Role::Furniture, Vocabulary("chest switch button lever exit waypoint")),
    (
        Role::Creature,
        Vocabulary(
            "actor npc guard enemy enemies mob monster creature character villager boss figure",
        ),
    ),
    (Role::Player, Vocabulary("start spawn spawnpoint")),
];

/// `WallTops_2` is `wall` and `tops`.
pub fn words(name: &str) -> Vec<String> {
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

/// The form in which `visionRange`, `Vision range` and `vision_range` are one name.
pub fn loosely(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Vocabulary {
    fn has(self, word: &str) -> bool {
        self.0.split(' ').any(|known| match known.strip_suffix('*') {
            Some(beginning) => word.starts_with(beginning),
            None => word == known || word.strip_suffix('s') == Some(known),
        })
    }

    fn has_any(self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }

    pub fn is_in(self, name: &str) -> bool {
        self.has_any(&words(name))
    }

    /// Whether a name is of such a thing, as `iron door` is of a door and `door key` is not.
    pub fn ends(self, name: &str) -> bool {
        words(name).iter().rfind(|word| word.len() > 1).is_some_and(|word| self.has(word))
    }
}

/// Whether a word says solid or open, and whether it has a negation in it, as `nonsolid` has.
fn solidity(word: &str) -> Option<(bool, bool)> {
    let plain = |word: &str| {
        let is_solid = COLLISION.has(word) || WALL.has(word);
        (is_solid || OPEN.has(word)).then_some(is_solid)
    };
    let negated = || ["no", "non", "not", "un"].iter().find_map(|it| plain(word.strip_prefix(it)?));
    plain(word).map(|is_solid| (is_solid, false)).or_else(|| Some((negated()?, true)))
}

pub fn of_name(name: &str) -> Option<Clue> {
    let words = words(name);
    let clue = |at: usize| {
        let (before, word, after) = (&words[..at], &words[at], &words[at + 1..]);
        let (is_solid, is_negated) = solidity(word)?;
        let is_negated = is_negated
            || before.iter().rev().take(2).any(|word| NEGATION.has(word))
            || after.first().is_some_and(|word| SWITCHED_OFF.has(word));
        // In `wall torch` the wall only says what sort of torch. A plural is never used so.
        let is_subject = word.ends_with('s')
            || after.first().is_none_or(|next| next.len() == 1 || PART_OF_WALL.has(next));
        match (is_solid, is_negated) {
            (true, true) => Some(Clue::Denied),
            (false, true) => Some(Clue::Stated),
            (false, false) => words.iter().any(|it| WALL.has(it)).then_some(Clue::Denied),
            _ if DECORATION.has_any(&words) => None,
            _ if BESIDE.has_any(before) => Some(Clue::Slight),
            // `solid floor` may be a floor of one colour.
            _ if word == "solid" && FLOOR.has_any(after) => Some(Clue::Slight),
            _ if COLLISION.has(word) => Some(Clue::Stated),
            _ => Some(if is_subject { Clue::Named } else { Clue::Slight }),
        }
    };
    (0..words.len()).filter_map(clue).min_by_key(|&clue| (clue != Clue::Denied, clue))
}

/// What a property that is switched on or off says of its owner.
pub fn of_switch(name: &str, is_on: bool) -> Option<Clue> {
    let words = words(name);
    let (is_solid, is_negated) = words.iter().find_map(|word| solidity(word))?;
    let is_negation = |word: &str| NEGATION.has(word) || SWITCHED_OFF.has(word);
    let is_solid = is_solid == (is_on != (is_negated || words.iter().any(|it| is_negation(it))));
    let is_part = |it: &String| solidity(it).is_some() || is_negation(it) || PART_OF_SWITCH.has(it);
    match words.iter().all(is_part) {
        true => Some(if is_solid { Clue::Stated } else { Clue::Denied }),
        false => is_solid.then_some(Clue::Slight),
    }
}

/// The terrain other than wall that a name suggests.
pub fn terrain(name: &str) -> Option<Terrain> {
    let all = [(Terrain::Water, WATER), (Terrain::Bush, BUSH), (Terrain::Block, LOW_BLOCK)];
    all.into_iter().find(|(_, vocabulary)| vocabulary.is_in(name)).map(|(terrain, _)| terrain)
}

/// Whether a door's property of this name tells of its key, as `lock_sound` does not.
pub fn is_key(name: &str) -> bool {
    let words = words(name);
    KEY.has_any(&words) && words.iter().all(|word| KEY.has(word) || PART_OF_KEY.has(word))
}

pub fn role(name: &str) -> Option<Role> {
    let words = words(name);
    let role_of = |words: &[String]| ROLES.iter().find(|it| it.1.has_any(words)).map(|it| it.0);
    let Some(door) = words.iter().rposition(|word| DOOR.has(word)) else { return role_of(&words) };
    // A `boss door` and a `door north` are doors. A `gate guard` and a `key to the door` are not.
    match &words[door + 1..] {
        _ if words[..door].iter().any(|word| ["to", "for", "of"].contains(&&**word)) => {
            role_of(&words[..door])
        }
        [next, ..] if BY_A_DOOR.has(next) => None,
        after => role_of(&after[..after.len().min(1)])
            .filter(|_| after[0] != "exit")
            .or(Some(Role::Door)),
    }
}
