//! `glassmind fmt`, `sweep` and `solve`, run as a user runs them.

use std::fs;
use std::process::Command;

const YARD: &str = include_str!("../../tests/experiments/yard.glass");

/// Runs the command beside `a.glass`. Gives its exit code, all that it printed, and that file.
fn glassmind(arguments: &str, file: impl AsRef<[u8]>) -> (i32, String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.glass");
    fs::write(&path, file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed, fs::read(path).unwrap())
}

#[test]
fn fmt_rewrites_a_file_and_check_only_reports_it() {
    let (messy, tidy) = ("\u{feff}seed   2 // é\r\n", "\u{feff}seed 2 // é\r\n");
    assert_eq!(glassmind("fmt a.glass", messy), (0, "a.glass: formatted\n".into(), tidy.into()));
    let reported = "a.glass: not formatted\n".into();
    assert_eq!(glassmind("fmt --check a.glass", messy), (1, reported, messy.into()));
    assert_eq!(glassmind("fmt --check a.glass", tidy), (0, String::new(), tidy.into()));
}

#[test]
fn fmt_keeps_a_file_in_utf16() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let (messy, tidy) = (utf16("\u{feff}title  \"Двор\""), utf16("\u{feff}title \"Двор\"\n"));
    assert_eq!(glassmind("fmt a.glass", messy), (0, "a.glass: formatted\n".into(), tidy));
}

#[test]
fn every_command_refuses_another_encoding_and_leaves_the_file_alone() {
    let file = encoding_rs::WINDOWS_1251.encode("seed  1\ntitle \"Двор\"").0.to_vec();
    let told = "a.glass:2:8: error: this file is not UTF-8 text; save it as UTF-8\n";
    let verbs =
        ["fmt", "fmt --check", "check", "test", "solve", "run", "resume", "lesson", "import"];
    for verb in verbs.into_iter().chain(["sweep --list", "routes a.glass"]) {
        let found = glassmind(&format!("{verb} a.glass"), &file);
        assert_eq!(found, (2, told.into(), file.clone()), "{verb}");
    }
}

#[test]
fn fmt_leaves_a_file_with_a_mistake_alone_and_goes_on_past_a_missing_one() {
    let (code, printed, file) = glassmind("fmt a.glass", "seed  1\nseed )");
    assert_eq!((code, file), (2, "seed  1\nseed )".into()));
    assert!(printed.starts_with("a.glass:2:6: "), "{printed}");
    let (code, _, file) = glassmind("fmt missing.glass a.glass", "seed  1");
    assert_eq!((code, file), (2, "seed 1\n".into()));
}

const SWEEP: &str = "sweep a.glass --vary guard.vision_width=20..260:120 --seeds 1..6 --for 10s \
                     --until guard.sees(thief)";

/// The page's journey expects the same file. Write it afresh when the rules of a run change.
#[test]
fn a_sweep_gives_the_recorded_rows_on_any_number_of_threads() {
    let recorded = include_str!("../../tests/experiments/yard.csv");
    for threads in ["", " --threads 1", " --threads 5"] {
        let (code, printed, _) = glassmind(&format!("{SWEEP} --csv{threads}"), YARD);
        assert_eq!((code, printed.lines().collect::<Vec<_>>()), (0, recorded.lines().collect()));
    }
}

#[test]
fn a_sweep_sums_up_each_point_and_lists_what_can_be_varied() {
    let sweep =
        "sweep a.glass --vary thief.speed=1,2.5 --seeds 1,2 --for 0s --measure -thief.speed";
    let summary = "-thief.speed
thief.speed  runs  held  mean  least  median  most
1            2     -     -1    -1     -1      -1
2.5          2     -     -2.5  -2.5   -2.5    -2.5
";
    assert_eq!(glassmind(sweep, YARD).1, summary);
    assert!(glassmind("sweep a.glass --list", YARD).1.contains("guard.vision_range  4      3\n"));
}

#[test]
fn a_sweep_that_cannot_run_exits_with_2_and_the_cause() {
    let cases = [
        ("--vary thief.sped=1 --measure 1", "did you mean `thief.speed`?"),
        ("--vary thief.speed=3..1 --measure 1", "a range goes upward"),
        ("--vary thief.speed=1..1e9 --measure 1", "at most 10000 values"),
        ("--vary thief.speed=1..9000 --measure 1", "100000 runs"),
        ("--vary thief.speed=-1 --measure 1", "line 4: `speed` cannot be negative"),
        ("--measure theif.x", "did you mean `thief`?"),
        ("--for 0s --until thief.x", "expected true or false, found a number"),
        ("--seeds 1.5 --measure 1", "whole number"),
        ("--seeds 1", "--measure"),
    ];
    for (options, cause) in cases {
        let (code, printed, _) = glassmind(&format!("sweep a.glass {options}"), YARD);
        assert!(code == 2 && printed.contains(cause), "{options}: {printed}");
    }
}

#[test]
fn a_sweep_measures_a_run_that_errs_and_tells_of_its_error() {
    let text = "var at = 0\nactor bob : creature at (1, 1) { every 1s { note [7][at] } }";
    let sweep = "sweep a.glass --vary at=0,1 --seeds 1 --for 3s --measure bob.x";
    let error = "at 0:01.0, bob errs at line 2: there is no item 1";
    let (code, printed, _) = glassmind(&format!("{sweep} --csv"), text);
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!((code, lines[1]), (0, "0,1,1,"));
    assert!(lines[2].starts_with(&format!("1,1,1,\"{error}")), "{printed}");
    let warning = format!("a.glass: warning: 1 run had run-time errors; the first: {error}");
    assert!(lines[3].starts_with(&warning), "{printed}");
    let summary = glassmind(sweep, text).1;
    let last_cells = summary.lines().skip(1).take(3).filter_map(|row| row.rsplit(' ').next());
    assert_eq!(last_cells.collect::<Vec<_>>(), ["errors", "0", "1"]);
}

const LEVEL: &str = include_str!("../../tests/ways/storeroom.glass");

#[test]
fn solve_prints_a_test_that_passes_and_the_same_on_any_number_of_threads() {
    // Its way is explored for, rehearsed and planned.
    let level = include_str!("../../tests/ways/crossing.glass");
    let (code, printed, _) = glassmind("solve a.glass --seed 7 --threads 1", level);
    assert_eq!((code, &printed), (0, &glassmind("solve a.glass --seed 7 --threads 3", level).1));
    assert!(printed.ends_with(" ticks simulated\n") && printed.contains("\n  seeds 7\n"));
    let test = &printed[..printed.find("\n}\n").unwrap() + 3];
    assert_eq!(glassmind("test a.glass", [level, test].concat()).1, "1 passed, 0 failed\n");
}

/// Each copy of this world has a list of its own, and to keep them all would take gigabytes.
#[cfg(target_os = "linux")]
#[test]
fn solve_drops_copies_to_stay_within_its_memory_and_still_finds_the_way() {
    let ballast =
        "extend you { var marks = [x for x in 1..20000]; every 0.5s { self.marks += [0] } }";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [LEVEL, ballast].concat()).unwrap();
    let solve = |options: &str| {
        let limited = format!("ulimit -d 500000 && exec \"$0\" solve \"$1\" --threads 1 {options}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &limited, env!("CARGO_BIN_EXE_glassmind")]).arg(file.path());
        shell.output().unwrap().status.code()
    };
    assert_eq!(solve("--until false --effort 30000"), Some(1));
    assert_eq!(solve("--effort 30000"), Some(0));
}

#[test]
fn solve_exits_1_when_it_finds_no_way_and_2_when_it_cannot_search() {
    let (code, printed, _) = glassmind("solve a.glass --within 5s --effort 3000", LEVEL);
    assert!(code == 1 && printed.ends_with(" 3000 ticks simulated\n"), "{printed}");
    for (options, told) in [
        ("--until you.carries(iron_kee)", "did you mean `iron_key`?"),
        ("--until you.hp", "must be true or false"),
        ("--avoid chance(0.5)", "random"),
        ("--effort 0", "from 1 to"),
        ("--within soon", "a duration"),
    ] {
        let (code, printed, _) = glassmind(&format!("solve a.glass {options}"), LEVEL);
        assert!(code == 2 && printed.contains(told), "{options}: {printed}");
    }
}
