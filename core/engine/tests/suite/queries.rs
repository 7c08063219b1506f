//! Comprehensions and `best`: their mistakes, their cost and their explanations.

use glassmind::{DiagnosticCode, Input, Program, World};
use glassmind_test_support::*;
use proptest::prelude::*;

#[test]
fn the_scenario_of_queries_passes() {
    passes(include_str!("../../../../tests/queries.glass"));
}

fn error_of(map: &str, value: &str) -> Option<String> {
    let text =
        format!("{map}\nactor ann : creature at (1, 1) {{ every 0.1s {{ let it = {value} }} }}");
    run(&mut world(&text), 1).pop()
}

#[test]
fn mistakes_in_the_text_are_named() {
    use DiagnosticCode::*;
    for (line, code, words) in [
        ("let a = best n in [1]", Grammar, "expected `by`"),
        ("let a = [1, n for n in [1]]", Grammar, "no other items"),
        ("let a = [n for n in creature]", WrongType, "a list or a range"),
        ("let a = best n in [1] by \"high\"", WrongType, "expected a number"),
        ("let a = [n for n in [n]]", UnknownName, "`n`"),
        ("let a = [n for n in [1]]; note n", UnknownName, "`n`"),
        ("boost best n in [1] by random(0, 1)", RandomDraw, "may not draw"),
        ("continue", Misplaced, "no loop"),
        ("do idle() for 1s within 2s", Contradiction, "one time limit"),
        ("cooldown 1s; cooldown 2s", DeclaredTwice, "already has a cooldown"),
        ("state s { cooldown 1s }", Misplaced, "directly in a goal"),
        ("if true { meanwhile idle() }", Misplaced, "a goal or a state"),
        ("meanwhile attack()", WrongCount, "1 argument"),
    ] {
        let error = Program::compile(&format!("goal g {{ {line} }}")).expect_err(line);
        let found = error.diagnostics();
        assert!(found.len() == 1 && found[0].code() == code, "{line}: {error}");
        assert!(error.to_string().contains(words), "{line}: {error}");
    }
}

#[test]
fn mistakes_in_a_run_are_named() {
    for (value, words) in [
        ("[n for n in self.hp]", "expected a list or a range, but `self.hp` is 10"),
        ("best n in [self] by n", "expected a number, but `n` is ann"),
        ("best n in [1] if n by n", "expected true or false"),
        ("[-n for n in [none]]", "cannot multiply none"),
        ("sum([1, \"a\"])", "expected a number, found text"),
        ("curve(1, [])", "from left to right"),
        ("curve(1, [(2, 0), (1, 1)])", "from left to right"),
        ("ln(0)", "above 0"),
        ("pow(-1, 0.5)", "whole powers"),
        ("pow(0, -1)", "divided by zero"),
        ("exp(1000)", "too large"),
        ("open_cells(self)", "a place and a distance"),
        ("[n for n in 1..150000]", "at most 100000 items"),
        ("best n in 1..pow(10, 30) by n", "ran on and on"),
        ("[[0 for b in 1..1000 if false] for a in 1..1000]", "ran on and on"),
    ] {
        let error = error_of("", value).expect(value);
        assert!(error.contains(words), "{value}: {error}");
    }
}

/// A route costs 50 steps and a turn has 200,000, so none of these could afford a route for each cell.
#[test]
fn the_walks_of_one_best_share_a_search() {
    let row = |y: usize| match y {
        90 => "#".repeat(100),
        _ if y % 10 == 5 => format!("{}.", "#".repeat(99)),
        _ => ".".repeat(100),
    };
    let map = format!(
        "map \"\"\"\n{}\n\"\"\"\ndefine far(p) = walking_distance(p, (3, 80))",
        Vec::from_iter((0..100).map(row)).join("\n")
    );
    for score in [
        "-walking_distance(p)",
        "far(p)",
        "walking_distance(p) - walking_distance((50, 50), p) + far(p)",
    ] {
        assert_eq!(
            error_of(&map, &format!("best p in open_cells(self, 200) by {score}")),
            None,
            "{score}"
        );
    }
}

#[test]
fn a_near_choice_on_a_vast_map_stays_near_though_some_cells_are_walled_in() {
    let mut rows = vec![".".repeat(2000); 2000];
    for (y, cells) in [(3, "####"), (4, "#..#"), (5, "####")] {
        rows[y].replace_range(3..7, cells);
    }
    let map = format!("map \"\"\"\n{}\n\"\"\"", rows.join("\n"));
    // A survey of all of it would take 125,000 steps, and so a turn could not afford three.
    let near = "best p in open_cells(self, 9) by -walking_distance(p)";
    assert_eq!(error_of(&map, &format!("[{near}, {near}, {near}]")), None);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_shared_search_measures_as_a_lone_one_does(cells in prop::collection::vec(0..7usize, 80), start in 0..80usize) {
        let terrain = |(index, &cell): (usize, &usize)| if index == start { '.' } else { b"....#~~"[cell] as char };
        let cells = String::from_iter(cells.iter().enumerate().map(terrain));
        let rows = Vec::from_iter((0..8).map(|y| &cells[10 * y..10 * y + 10])).join("\n");
        passes(&format!(
            "map \"\"\"\n{rows}\n\"\"\"
             actor ann : creature at ({}, {})
             test \"it\" {{
               let all = open_cells(ann, 20)
               let alone = []
               for p in all {{
                 alone += [ann.walking_distance(p)]
                 expect (ann.path_to(p) == none) == (ann.walking_distance(p) == none)
               }}
               expect [ann.walking_distance(p) for p in all] == alone
               expect [walking_distance(p, ann) for p in all] == alone
             }}",
            start % 10,
            start / 10
        ));
    }
}

const CHOOSER: &str = "
    actor ann : creature at (1, 1) { pursue choose() once }
    goal choose {
      let spot = best p in [(2, 1), (4, 1), (3, 1), (9, 1), (1, 1), (1, -5)]
        if p != self.position and distance(p) < 7 by walking_distance(p)
      wait 2s
    }";

const TABLE: &str = "
  1. (4, 1) scores 3
  2. (3, 1) scores 2
  3. (2, 1) scores 1
  (9, 1) is left out: `distance(p) < 7` does not hold, at 8
  (1, 1) is left out: `p != self.position` does not hold
  (1, -5) is left out: `walking_distance(p)` meets `none`";

#[test]
fn a_ranking_lasts_as_long_as_its_goal_through_a_save_or_an_edit() {
    let explained = |world: &World| world.explain(id(world, "ann")).unwrap();
    let mut world = world(CHOOSER);
    run(&mut world, 10);
    let mut edited = world.clone();
    edited.apply(&Input::Edit(format!("// A new line.\n{CHOOSER}"))).unwrap();
    for world in [&world, &World::restore(&world.save()).unwrap(), &edited] {
        let text = explained(world);
        assert!(text.contains("At tick 1, `best p in [") && text.contains(TABLE), "{text}");
    }
    run(&mut world, 15);
    assert!(!explained(&world).contains("best"));
}

#[test]
fn a_long_ranking_keeps_the_best_and_counts_the_rest() {
    let mut world = world(
        "actor ann : creature at (1, 1) { every 0.1s { note best n in 1..5000 if n > 10 by n } }",
    );
    run(&mut world, 3);
    let text = world.explain(id(&world, "ann")).unwrap();
    assert!(text.contains("At tick 3,") && text.contains("1. 5000 scores 5000"), "{text}");
    assert!(text.contains("And 1995 more with a lower score, 3000 more not kept."), "{text}");
    assert_eq!(text.matches("At tick").count(), 1);
}
