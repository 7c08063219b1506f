//! The formatter changes layout and nothing else.

use glassmind::World;
use glassmind_ide::assist::format;
use glassmind_lang::program::LIBRARY;
use glassmind_lang::syntax::{Syntax, Token, parse};
use proptest::prelude::*;

use glassmind_test_support::{BUSY, compile, run, scenarios, seeded};

fn tokens(text: &str) -> impl Iterator<Item = Token> + use<> {
    parse(text).root.descendants_with_tokens().filter_map(|part| part.into_token())
}

fn kept(text: &str) -> Vec<String> {
    let kept = tokens(text).filter(|it| matches!(it.kind(), Syntax::Comment | Syntax::MapRows));
    kept.map(|token| token.text().trim_end().into()).collect()
}

#[test]
fn indentation_spacing_and_blank_lines_are_evened_out() {
    let messy = "\n\n  TITLE   “A  {1+2}”  \n\n\n\nGoal g( a,b=-1 ){\n\n\tlet c=[ 1 ,\n// two\n- 2\n]   // kept\n\
        if a.x>b[0]and\nnot(a in 1 .. 2){wait(1s);repeat}\nelse{\ndo h (a)else{}\n\n}}\n\
        effect e :while hp<50 % ,\ngain hp*2";
    let tidy = "title \"A  {1 + 2}\"

goal g(a, b = -1) {
  let c = [1,
    // two
    -2
  ]   // kept
  if a.x > b[0] and
    not (a in 1..2) { wait (1s); repeat }
  else {
    do h(a) else { }
  } }
effect e: while hp < 50%,
  gain hp * 2
";
    assert_eq!(format(messy).unwrap(), tidy);
}

#[test]
fn map_rows_line_ends_and_a_byte_order_mark_are_kept() {
    let text = "\u{feff}map \"\"\"\r\n   ###  \r\n   #.#\r\n\"\"\"\r\nseed  2";
    assert_eq!(format(text).unwrap(), text.replace("seed  2", "seed 2\r\n"));
    assert_eq!(format(" \n").unwrap(), "");
}

#[test]
fn a_text_that_does_not_parse_is_refused_with_its_line() {
    let errors = format("seed 1\ngoal g { wait }").unwrap_err();
    assert_eq!((errors[0].line(), errors.len()), (2, 1));
}

fn samples() -> Vec<String> {
    let files = ["static/examples", "tests/acceptance", "tests"].into_iter().flat_map(scenarios);
    files.map(|file| file.1).chain([LIBRARY.into()]).collect()
}

/// Lays a text out afresh, by `choices`, without joining two words or breaking a line.
fn ruffle(text: &str, choices: &[usize], has_comments: bool) -> String {
    let mut choices = choices.iter().cycle();
    let ruffled = tokens(text).map(|token| {
        let choice = *choices.next().unwrap();
        let space = [" ", "\t", "   ", "\u{a0}"][choice % 4];
        match (token.kind(), token.text()) {
            (Syntax::Space, "\n") if has_comments && choice < 3 => format!("\n// {choice} {{ \"\n"),
            (Syntax::Space, "\n") => format!("{space}\n{space}"),
            (Syntax::Space, _) => space.into(),
            (Syntax::Keyword, word) if choice < 4 => word.to_uppercase(),
            (Syntax::Symbol, symbol @ ("," | ")" | "]" | ";" | ".." | ":")) => {
                format!("{space}{symbol}{space}")
            }
            (_, text) => text.into(),
        }
    });
    ruffled.collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn formatting_keeps_every_comment_and_map_and_is_done_after_once(
        text in prop::sample::select(samples()), choices in prop::collection::vec(0..16usize, 1..50),
    ) {
        let ruffled = ruffle(&text, &choices, true);
        let formatted = format(&ruffled).unwrap();
        prop_assert_eq!(kept(&formatted), kept(&ruffled));
        prop_assert_eq!(format(&formatted).unwrap(), formatted);
    }

    #[test]
    fn any_layout_formats_to_one_text_that_runs_as_before(
        choices in prop::collection::vec(0..16usize, 1..50),
    ) {
        let formatted = format(&ruffle(BUSY, &choices, false)).unwrap();
        prop_assert_eq!(&formatted, &format(BUSY).unwrap());
        let [before, after] = [BUSY, &formatted].map(|text| {
            let mut world = World::new(&compile(text));
            (run(&mut world, 30), world.hash())
        });
        prop_assert_eq!(before, after);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// Few of these parse, and those that do are odd.
    #[test]
    fn whatever_parses_can_be_formatted(
        line in "(wait|finish|c|x =|say|remove)( |\n|\\(|\\)|\\[|\\]|-|\\.|\\.\\.|1|\\.5|x|\"|“|”|,|;|not ){1,6}",
    ) {
        let text = format!("command c {{ {line} }}");
        if parse(&text).errors.is_empty() {
            let formatted = format(&text).unwrap();
            prop_assert_eq!(format(&formatted).unwrap(), formatted);
        }
    }
}
