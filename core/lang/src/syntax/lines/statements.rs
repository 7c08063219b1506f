//! The lines of goals, handlers, commands and tests.

use super::row::{Line, LineRow, Needs, Part, declares, flag, line, lines_of, part, plain, value};
use crate::program::Type::{self, *};
use crate::syntax::{Role, Sort, Syntax};

const SECTION: Needs = Needs::Holder(&[Syntax::Goal, Syntax::State]);
const WORDS: Type = Usually(&Text);
const DELAY: Part = value(Duration).clause("after").offer("after 1s", "Waits first.");
const FACING: Part = value(Heading).clause("facing").offer("facing east", "The way it then faces.");
pub const PRIORITY: Part = value(Number)
    .clause("priority")
    .offer("priority 10", "The goal with the highest priority and boosts runs.");

pub const ON: LineRow =
    line(Syntax::On, "on EVENT(…) { … }", "Runs when the event happens, and takes no time.")
        .parts(&[part(Role::EVENT)])
        .examples(&["on $EachEvent { }"]);

pub const EVERY: LineRow =
    line(Syntax::Every, "every D { … }", "Runs on a timer, and takes no time.")
        .parts(&[plain(&Duration)])
        .examples(&["every 1s { }"]);

pub static STATEMENTS: &[Line] = &lines_of::<{ ROWS.len() }>(ROWS);

#[rustfmt::skip]
pub const ROWS: &[LineRow] = &[
    line(Syntax::Do, "do GOAL(…) [priority N] [for D | within D] [else { … }]", "Runs a goal or action to its end. `else` handles its failure.")
        .parts(&[
            part(Role::Started),
            PRIORITY.offer("priority 10", "The stack has this priority while the step lasts."),
            value(Duration).clause("for").offer("for 5s", "The step ends when the time is up, without failing."),
            value(Duration).clause("within").offer("within 5s", "The step fails if it is not done in time."),
            part(Role::Structure).clause("else").offer("else { }", "What to do if the step fails. Without it, the goal fails too."),
        ])
        .needs(Needs::Time)
        .examples(&["do $EachTask"]),
    line(Syntax::Wait, "wait D", "Stands still for a time, and keeps the actor.")
        .parts(&[value(Duration)])
        .needs(Needs::Time)
        .examples(&["wait 1s"]),
    line(Syntax::Sleep, "sleep D", "Lets other stacks have the actor for a time.")
        .parts(&[value(Duration)])
        .needs(Needs::Time)
        .examples(&["sleep 5s"]),
    line(Syntax::Says, "WHO says TEXT", "A line of a conversation, with the time that it takes to say.")
        .parts(&[value(Entity), value(Text).after("says")])
        .needs(Needs::Time)
        .examples(&["self says \"Good day.\""]),

    line(Syntax::Say, "say TEXT [to WHO] [with VALUE]", "Speaks to all within earshot.")
        .parts(&[
            value(WORDS),
            value(Entity).clause("to").offer("to $Entity", "Who is spoken to."),
            value(Any).clause("with"),
        ])
        .needs(Needs::Me)
        .examples(&["say \"Halt!\""]),
    line(Syntax::Noise, "noise TEXT at PLACE range N", "Raises `on noise` in those who hear it.")
        .parts(&[value(WORDS), value(Place).clause("at"), value(Number).clause("range")])
        .examples(&["noise \"clang\" at $Me range 8"]),
    line(Syntax::Note, "note TEXT", "Writes to the event log.")
        .parts(&[value(WORDS)])
        .examples(&["note \"here\""]),
    line(Syntax::Pursue, "pursue GOAL(…) [priority N] [instead]", "Adds a stack. The one with the highest score runs.")
        .parts(&[
            part(Role::Started),
            PRIORITY,
            flag("instead").offer("instead", "It replaces the stacks that have the same goal."),
            // These belong in a body, and are read here for the sake of a better message.
            value(Condition).clause("while"),
            flag("once"),
        ])
        .needs(Needs::Me)
        .examples(&["pursue $Task priority 10"]),
    line(Syntax::Drop, "drop GOAL", "Ends the stacks that have this goal at their root.")
        .parts(&[value(Goal)])
        .needs(Needs::Me)
        .examples(&["drop $Goal"]),
    line(Syntax::Assign, "VARIABLE = VALUE", "Changes a variable, a stat or a fact. `+=` adds to it, and `-=` subtracts.")
        .parts(&[part(Role::Assigned), value(Any)])
        .examples(&["$Me.hp += 1"]),
    line(Syntax::Spawn, "spawn KIND at PLACE [facing H]", "Makes an entity. `let` can keep it.")
        .parts(&[value(Class), value(Place).after("at"), FACING])
        .examples(&["spawn $Kind at $Place"]),
    line(Syntax::Place, "place WHO at PLACE [facing H]", "Moves an entity at once.")
        .parts(&[value(Entity), value(Place).after("at"), FACING])
        .examples(&["place $Me at $Place"]),
    line(Syntax::Remove, "remove WHO", "Takes an entity out of the world.")
        .parts(&[value(Entity)])
        .examples(&["remove $Entity"]),
    line(Syntax::Let, "let NAME = VALUE", "A variable that lasts to the end of its block.")
        .parts(&[declares(Sort::Local), value(Any).after("=")])
        .examples(&["let $Name = 0"]),

    line(Syntax::If, "if C { … } else { … }", "Steps that run only if a condition holds. As a value it is `if C then A else B`.")
        .parts(&[
            value(Condition),
            part(Role::Structure).clause("else").offer("else { }", "What to do if the condition does not hold."),
        ])
        .examples(&["if $Condition { }"]),
    line(Syntax::While, "while C { … }", "Repeats for as long as the condition holds.")
        .parts(&[value(Condition)])
        .examples(&["while $Condition { }"]),
    line(Syntax::For, "for NAME in LIST { … }", "Repeats for each item of a list, or number of a range.")
        .parts(&[declares(Sort::Local), value(Usually(&List)).after("in")])
        .examples(&["for each in $List { }"]),
    line(Syntax::Break, "break", "Leaves the loop.")
        .needs(Needs::Loop)
        .examples(&["break"]),
    line(Syntax::Continue, "continue", "Goes on with the loop's next round.")
        .needs(Needs::Loop)
        .examples(&["continue"]),
    line(Syntax::Tell, "tell WHO { … }", "Runs statements that take no time, with another `self`.")
        .parts(&[value(Entity)])
        .examples(&["tell $Entity { }"]),
    line(Syntax::Tell, "as WHO { … }", "The same as `tell`.")
        .parts(&[value(Entity)]),

    line(Syntax::Goto, "goto STATE [after D]", "Changes state.")
        .parts(&[part(Role::Destination), DELAY])
        .needs(Needs::Leaving)
        .examples(&["goto $EachState"]),
    line(Syntax::Repeat, "repeat [after D]", "Starts this state, or a goal without states, afresh.")
        .parts(&[DELAY])
        .needs(Needs::Leaving)
        .examples(&["repeat"]),
    line(Syntax::Finish, "finish [VALUE]", "Ends this goal as a success.")
        .parts(&[value(Any)])
        .needs(Needs::Leaving)
        .examples(&["finish"]),
    line(Syntax::Fail, "fail [\"why\"]", "Ends this goal as a failure.")
        .parts(&[value(WORDS)])
        .needs(Needs::Leaving)
        .examples(&["fail"]),

    line(Syntax::Boost, "boost N [when C]", "Adds to the score of this goal's stack.")
        .parts(&[
            value(Number).steady("boost"),
            value(Condition).clause("when").steady("boost").offer("when $Condition", "It counts only while this holds."),
        ])
        .needs(SECTION)
        .examples(&["boost 10 when $Condition"]),
    line(Syntax::When, "when C goto STATE", "A transition, checked at every tick. It may also `repeat`, `finish` or `fail`.")
        .parts(&[value(Condition).steady("when"), part(Role::Transition)])
        .needs(SECTION)
        .examples(&["when $Condition finish"]),
    line(Syntax::Meanwhile, "meanwhile GOAL(…)", "Runs a goal beside this goal or state. It may do anything but move the body.")
        .parts(&[part(Role::Started)])
        .needs(SECTION)
        .examples(&["meanwhile look_around()"]),
    line(Syntax::Cooldown, "cooldown D", "For this long after the goal ends, the actor cannot start it again.")
        .parts(&[value(Duration)])
        .needs(Needs::Holder(&[Syntax::Goal]))
        .examples(&["cooldown 5s"]),
    ON.needs(SECTION),
    EVERY.needs(SECTION),
    line(Syntax::State, "state NAME { … }", "One state of a goal. The first is entered after the plan.")
        .parts(&[declares(Sort::State)])
        .needs(Needs::Holder(&[Syntax::Goal]))
        .examples(&["state $Name { }"]),

    line(Syntax::Seeds, "seeds 1..5, 9", "Repeats the test with each seed.")
        .parts(&[plain(&Number).many()])
        .needs(Needs::Holder(&[Syntax::Test]))
        .examples(&["seeds 1..5"]),
    line(Syntax::Run, "run D", "Runs the world.")
        .parts(&[value(Duration)])
        .needs(Needs::Test)
        .examples(&["run 1s"]),
    line(Syntax::Expect, "expect C [within D | for D]", "Fails the test unless the condition holds now, comes true in time, or keeps holding.")
        .parts(&[value(Condition), value(Duration).clause("within"), value(Duration).clause("for")])
        .needs(Needs::Test)
        .examples(&["expect $Condition within 5s"]),
    line(Syntax::ExpectWay, "expect [no] way to C [avoiding C2] within D [effort N]", "Searches for something that the player could do to make C true in time. With `no`, fails the test if it finds one.")
        .parts(&[
            flag("no"),
            Part { is_optional: false, ..flag("way") },
            value(Condition).after("to").steady("way to"),
            value(Condition).clause("avoiding").steady("avoiding"),
            value(Duration).after("within"),
            value(Number).clause("effort").offer("effort 500000", "How many ticks the search may simulate."),
        ])
        .needs(Needs::Test)
        .examples(&["expect way to won() within 1min", "expect no way to won() within 10s"]),
    line(Syntax::Skip, "skip D", "Moves the clock without running ticks.")
        .parts(&[value(Duration)])
        .needs(Needs::Test)
        .examples(&["skip 1h"]),
    line(Syntax::Restart, "restart", "Starts the world again with only its persistent memory.")
        .needs(Needs::Test)
        .examples(&["restart"]),
    line(Syntax::Allow, "allow errors", "From here on, a run-time error in the world does not fail the test.")
        .parts(&[Part { is_optional: false, ..flag("errors") }])
        .needs(Needs::Test)
        .examples(&["allow errors"]),
];
