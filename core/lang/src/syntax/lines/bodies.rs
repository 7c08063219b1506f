//! The lines between the braces of a kind, entity, crowd, faction, room or status.

use super::row::{
    BODIES, LABEL, Line, LineRow, Needs, Part, declares, flag, line, lines_of, names, part, plain,
    value,
};
use super::statements::{EVERY, ON, PRIORITY};
use crate::program::Type::*;
use crate::syntax::{Role, Sort, Syntax};

const BODY: Needs = Needs::Holder(BODIES);
const FACTION: Needs = Needs::Holder(&[Syntax::Faction]);
const BODY_OR_FACTION: Needs =
    Needs::Holder(&[Syntax::Kind, Syntax::Entity, Syntax::Crowd, Syntax::Faction]);
const ALL_BUT_FACTIONS: Needs =
    Needs::Holder(&[Syntax::Kind, Syntax::Entity, Syntax::Crowd, Syntax::Room, Syntax::Status]);

const GOAL: Part = part(Role::GOAL);
const KINDS: &[Part] = &[names(&[Sort::Kind]).after("to")];
const FACTIONS: &[Part] = &[names(&[Sort::Faction]).after("of")];
const LORE: &[Part] = &[
    LABEL,
    value(Usually(&Text)).many().steady("knows"),
    value(Condition).clause("when").steady("when"),
];

pub static BODY_LINES: &[Line] = &lines_of::<{ ROWS.len() }>(ROWS);

#[rustfmt::skip]
pub const ROWS: &[LineRow] = &[
    line(Syntax::Pursue, "pursue GOAL(…) [priority N] [once | while C]", "A goal that it starts with. The one with the highest score runs.")
        .parts(&[
            part(Role::Started),
            PRIORITY,
            flag("once").offer("once", "It is not given again when the actor runs out of goals."),
            value(Condition).clause("while").steady("while").offer("while $Condition", "It ends when the condition fails, and returns when it holds."),
            // This belongs in a statement, and is read here for the sake of a better message.
            flag("instead"),
        ])
        .needs(Needs::Creature)
        .examples(&["pursue $EachTask priority 10"]),
    line(Syntax::Member, "member of FACTION, …", "The factions that it starts in, whose memory and opinions it shares.")
        .parts(FACTIONS)
        .needs(Needs::Creature)
        .examples(&["member of $Faction"]),
    line(Syntax::Stance, "hostile to KIND, …", "The kinds that it takes for enemies, and uses its effects against.")
        .parts(KINDS)
        .needs(Needs::Creature)
        .examples(&["hostile to $Kind"]),
    line(Syntax::Stance, "friendly to KIND, …", "The kinds that it takes for allies, and helps with its effects.")
        .parts(KINDS)
        .needs(Needs::Creature)
        .examples(&["friendly to $Kind"]),
    line(Syntax::Carries, "carries KIND, …", "The items that it starts with.")
        .parts(&[names(&[Sort::Kind, Sort::Entity])])
        .needs(Needs::Creature)
        .examples(&["carries item"]),
    line(Syntax::Vision, "vision WIDTH [by HEIGHT] [range N]", "The cone of sight, in degrees and cells.")
        .parts(&[value(Number), value(Number).clause("by"), value(Number).clause("range")])
        .needs(BODY)
        .examples(&["vision 90 range 8"]),
    line(Syntax::Feelers, "feelers (AHEAD, LEFT), …", "Points that turn with the body, for `feeler(i)`.")
        .parts(&[plain(&Point).many()])
        .needs(Needs::Creature)
        .examples(&["feelers (1, 0.4), (1, -0.4)"]),
    line(Syntax::Uses, "uses OWN for ORIGINAL", "Runs a goal of its own wherever it would run another.")
        .parts(&[GOAL, part(Role::OneOf(&[Sort::Goal, Sort::Action])).after("for")])
        .needs(Needs::Creature)
        .examples(&["uses $Goal for wander"]),
    line(Syntax::Blocks, "blocks sight | walking [when C]", "Closes its cell. For walking, `other` is who wants to pass.")
        .parts(&[value(Condition).clause("when").steady("blocks").offer("when self.alive", "It blocks only while this holds.")])
        .needs(Needs::Thing)
        .examples(&["blocks walking", "blocks sight"]),
    line(Syntax::Setting, "muffles N [when C]", "Its cell counts as N cells longer for speech and noise.")
        .parts(&[
            part(Role::STAT),
            value(Number).steady("muffles"),
            value(Condition).clause("when").steady("muffles").offer("when self.alive", "It muffles only while this holds."),
        ])
        .needs(Needs::Thing)
        .examples(&["muffles 6"]),
    line(Syntax::Has, "has EFFECT, …", "Grants effects.")
        .parts(&[names(&[Sort::Effect])])
        .needs(ALL_BUT_FACTIONS)
        .examples(&["has $Effect"]),
    line(Syntax::Part, "part NAME has EFFECT, …", "Grants effects through a part of the body.")
        .parts(&[LABEL, names(&[Sort::Effect]).after("has")])
        .needs(Needs::Creature)
        .examples(&["part claws has $Effect"]),
    line(Syntax::Statuses, "is STATUS, …", "The statuses that it starts with.")
        .parts(&[names(&[Sort::Status])])
        .needs(BODY)
        .examples(&["is $Status"]),
    line(Syntax::Show, "show VALUE [up to N]", "Prints a value over the body, or draws it as a bar that is full at N.")
        .parts(&[value(Any).steady("show"), value(Number).clause("to").steady("show")])
        .needs(BODY)
        .examples(&["show hp up to 10", "show \"hp {self.hp}\""]),
    line(Syntax::Look, "icon \"wolf\"", "Its picture: an icon's name, an emoji or two letters.")
        .parts(&[LABEL])
        .needs(BODY)
        .examples(&["icon \"star\""]),
    line(Syntax::Look, "colour VALUE", "Its colour, such as `\"teal\"` or `\"#d95f02\"`. It may change as the world runs.")
        .parts(&[value(Usually(&Text)).steady("colour")])
        .needs(BODY)
        .examples(&["colour \"teal\"", "colour if self.hp < 3 then \"red\" else \"teal\""]),
    line(Syntax::Look, "color VALUE", "The same as `colour`.")
        .parts(&[value(Usually(&Text)).steady("color")])
        .needs(BODY),
    line(Syntax::Var, "var NAME = VALUE", "A variable of its own, read as `x.NAME`.")
        .parts(&[declares(Sort::Field), value(Any).after("=")])
        .needs(BODY)
        .examples(&["var $Name = 0"]),
    ON.needs(BODY),
    EVERY.needs(BODY),

    line(Syntax::Trait, "persistent", "Its memory outlives a restart of the world.")
        .needs(BODY_OR_FACTION)
        .examples(&["persistent"]),
    line(Syntax::Shares, "shares memory with WHO", "Two bodies, one memory.")
        .parts(&[part(Role::OneOf(&[Sort::Entity])).after("with")])
        .needs(Needs::Creature)
        .examples(&["shares memory with $Named"]),
    line(Syntax::Enemies, "enemy of FACTION, …", "Whom that faction likes, this one dislikes.")
        .parts(FACTIONS)
        .needs(FACTION)
        .examples(&["enemy of $Faction"]),
    line(Syntax::Setting, "size N", "How many members an opinion is shared among.")
        .parts(&[LABEL, plain(&Number)])
        .needs(FACTION)
        .examples(&["size 10"]),
    line(Syntax::Setting, "name \"…\"", "What players read the faction's name as.")
        .parts(&[LABEL, plain(&Text)])
        .needs(FACTION)
        .examples(&["name \"the Guild\""]),
    line(Syntax::Trait, "hidden", "Leaves this faction out of the reputation report.")
        .needs(FACTION)
        .examples(&["hidden"]),
    line(Syntax::Trait, "hobby", "Its members like each other, and whoever brings it up.")
        .needs(FACTION)
        .examples(&["hobby"]),
    line(Syntax::Secret, "secret [known to WHO, …]", "Only members, and those listed, know who is in it.")
        .parts(&[names(&[Sort::Entity, Sort::Kind, Sort::Faction]).clause("to")])
        .needs(FACTION)
        .examples(&["secret"]),
    line(Syntax::Impression, "impression N [when C]", "A term of `like`. `other` is who is judged.")
        .parts(&[
            value(Number).steady("impression"),
            value(Condition).clause("when").steady("impression").offer("when other is $Kind", "It counts only while this holds."),
        ])
        .needs(BODY_OR_FACTION)
        .examples(&["impression 2 when other is $Kind"]),
    line(Syntax::Fades, "fades N per D", "How fast its opinions return to 0.")
        .parts(&[plain(&Number), plain(&Duration).after("per")])
        .needs(BODY_OR_FACTION)
        .examples(&["fades 1 per 14d"]),
    line(Syntax::Judges, "judges DEED [like N] [trust N]", "What a `gift`, `theft`, `harm` or `killing` does to its opinion.")
        .parts(&[LABEL, plain(&Number).clause("like"), plain(&Number).clause("trust")])
        .needs(BODY_OR_FACTION)
        .examples(&["judges theft like -2 trust -3"]),
    line(Syntax::Lore, "knows TOPIC \"…\" [when C]", "What it answers when asked.")
        .parts(LORE)
        .needs(BODY_OR_FACTION)
        .examples(&["knows news \"Nothing has happened.\""]),
    line(Syntax::Lore, "factoid TOPIC \"…\" [when C]", "The same as `knows`.")
        .parts(LORE)
        .needs(BODY_OR_FACTION),
    line(Syntax::Lore, "story TOPIC \"…\", \"…\" [when C]", "What it tells when asked, a line at a time.")
        .parts(LORE)
        .needs(BODY_OR_FACTION)
        .examples(&["story past \"It was long ago.\", \"I was young.\""]),
    line(Syntax::Passion, "stirred by TOPIC N [says \"…\"]", "Changes its liking of whoever brings a topic up.")
        .parts(&[LABEL.after("by"), plain(&Number), plain(&Text).clause("says")])
        .needs(BODY_OR_FACTION)
        .examples(&["stirred by taxes -2"]),
    line(Syntax::Plays, "plays CONVERSATION, …", "The scripts that it can open.")
        .parts(&[GOAL.many()])
        .needs(BODY_OR_FACTION)
        .examples(&["plays $Conversation"]),

    line(Syntax::Setting, "daylight N", "A room's own light where nothing glows, from 0 to 1. The smallest room's line wins.")
        .parts(&[LABEL, value(Number).steady("daylight")])
        .needs(Needs::Holder(&[Syntax::Room]))
        .examples(&["daylight 0.2"]),
    line(Syntax::Setting, "lasts D", "How long a status lasts, where whoever gives it does not say.")
        .parts(&[LABEL, plain(&Duration)])
        .needs(Needs::Holder(&[Syntax::Status]))
        .examples(&["lasts 5s"]),
    line(Syntax::Setting, "STAT VALUE", "Sets a stat, or a variable that it inherits.")
        .parts(&[part(Role::STAT), value(Any)])
        .needs(BODY)
        .examples(&["$EachStat"]),
];
