//! A new word never breaks old text. Every word that the language knows is tried as each sort of name
//! that a scenario can give, so a later built-in, stat, library name or keyword is tried too.

use std::collections::BTreeSet;
use std::path::Path;

use glassmind::Program;
use glassmind_lang::program::builtins::{Action, Function, Procedure};
use glassmind_lang::program::{CONSTANTS, LIBRARY, Property, Trigger};
use glassmind_lang::syntax::lines::{BODY_LINES, DECLARATIONS, OUTPUTS, QUERIES, STATEMENTS};
use glassmind_lang::syntax::{Syntax, parse};
use glassmind_studio::testing::run_tests;

/// What each use is tried in. `zed` walks, so that a word which took the library's meaning, or
/// changed it, would show.
const SETTING: &str = r#"
map open 6 by 3
actor zed : creature at (0, 1) { pursue go_to((3, 1)) once }
"#;

/// `§` is the word. Beside each use are the words that it could not be in 0.1.0 either; never add to them.
const USES: &[(&str, &str)] = &[
    (
        r#"thing § : item at (1, 1)
           goal § { state § { zed.hp = 3; wait 1h } }
           goal zg { do §() for 1h }
           goal zh(§) { § += 1; if § not in [1] and § in [§, 0] { zed.hp = § } }
           test "thing" { §.value = 3; expect §.value == 3 and zed.distance(§) == 1; expect zed.x == 3 within 2s }
           test "goal" { as zed { pursue zg() priority 1 }; expect zed.hp == 3 and zed.doing(§.§) within 1s }
           test "local" { let § = [2]; §[0] = 4; as zed { pursue zh(§[0]) }; expect zed.hp == 5 within 3s }"#,
        "finish if not",
    ),
    (
        r#"var § = 1
           define §(zn) = zn + 40
           stat § = 900 good
           effect ze: gain § + 2
           actor za : creature at (5, 0) { has ze }
           test "variable" { § = § + 1; for zi in 1..§ { § -= 1 }; expect § == 0; expect zed.x == 3 within 2s }
           test "function" { let zv = §(2); expect zv == 42 and zed.§(1) == 41 }
           test "stat" { expect za.§ == 902 and zed.§ == 900 }"#,
        "if not",
    ),
    (
        r#"kind § : furniture { var zv = 7 }
           thing zt : § at (1, 1)
           command §(zp) { zed.hp += 1 }
           test "kind" { expect zt is § and zt.zv == 7 and all(§) == [zt]; expect zed.x == 3 within 1.6s }
           test "command" { as zed { §(1) }; zed.§(1); expect zed.hp == 12 }"#,
        "if not",
    ),
    (
        r#"kind zk : creature { var § = -70 }
           actor za : zk at (0, 0) facing south { § 900; pursue go_to((3, 0)) once }
           test "variable of a kind" {
             za.§ += 1; expect za.§ == 901
             expect za.sees(zed) within 0.1s; expect za.distance((3, 0)) == 0 within 2s
           }"#,
        "blocks carries color colour enemy every factoid fades feelers friendly has hidden hobby hostile icon
         impression is judges knows member on part persistent plays pursue secret shares show stirred story uses
         var vision",
    ),
];

fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_lowercase() || c == '_')
}

fn words() -> BTreeSet<String> {
    let mut words: Vec<&str> = Vec::new();
    words.extend(Function::ALL.iter().map(|it| it.signature().name));
    words.extend(Procedure::ALL.iter().map(|it| it.signature().name));
    words.extend(Action::ALL.iter().map(|it| it.signature().name));
    words.extend(Trigger::EVENTS.iter().map(|it| it.1.name));
    words.extend(Property::all().map(Property::name));
    words.extend(CONSTANTS.iter().map(|it| it.name));
    for row in [DECLARATIONS, BODY_LINES, STATEMENTS, QUERIES, OUTPUTS].into_iter().flatten() {
        words.extend(row.parts.iter().map(|part| part.word).chain([row.word]));
    }
    // A keyword that has no row is in quotes in the grammar.
    let grammar = Path::new(env!("CARGO_MANIFEST_DIR")).join("../lang/src/syntax/grammar");
    let read = |file: std::fs::DirEntry| std::fs::read_to_string(file.path()).unwrap();
    let grammar = String::from_iter(grammar.read_dir().unwrap().flatten().map(read));
    let mut words = BTreeSet::from_iter(words.into_iter().map(String::from));
    words.extend(grammar.split('"').map(String::from));

    let is_declaration = |kind| {
        matches!(kind, Syntax::Goal | Syntax::Define | Syntax::Kind | Syntax::Var | Syntax::Status)
    };
    let library = parse(LIBRARY).root.descendants().filter(|node| is_declaration(node.kind()));
    let declared = library.filter_map(|node| Some(node.first_child()?.to_string()));
    words.extend(declared);
    words.retain(|word| is_word(word));
    words
}

fn works(usage: &str, word: &str) -> bool {
    let program = Program::compile(&[SETTING, &usage.replace('§', word)].concat());
    program.is_ok_and(|program| run_tests(&program).all(|report| report.failure.is_none()))
}

#[test]
fn a_scenario_s_own_names_beat_every_word_of_the_language() {
    let words = words();
    for known in ["best", "by", "meanwhile", "curve", "speed", "go_to", "creature", "then"] {
        assert!(words.contains(known), "{known}");
    }
    let mut broken = Vec::new();
    for (usage, taken) in USES {
        assert!(works(usage, "zword"), "{usage}");
        // A use cannot do without the names that it has itself.
        let own = parse(&[SETTING, &usage.replace('§', "zword")].concat()).root;
        let own = Vec::from_iter(
            own.descendants().filter(|it| it.kind() == Syntax::Name).map(|it| it.to_string()),
        );
        let is_free =
            |word: &&String| !own.contains(word) && !taken.split_whitespace().any(|it| it == *word);
        let lost = Vec::from_iter(
            words.iter().filter(is_free).filter(|word| !works(usage, word)).cloned(),
        );
        broken.extend((!lost.is_empty()).then(|| format!("{usage}\n=> {}", lost.join(" "))));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n\n"));
}
