//! How text is read: values, operators, names and layout.

use glassmind_test_support::*;

#[test]
fn operators_bind_and_values_print_as_documented() {
    for truth in [
        "1 + 2 * 3 == 7 and 10 - 3 - 2 == 5 and -2 * -2 == 4 and 7 % 4 == 3",
        "true or false and false",
        "not 1 == 2 and not (not false and false)",
        "true or [1][5] == 1",
        "not (false and [1][5] == 1)",
        "2min == 120 and 3h == 10800 and 1d == 24h and 0.5s == 0.5",
        "(1, 2) + (3, 4) * 2 - (2, 2) / 2 == (6, 9) and (1, 2).y == 2",
        "[1] + [2] == [1, 2] and 2 in [1, 2] and [[1, 2]][0][1] == 2",
        r#""{1 + 1} {bob} {none} {(1, 2.5)}" == "2 bob none (1, 2.5)""#,
        "bob is person and bob is creature and not bob is item",
        "min(1, 2) + max(1, 2) + abs(-1) + clamp(9, 0, 3) + floor(1.9) + sqrt(4) == 10",
        "about(1, 1.01) and not about(1, 1.02) and offset((1, 1), north, 1) == (1, 0)",
        "[east, north, west, south] == [0, 90, 180, 270] and bob.bearing((1, 0)) == 90",
    ] {
        check("", &format!("expect {truth}"));
    }
}

#[test]
fn lists_are_copied_on_assignment() {
    check("", "let a = [1, [2]]; let b = a; b[1][0] = 5; expect a == [1, [2]] and b == [1, [5]]");
}

#[test]
fn a_range_counts_both_ends_and_variables_are_scoped_to_their_block() {
    check(
        "",
        "let sum = 0; let x = 1
         for i in 1..4 { let x = i; sum += x }
         while true { sum += 1; if sum > 11 { break } }
         expect sum == 12 and x == 1",
    );
}

#[test]
fn a_line_goes_on_inside_brackets_and_else_may_start_one() {
    check(
        "",
        "let a = [1, // one\n 2\n]\n if (false\n or false) { a = [] }\n else { a += [3] }\n expect count(a) == 3",
    );
}

#[test]
fn grammar_words_and_any_script_are_fine_as_names() {
    passes(
        r#"test "names" { let state = 1; let run = 2; let to = 3; run = run + state; run 0.1s
             expect run == to and ВОЛК is guard and 狼 in round and well.size == 2 }
           actor волк : guard at (1, 1); actor 狼 : guard at (2, 2)
           kind guard : creature; room round from (2, 2) to (3, 3)
           thing well : furniture at (5, 5) { var size = 2 }"#,
    );
}

#[test]
fn a_scenarios_name_hides_a_built_in_and_a_local_hides_both() {
    check(
        r#"define count(x) = 42; var north = 1; goal go_to(place) { mark("mine") }"#,
        r#"expect count([]) == 42 and north == 1
           let north = 2; expect north == 2
           as bob { pursue go_to((3, 1)) }; run 1s; expect bob.log == "mine" and bob.x == 1
           as bob { pursue follow_path([(3, 1)]) }; expect bob.x == 3 within 2s"#,
    );
}

#[test]
fn the_way_a_file_was_typed_changes_nothing() {
    let hash = |text: &str| {
        let mut world = world(text);
        assert_eq!(run(&mut world, 60), [""; 0]);
        world.hash()
    };
    let pieces = || BUSY.split('"').enumerate();
    let curl = |(index, piece): (usize, &str)| format!("{piece}{}", ['“', '”'][index % 2]);
    let shout = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { piece.to_uppercase() } else { piece.into() }
    };
    for (name, variant) in [
        ("BOM", format!("\u{feff}{}", BUSY.trim_start())),
        ("CRLF", BUSY.replace('\n', "\r\n")),
        ("CR", BUSY.replace('\n', "\r")),
        ("direction marks", BUSY.replace("actor ann", "actor \u{200f}ann\u{200e}")),
        ("tabs", BUSY.replace('\n', "\t\n\t")),
        ("no-break spaces", BUSY.replace(' ', "\u{a0}")),
        (
            "curly quotes",
            pieces().map(curl).collect::<String>().trim_end_matches('“').replace('\'', "’"),
        ),
        ("capitals", pieces().map(shout).collect::<Vec<_>>().join("\"")),
    ] {
        assert_eq!(hash(&variant), hash(BUSY), "{name}");
    }
    assert_ne!(hash(&format!("seed 2{BUSY}")), hash(BUSY));
}
