//! The lines at the top level of a file.

use super::row::{Line, LineRow, Part, declares, flag, line, lines_of, part, plain, value};
use crate::program::Type::*;
use crate::syntax::{Role, Sort, Syntax};

const WHEN: Part = value(Condition).clause("when").steady("when");
const ENTITY: &[Part] = &[
    declares(Sort::Entity),
    part(Role::KIND).after(":"),
    plain(&Point).clause("at"),
    plain(&Heading).clause("facing").offer("facing east", "The way it faces at the start."),
];

pub static DECLARATIONS: &[Line] = &lines_of::<{ ROWS.len() }>(ROWS);

#[rustfmt::skip]
pub const ROWS: &[LineRow] = &[
    line(Syntax::Title, "title \"…\"", "The scenario's name.")
        .parts(&[plain(&Text)]),
    line(Syntax::Seed, "seed N", "Where its random numbers start.")
        .parts(&[plain(&Number)]),
    line(Syntax::Format, "format 1", "The version of the language.")
        .parts(&[plain(&Number)]),
    line(Syntax::Include, "include \"FILE.glass\"", "Brings in another file's declarations. The path starts from this file's folder.")
        .parts(&[plain(&Text)]),
    line(Syntax::Clock, "clock starts 8h day 5min", "The time of day at the start, and how long a day takes.")
        .parts(&[plain(&Duration).clause("starts"), plain(&Duration).clause("day")]),
    line(Syntax::Daylight, "daylight N", "The light from 0 to 1 where nothing glows; 1 if absent. It is re-read, so it may follow `hour()`.")
        .parts(&[value(Number).steady("daylight")]),
    line(Syntax::Map, "map \"\"\" … \"\"\"", "Rows of cells, or `open W by H` for bare floor.")
        .parts(&[plain(&Number).after("open"), plain(&Number).after("by")]),
    line(Syntax::Room, "room NAME from POINT to POINT", "A named rectangle, both corners included.")
        .parts(&[declares(Sort::Room), plain(&Point).after("from"), plain(&Point).after("to")]),
    line(Syntax::Status, "status NAME, …", "A flag for `is`, `add_status` and `remove_status`.")
        .parts(&[declares(Sort::Status).many()]),
    line(Syntax::Stat, "stat NAME = N good", "A number that every entity has, and wants more (`good`) or less (`bad`) of.")
        .parts(&[declares(Sort::Field), value(Usually(&Number)).after("=")]),
    line(Syntax::Effect, "effect NAME: [while …,] [on EVENT, | for N ap,] OUTPUT", "A power that an NPC can reason about.")
        .parts(&[declares(Sort::Effect), part(Role::Predicate).clause("while")]),
    line(Syntax::Var, "var NAME = VALUE", "A variable that everyone shares.")
        .parts(&[declares(Sort::Variable), value(Any).after("=")]),
    line(Syntax::Define, "define NAME(…) = VALUE", "A function that only reads.")
        .parts(&[declares(Sort::Function), value(Any).after("=")]),
    line(Syntax::Command, "command NAME(…) [when C] { … }", "A button for the player, who is `self`.")
        .parts(&[declares(Sort::Command), WHEN]),
    line(Syntax::Kind, "kind NAME : PARENT { … }", "A sort of `creature`, `item` or `furniture`.")
        .parts(&[declares(Sort::Kind), part(Role::KIND).clause(":")]),
    line(Syntax::Entity, "actor NAME : KIND at POINT [facing H] { … }", "An NPC.")
        .parts(ENTITY),
    line(Syntax::Entity, "player NAME : KIND at POINT { … }", "A creature that the user steers.")
        .parts(ENTITY),
    line(Syntax::Entity, "thing NAME : KIND at POINT { … }", "An item or a piece of furniture.")
        .parts(ENTITY),
    line(Syntax::Crowd, "crowd N KIND in ROOM { … }", "Many unnamed entities, in a room or `anywhere`.")
        .parts(&[plain(&Number), part(Role::KIND), part(Role::ROOM).clause("in"), flag("anywhere")]),
    line(Syntax::Extend, "extend NAME { … }", "Adds lines to the body of a kind or entity that is declared elsewhere.")
        .parts(&[part(Role::OneOf(&[Sort::Kind, Sort::Entity]))]),
    line(Syntax::Goal, "goal NAME(…) { … }", "Something to pursue: a plan, and then states.")
        .parts(&[declares(Sort::Goal)]),
    line(Syntax::Goal, "conversation NAME(a, b) [when C] { … }", "A script for two to four speakers.")
        .parts(&[declares(Sort::Goal), WHEN]),
    line(Syntax::Goal, "external goal NAME(…) { … }", "An action, or with `define` a value, that a game supplies. The code is its stand-in."),
    line(Syntax::Faction, "faction NAME { … }", "A group that shares opinions and knowledge.")
        .parts(&[declares(Sort::Faction)]),
    line(Syntax::Test, "test \"…\" { … }", "Starts a new world, and checks what it `expect`s.")
        .parts(&[plain(&Text)]),
];
