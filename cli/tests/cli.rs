//! The command, run as a user runs it.

use std::process::Command;

const WALK: &str = r#"title "Café"
actor zoë : creature at (1, 1) { pursue go_to((3, 1)) once }
thing penny : item at (5, 5)
test "arrives" { expect zoë.x == 3 within 2s }
"#;
const FAILING: &str = "\ntest \"wrong\" { run 1s; expect time() == 2 }";

/// Runs the command in a folder that holds `a.glass`. Gives its exit code, output and errors.
fn glassmind(arguments: &str, file: impl AsRef<[u8]>) -> (i32, String, String) {
    glassmind_with(arguments, file, |_| {})
}

fn glassmind_with(
    arguments: &str,
    file: impl AsRef<[u8]>,
    adjust: fn(&mut Command),
) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.glass"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    adjust(command.args(arguments.split(' ')).current_dir(&folder));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_sound_file_checks_and_passes_with_0() {
    assert_eq!(
        glassmind("check a.glass", WALK),
        (0, "a.glass: no errors, 0 warnings\n".into(), "".into())
    );
    assert_eq!(
        glassmind("test a.glass a.glass", WALK),
        (0, "2 passed, 0 failed\n".into(), "".into())
    );
}

#[test]
fn a_failing_test_exits_with_1_and_shows_its_line_seed_tick_and_values() {
    let (code, out, _) = glassmind("test a.glass", [WALK, FAILING].concat());
    assert_eq!(code, 1);
    assert!(out.starts_with("a.glass:6:24: FAILED \"wrong\" with seed 1 at tick 10\n"), "{out}");
    assert!(out.ends_with("time() is 1\n1 passed, 1 failed\n"), "{out}");
}

#[test]
fn a_failing_test_exits_with_1_even_if_nobody_reads_the_output() {
    let close_output = |command: &mut Command| _ = command.stdout(std::io::pipe().unwrap().1);
    assert_eq!(glassmind_with("test a.glass", FAILING, close_output).0, 1);
}

#[test]
fn a_file_with_no_tests_does_not_pass_in_silence() {
    let (code, _, errors) = glassmind("test a.glass", "");
    assert_eq!((code, &*errors), (0, "a.glass: warning: it has no tests\n"));
}

#[test]
fn a_mistake_exits_with_2_and_its_place_on_standard_error() {
    for verb in ["check", "test", "run"] {
        let (code, out, errors) =
            glassmind(&format!("{verb} a.glass"), WALK.replace("go_to", "goto"));
        assert_eq!((code, &*out), (2, ""));
        assert!(errors.starts_with("a.glass:2:41: error: unknown goal `goto`"), "{errors}");
        assert!(errors.contains("did you mean `go_to`?"), "{errors}");
    }
}

#[test]
fn other_bad_input_exits_with_2_and_its_cause() {
    for (arguments, file, cause) in [
        ("check b.glass", WALK.as_bytes(), "b.glass: error: cannot read it"),
        ("check a.glass", b"\x89PNG\0\0\0\0\0\0", "not UTF-8 text"),
        ("run a.glass --for soon", WALK.as_bytes(), "expected a duration"),
        ("run a.glass --for 99d", WALK.as_bytes(), "at most 30d"),
    ] {
        let (code, _, errors) = glassmind(arguments, file);
        assert!(code == 2 && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn run_prints_the_event_log() {
    let (code, out, _) = glassmind("run a.glass --for 2s", WALK);
    assert!(code == 0 && out.contains("0:00.1  zoë starts go_to((3, 1))\n"), "{out}");
}

#[test]
fn run_with_json_prints_one_object_whose_hash_follows_the_seed() {
    let summary = |seed: u64| {
        let (_, out, _) = glassmind(&format!("run a.glass --for 2s --json --seed {seed}"), WALK);
        serde_json::from_str::<serde_json::Value>(&out).unwrap()
    };
    let actors = serde_json::json!([{ "name": "zoë", "x": 3.0, "y": 1.0 }]);
    assert_eq!(
        summary(1),
        serde_json::json!({ "tick": 20, "hash": summary(1)["hash"], "actors": actors })
    );
    assert_ne!(summary(1)["hash"], summary(2)["hash"]);
}

#[test]
fn a_file_runs_alike_in_each_encoding_that_windows_saves() {
    let run = |bytes: Vec<u8>| glassmind("run a.glass --for 2s --json", bytes);
    let (plain, marked) = (run(WALK.into()), format!("\u{feff}{WALK}"));
    assert_eq!(plain.0, 0);
    assert_eq!(run(marked.clone().into()), plain);
    assert_eq!(run(marked.encode_utf16().flat_map(u16::to_le_bytes).collect()), plain);
    assert_eq!(run(marked.encode_utf16().flat_map(u16::to_be_bytes).collect()), plain);
}

#[test]
fn run_reports_each_run_time_error_once_on_standard_error() {
    let text = "crowd 3 creature anywhere { every 1s { note [7][1] } }\nvar broken = [7][2]";
    for options in ["", " --json"] {
        let (code, _, errors) = glassmind(&format!("run a.glass --for 2s{options}"), text);
        let lines: Vec<_> = errors.lines().collect();
        assert_eq!((code, lines.len()), (0, 3), "{errors}");
        assert!(lines[0].starts_with("a.glass: run-time error at 0:00.0: "), "{errors}");
        assert!(lines[1].contains("errs at line 1: there is no item 1"), "{errors}");
        assert_eq!(lines[2], "a.glass: 7 run-time errors in all");
    }
}

const STROLL: &str = "map open 9 by 9\nactor ann : creature at (4, 4) { pursue wander() }";

/// Runs the command in a folder that outlasts it.
fn glassmind_in(folder: &tempfile::TempDir, arguments: &str) -> (i32, String, String) {
    std::fs::write(folder.path().join("a.glass"), STROLL).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_run_that_is_saved_and_resumed_reaches_the_unbroken_hash() {
    let folder = tempfile::tempdir().unwrap();
    let unbroken = glassmind_in(&folder, "run a.glass --seed 5 --for 20s --json");
    assert!(unbroken.1.contains("\"tick\":200,\"hash\""), "{unbroken:?}");
    assert_eq!(glassmind_in(&folder, "run a.glass --seed 5 --for 7.3s --save a.glassave").0, 0);
    assert_eq!(glassmind_in(&folder, "resume a.glassave --for 2.7s --save a.glassave").0, 0);
    assert_eq!(glassmind_in(&folder, "resume a.glassave --for 10s --json"), unbroken);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_damaged_truncated_or_newer_save_exits_with_2_and_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.glassave");
    assert_eq!(glassmind_in(&folder, "run a.glass --for 1s --save a.glassave").0, 0);
    let saved = std::fs::read_to_string(&path).unwrap();
    for (text, why) in [
        (saved.replace("\"clock\":10", "\"clock\":11"), "its state does not match"),
        (saved.replace("9 by 9", "9 by 8"), "its scenario does not match"),
        (saved[..saved.len() - 1].to_owned(), "not a whole"),
        (String::new(), "not a whole"),
        (saved.replace("\"glassmind_save\":2", "\"glassmind_save\":3"), "newer"),
    ] {
        std::fs::write(&path, &text).unwrap();
        let (code, out, errors) = glassmind_in(&folder, "resume a.glassave --save a.glassave");
        assert_eq!((code, &*out), (2, ""), "{why}");
        assert!(errors.starts_with("a.glassave: error: ") && errors.contains(why), "{errors}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_save_that_would_destroy_a_file_or_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    std::fs::write(at("a.txt"), STROLL).unwrap();
    std::fs::hard_link(at("a.txt"), at("twin.glassave")).unwrap();
    std::fs::create_dir(at("inner")).unwrap();
    let others = ["a.glass", "new.glass", "inner", "missing/a.glassave"];
    for path in ["a.txt", "inner/../a.txt", "twin.glassave"].into_iter().chain(others) {
        let (code, out, errors) = glassmind_in(&folder, &format!("run a.txt --save {path}"));
        assert!(code == 2 && out.is_empty() && errors.contains("cannot save"), "{path}: {errors}");
    }
    for name in ["a.txt", "a.glass", "twin.glassave"] {
        assert_eq!(std::fs::read_to_string(at(name)).unwrap(), STROLL);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn writing_a_file_keeps_its_links_its_permissions_and_its_neighbours() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let read = |name| std::fs::read_to_string(at(name)).unwrap();
    for (name, old, verb, new) in [
        ("b.glassave", "", "run a.glass --for 1s --save", "{\"glassmind_save\""),
        ("b.glass", "seed  1", "fmt", "seed 1"),
    ] {
        std::fs::write(at(name), old).unwrap();
        std::fs::set_permissions(at(name), PermissionsExt::from_mode(0o600)).unwrap();
        std::fs::write(at(&format!("{name}.part")), "mine").unwrap();
        symlink(name, at("link")).unwrap();
        assert_eq!(glassmind_in(&folder, &format!("{verb} link")).0, 0);
        assert!(at("link").is_symlink() && read(name).starts_with(new));
        assert_eq!(at(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        std::fs::remove_file(at("link")).unwrap();
    }
    assert_eq!([read("b.glassave.part"), read("b.glass.part")], ["mine"; 2]);
}

#[test]
fn a_lesson_is_sound_unsound_or_unreadable() {
    let lesson = include_str!("../../tests/formats/lesson-1.md");
    let check = |text: &str| glassmind("lesson a.glass", text);
    assert_eq!(
        check(lesson),
        (
            0,
            "a.glass: 2 steps, 0 claims, 1 challenge, 0 wrong answers, no mistakes\n".into(),
            "".into()
        )
    );
    let (code, out, _) = check(&lesson.replace("range: 6", "range: 5"));
    assert!(code == 1 && out.starts_with("a.glass:54:1: the solution fails"), "{out}");
    let (code, _, errors) = check(&lesson.replace("@restart", "@restrat").replace("@hint", "@h"));
    assert_eq!(errors.lines().count(), 2, "{errors}");
    assert!(code == 2 && errors.starts_with("a.glass:28:1: there is no `@restrat`"), "{errors}");
}
