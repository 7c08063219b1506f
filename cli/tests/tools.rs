//! `glassmind fmt` and `glassmind sweep`, run as a user runs them.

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
fn fmt_says_when_it_changes_the_encoding() {
    let told = "a.glass: formatted, and now in UTF-8\n".into();
    assert_eq!(glassmind("fmt a.glass", b"title  \"\xe9\""), (0, told, "title \"é\"\n".into()));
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
