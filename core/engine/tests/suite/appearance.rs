//! `colour` and `show` lines.

use glassmind::{Appearance, Program, Severity};
use glassmind_test_support::{id, run, world};

fn scenario(lines: &str) -> String {
    format!(
        "var teal = \"red\"\nvar alarm = \"#f00\"\nvar hp = 77
         kind folk : creature {{ var mood = \"navy\"; var gold = 4; var not = 5; hp 8; show gold }}
         actor ann : folk at (1, 1) {{ every 1s {{ self.gold += 1 }}\n{lines} }}"
    )
}

fn after(ticks: u64, lines: &str) -> Appearance {
    let mut world = world(&scenario(lines));
    run(&mut world, ticks);
    let hash = world.hash();
    let appearance = world.appearance(id(&world, "ann")).unwrap();
    assert_eq!(world.hash(), hash);
    appearance
}

#[test]
fn a_colour_is_a_name_or_follows_the_world() {
    for (line, before, later) in [
        ("colour teal", Some("teal"), Some("teal")),
        ("color \"#0aF\"", Some("#0aF"), Some("#0aF")),
        ("colour (teal)", Some("red"), Some("red")),
        ("colour alarm", Some("#f00"), Some("#f00")),
        ("colour mood", Some("navy"), Some("navy")),
        ("colour if self.gold > 4 then \"gold\" else none", None, Some("gold")),
    ] {
        let colours = [0, 15].map(|ticks| after(ticks, line).colour);
        assert_eq!(colours.each_ref().map(Option::as_deref), [before, later], "{line}");
    }
}

#[test]
fn a_number_with_a_limit_is_a_bar_and_the_rest_is_printed() {
    for (line, wanted) in [
        ("", &[("4", Some(0.4))][..]),
        ("show self.gold", &[("4", None)]),
        ("show gold up to self.hp", &[("4", Some(0.5))]),
        ("show hp", &[("4", Some(0.4)), ("8", Some(0.8))]),
        ("show not up to 2", &[("4", Some(0.4)), ("5", Some(1.0))]),
        (
            "show mood; show \"{self.gold} coins\"",
            &[("4", Some(0.4)), ("navy", None), ("4 coins", None)],
        ),
        ("show if self.hp < 3 then \"hurt\" else none", &[("4", Some(0.4))]),
    ] {
        let Appearance { readouts, errors, .. } = after(0, line);
        assert_eq!(
            Vec::from_iter(readouts.iter().map(|it| (&*it.text, it.share))),
            wanted,
            "{line}"
        );
        assert!(errors.is_empty(), "{errors:?}");
    }
}

#[test]
fn a_line_that_errs_is_told_and_the_rest_is_drawn() {
    for (line, why) in [
        ("colour self.name", "expected a colour, but `self.name` is \"ann\""),
        ("colour \"red; top: {0}\"", "expected a colour"),
        ("show 1 / (self.hp - 8)", "divided by zero"),
        ("show hp up to self.mood", "expected a number"),
        ("show sum([n for n in 1..90000])", "too much work"),
    ] {
        let Appearance { colour, readouts, errors, .. } = after(1, line);
        assert!(matches!(&errors[..], [one] if one.contains(why)), "{line}: {errors:?}");
        assert_eq!((colour, readouts.len()), (None, 1));
    }
}

#[test]
fn plain_mistakes_are_found_before_the_run() {
    for (line, why) in [
        ("colour 3", "not a colour"),
        ("colour if self.alive then \"gren\" else \"red\"", "not a colour"),
        ("show random(1, 2)", "random"),
        ("show golde", "did you mean `gold`?"),
        ("show hp up to 0", "more than 0"),
    ] {
        let error = Program::compile(&scenario(line)).unwrap_err().to_string();
        assert!(error.contains(why), "{line}: {error}");
    }
    for line in ["colour gren", "colour \"gren\"", "colour ann"] {
        let program = Program::compile(&scenario(line)).unwrap();
        assert!(matches!(program.warnings(), [one] if one.severity() == Severity::Warning));
        assert_eq!(after(0, line).colour, None);
    }
}
