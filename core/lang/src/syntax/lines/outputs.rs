//! What an effect can do.

use super::row::{Line, LineRow, Part, line, lines_of, part, plain};
use crate::program::Type::{Duration, Number};
use crate::syntax::Role;
use crate::syntax::Syntax::Output;

const WHO: Part = part(Role::Who);
const AMOUNT: Part = plain(&Number);
const LASTING: Part = plain(&Duration).clause("for");
const MODIFIER: &[Part] = &[part(Role::STAT), AMOUNT, LASTING];

pub static OUTPUTS: &[Line] = &lines_of::<{ ROWS.len() }>(ROWS);

#[rustfmt::skip]
pub const ROWS: &[LineRow] = &[
    line(Output, "gain STAT + N | * N [for D]", "Adds to a stat, or multiplies it.")
        .parts(MODIFIER)
        .examples(&["gain damage + 1", "gain speed * 2"]),
    line(Output, "lose STAT + N | * N [for D]", "Subtracts from a stat, or divides it.")
        .parts(MODIFIER)
        .examples(&["lose speed + 1", "lose speed * 2"]),
    line(Output, "attack WHO", "Deals its damage to a target within reach.")
        .parts(&[WHO])
        .examples(&["attack closest $Kind"]),
    line(Output, "harm WHO N [with STATUS]", "Takes hp at any distance, and raises `hurt`.")
        .parts(&[WHO, AMOUNT, part(Role::STATUS).clause("with")])
        .examples(&["harm closest $Kind 1"]),
    line(Output, "heal WHO N", "Gives hp back.")
        .parts(&[WHO, AMOUNT])
        .examples(&["heal self 1"]),
    line(Output, "move WHO N toward WHO", "Moves it so many cells `toward` another, or `away from` it.")
        .parts(&[WHO, AMOUNT, WHO])
        .examples(&["move self 2 toward closest $Kind", "move self 2 away from closest $Kind"]),
    line(Output, "teleport WHO to WHO", "Sets it down beside another.")
        .parts(&[WHO, WHO.after("to")])
        .examples(&["teleport self to closest $Kind"]),
    line(Output, "apply STATUS to WHO [for D]", "Gives a status.")
        .parts(&[part(Role::STATUS), WHO.after("to"), LASTING])
        .examples(&["apply $Status to self"]),
    line(Output, "clear STATUS from WHO", "Takes a status away.")
        .parts(&[part(Role::STATUS), WHO.after("from")])
        .examples(&["clear $Status from self"]),
    line(Output, "take WHO", "Picks up an item.")
        .parts(&[WHO])
        .examples(&["take closest item"]),
    line(Output, "drop KIND", "Puts down an item.")
        .parts(&[part(Role::KIND)])
        .examples(&["drop item"]),
    line(Output, "either (A or B)", "The branch that suits its owner best.")
        .examples(&["either (heal self 1 or attack closest $Kind)"]),
    line(Output, "at random (A or B)", "Any branch that has a target, by chance.")
        .examples(&["at random (heal self 1 or attack closest $Kind)"]),
];
