//! Help for the words of the grammar.

/// How a line is written, which begins with its keyword, and what it means.
pub type Entry = (&'static str, &'static str);

const DECLARATIONS: &[Entry] = &[
    ("title \"…\"", "The scenario's name."),
    ("seed N", "Where its random numbers start."),
    ("format 1", "The version of the language."),
    ("clock starts 8h day 5min", "The time of day at the start, and how long a day takes."),
    ("map \"\"\" … \"\"\"", "Rows of cells, or `open W by H` for bare floor."),
    ("room NAME from POINT to POINT", "A named rectangle, both corners included."),
    ("status NAME, …", "A flag for `is`, `add_status` and `remove_status`."),
    (
        "stat NAME = N good",
        "A number that every entity has, and wants more (`good`) or less (`bad`) of.",
    ),
    (
        "effect NAME: [while …,] [on EVENT, | for N ap,] OUTPUT",
        "A power that an NPC can reason about.",
    ),
    ("var NAME = VALUE", "A variable: shared at the top level, each entity's own in a body."),
    ("define NAME(…) = VALUE", "A function that only reads."),
    ("command NAME(…) [when C] { … }", "A button for the player, who is `self`."),
    ("kind NAME : PARENT { … }", "A sort of `creature`, `item` or `furniture`."),
    ("actor NAME : KIND at POINT [facing H] { … }", "An NPC."),
    ("player NAME : KIND at POINT { … }", "A creature that the user steers."),
    ("thing NAME : KIND at POINT { … }", "An item or a piece of furniture."),
    ("crowd N KIND in ROOM { … }", "Many unnamed entities, in a room or `anywhere`."),
    ("goal NAME(…) { … }", "Something to pursue: a plan, and then states."),
    ("conversation NAME(a, b) [when C] { … }", "A script for two to four speakers."),
    (
        "external goal NAME(…) { … }",
        "An action, or with `define` a value, that a game supplies. The code is its stand-in.",
    ),
    ("faction NAME { … }", "A group that shares opinions and knowledge."),
    ("test \"…\" { … }", "Starts a new world, and checks what it `expect`s."),
];

const STATEMENTS: &[Entry] = &[
    ("state NAME { … }", "One state of a goal. The first is entered after the plan."),
    ("on EVENT(…) { … }", "Runs when the event happens, and takes no time."),
    ("every D { … }", "Runs on a timer, and takes no time."),
    ("boost N [when C]", "Adds to the score of this goal's stack."),
    (
        "when C goto STATE",
        "A transition, checked at every tick. It may also `repeat`, `finish` or `fail`.",
    ),
    ("let NAME = VALUE", "A variable that lasts to the end of its block."),
    ("if C { … } else { … }", "A choice. As a value it is `if C then A else B`."),
    ("while C { … }", "Repeats for as long as the condition holds."),
    ("for NAME in LIST { … }", "Repeats for each item of a list, or number of a range."),
    ("break", "Leaves the loop."),
    (
        "do GOAL(…) [priority N] [for D] [else { … }]",
        "Runs a goal or action to its end. `else` handles its failure.",
    ),
    ("goto STATE [after D]", "Changes state."),
    ("repeat [after D]", "Starts this state, or a goal without states, afresh."),
    ("finish [VALUE]", "Ends this goal as a success."),
    ("fail [\"why\"]", "Ends this goal as a failure."),
    ("wait D", "Spends time, and keeps the actor."),
    ("sleep D", "Lets other stacks have the actor for a time."),
    (
        "pursue GOAL(…) [priority N] [once | instead | while C]",
        "Adds a stack. The one with the highest score runs.",
    ),
    ("drop GOAL", "Ends the stacks that have this goal at their root."),
    ("say TEXT [to WHO] [with VALUE]", "Speaks to all within earshot."),
    ("note TEXT", "Writes to the event log."),
    ("noise TEXT at PLACE range N", "Raises `on noise` in those who hear it."),
    ("spawn KIND at PLACE [facing H]", "Makes an entity. `let` can keep it."),
    ("remove WHO", "Takes an entity out of the world."),
    ("place WHO at PLACE [facing H]", "Moves an entity at once."),
    ("tell WHO { … }", "Runs statements that take no time, with another `self`."),
    ("as WHO { … }", "Runs statements that take no time, with another `self`."),
    ("seeds 1..5, 9", "Repeats the test with each seed."),
    ("run D", "Runs the world."),
    (
        "expect C [within D | for D]",
        "Fails the test unless the condition holds now, comes true in time, or keeps holding.",
    ),
    ("skip D", "Moves the clock without running ticks."),
    ("restart", "Starts the world again with only its persistent memory."),
];

const BODY_LINES: &[Entry] = &[
    ("vision WIDTH [by HEIGHT] [range N]", "The cone of sight, in degrees and cells."),
    ("feelers (AHEAD, LEFT), …", "Points that turn with the body, for `feeler(i)`."),
    ("is STATUS, …", "The statuses that it starts with."),
    ("carries KIND, …", "The items that it starts with."),
    ("uses OWN for ORIGINAL", "Runs a goal of its own wherever it would run another."),
    ("has EFFECT, …", "Grants effects."),
    ("part NAME has EFFECT, …", "Grants effects through a part of the body."),
    ("hostile to KIND, …", "The kinds that it takes for enemies."),
    ("friendly to KIND, …", "The kinds that it takes for allies."),
    (
        "blocks sight | walking [when C]",
        "Closes its cell. For walking, `other` is who wants to pass.",
    ),
    ("icon \"wolf\"", "Its picture: an icon's name, an emoji or two letters."),
    ("colour \"#d95f02\"", "Its colour, by digits or by name."),
    ("color \"#d95f02\"", "Its colour, by digits or by name."),
    ("show FIELD [up to N]", "Draws a bar by the body."),
    ("member of FACTION, …", "The factions that it starts in."),
    ("enemy of FACTION, …", "Whom that faction likes, this one dislikes."),
    ("persistent", "Its memory outlives a restart of the world."),
    ("hidden", "Leaves this faction out of the reputation report."),
    ("hobby", "Its members like each other, and whoever brings it up."),
    ("secret [known to WHO, …]", "Only members, and those listed, know who is in it."),
    ("shares memory with WHO", "Two bodies, one memory."),
    ("impression N [when C]", "A term of `like`. `other` is who is judged."),
    ("fades N per D", "How fast its opinions return to 0."),
    (
        "judges DEED [like N] [trust N]",
        "What a `gift`, `theft`, `harm` or `killing` does to its opinion.",
    ),
    ("knows TOPIC \"…\" [when C]", "What it answers when asked."),
    ("factoid TOPIC \"…\" [when C]", "What it answers when asked."),
    ("story TOPIC \"…\", \"…\" [when C]", "What it tells when asked, a line at a time."),
    ("stirred by TOPIC N [says \"…\"]", "Changes its liking of whoever brings a topic up."),
    ("plays CONVERSATION, …", "The scripts that it can open."),
];

const OUTPUTS: &[Entry] = &[
    ("gain STAT + N | * N [for D]", "Adds to a stat, or multiplies it."),
    ("lose STAT + N | * N [for D]", "Subtracts from a stat, or divides it."),
    ("attack WHO", "Strikes a blow, within reach."),
    ("harm WHO N [with STATUS]", "Takes hp, and raises `hurt`."),
    ("heal WHO N", "Gives hp back."),
    ("move WHO N toward WHO", "Moves it so many cells `toward` another, or `away from` it."),
    ("teleport WHO to WHO", "Sets it down beside another."),
    ("apply STATUS to WHO [for D]", "Gives a status."),
    ("clear STATUS from WHO", "Takes a status away."),
    ("take WHO", "Picks up an item."),
    ("drop KIND", "Puts down an item."),
    ("either (A or B)", "The owner chooses one."),
    ("at random (A or B)", "Chance chooses one."),
];

/// The words that an expression gives a meaning of its own.
const IN_EXPRESSIONS: [&str; 11] =
    ["and", "or", "not", "is", "in", "then", "else", "self", "true", "false", "none"];

fn find(table: &[Entry], word: &str) -> Option<Entry> {
    table.iter().copied().find(|entry| entry.0.split(' ').next() == Some(word))
}

/// The line that a word in lower case begins.
pub fn line_help(word: &str) -> Option<Entry> {
    [DECLARATIONS, STATEMENTS, BODY_LINES].into_iter().find_map(|table| find(table, word))
}

/// The output of an effect that a word in lower case begins.
pub fn output_help(word: &str) -> Option<Entry> {
    find(OUTPUTS, word)
}

/// Whether a word would be a confusing name, even where the grammar could tell the two apart.
pub fn is_reserved(word: &str) -> bool {
    IN_EXPRESSIONS.contains(&word) || find(DECLARATIONS, word).or(find(STATEMENTS, word)).is_some()
}
