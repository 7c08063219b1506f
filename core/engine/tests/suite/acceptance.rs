//! The scenario files that the repository holds.

use glassmind::{Program, Severity, World};
use glassmind_lang::syntax::parse;
use glassmind_studio::testing::run_tests;

use glassmind_test_support::*;

fn all_files() -> Vec<(String, String)> {
    let files = [scenarios("tests/acceptance"), scenarios("static/examples")].concat();
    assert!(files.len() >= 5);
    files
}

#[test]
fn every_acceptance_test_is_run_and_passes() {
    let mut total = 0;
    for (name, text) in scenarios("tests/acceptance") {
        let reports: Vec<_> = run_tests(&compile(&text)).collect();
        assert_eq!(reports.len(), text.matches("\ntest ").count(), "{name}");
        total += reports.len();
        for report in reports {
            assert_eq!(report.failure, None, "{name}: {}", report.name);
        }
    }
    assert!(total >= 23, "only {total} tests ran");
}

#[test]
fn every_acceptance_world_runs_without_an_error() {
    for (name, text) in scenarios("tests/acceptance") {
        assert_eq!(run(&mut world(&text), 30), [""; 0], "{name}");
    }
}

/// Each is read from the declaration that it is cut in, so that the work grows as the files do.
#[test]
fn every_file_cut_at_any_place_parses_losslessly() {
    for (name, text) in all_files() {
        let mut start = 0;
        for (end, next) in text.char_indices() {
            let cut = &text[start..end];
            assert!(parse(cut).root.green().to_string() == cut, "{name}, bytes {start} to {end}");
            if cut.ends_with('\n') && next.is_ascii_lowercase() {
                start = end;
            }
        }
    }
}

#[test]
fn a_prefix_either_starts_a_world_or_has_an_error_inside_it() {
    for (name, text) in all_files() {
        for (end, _) in text.char_indices().step_by(text.len() / 60 + 1) {
            match Program::compile(&text[..end]) {
                Ok(program) => assert_eq!(World::new(&program).tick(), 0),
                Err(error) => {
                    let found = error.diagnostics();
                    let has_error = found.iter().any(|found| found.severity() == Severity::Error);
                    let is_inside = found.iter().all(|found| found.bytes().end <= end);
                    assert!(has_error && is_inside, "{name} up to byte {end}: {found:?}");
                }
            }
        }
    }
}

#[test]
fn npcs_behave_as_a_designer_expects() {
    let cases = scenarios("tests/behaviour");
    assert!(!cases.is_empty());
    cases.iter().for_each(|(_, text)| passes(text));
}

#[test]
fn creatures_work_out_their_own_tactics() {
    let cases = scenarios("tests/tactics");
    assert!(!cases.is_empty());
    cases.iter().for_each(|(_, text)| passes(text));
}
