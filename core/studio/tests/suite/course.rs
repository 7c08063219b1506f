//! The lessons that come with the page.

use std::path::{Path, PathBuf};

use glassmind::World;
use glassmind_studio::lessons::*;
use glassmind_test_support::*;
use rayon::prelude::*;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/lessons")
}

fn file(name: &str) -> String {
    std::fs::read_to_string(folder().join(format!("{name}.md"))).unwrap()
}

fn course() -> Vec<(Listing, Lesson)> {
    let read = |listing: Listing| {
        let lesson = Lesson::read(&file(&listing.name));
        let lesson = lesson.unwrap_or_else(|mistakes| panic!("{}: {mistakes:?}", listing.name));
        (listing, lesson)
    };
    read_index(&file("index")).unwrap().into_iter().map(read).collect()
}

fn told(listing: &Listing, mistakes: Vec<Mistake>) -> Vec<String> {
    mistakes.iter().map(|mistake| format!("{}.md, {mistake}", listing.name)).collect()
}

#[test]
fn claims_hold_wrong_answers_fail_and_solutions_pass() {
    let proved = course().into_par_iter().flat_map(|it| told(&it.0, it.1.prove().mistakes));
    assert_eq!(proved.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_lesson_has_claims_and_a_challenge_and_each_challenge_three_wrong_answers() {
    for (Listing { name, .. }, lesson) in course() {
        assert!(lesson.steps.iter().any(|step| !step.claims.is_empty()), "{name}");
        assert!(lesson.challenges().next().is_some(), "{name}");
        for step in lesson.challenges() {
            assert!(step.wrong_answers().count() >= 3, "{name}: {}", step.title);
        }
    }
}

#[test]
fn no_challenge_needs_what_the_course_has_not_shown() {
    let mut shown = Vocabulary::default();
    let unshown = course().into_iter().flat_map(|it| told(&it.0, shown.learn(&it.1)));
    assert_eq!(Vec::from_iter(unshown), [""; 0]);
}

#[test]
fn the_index_lists_every_lesson_and_each_step_has_something_to_do() {
    let course = course();
    assert_eq!(course.len() + 1, folder().read_dir().unwrap().count());
    for (listing, lesson) in course {
        assert_eq!(listing.title, lesson.title);
        for step in &lesson.steps {
            let asks_to_drag =
                |part: &Part| matches!(part, Part::Paragraph(it) if it.contains("**"));
            let is_control = |it: &Control| !matches!(it.widget, Widget::Code { .. });
            assert!(step.controls().any(is_control) || step.parts.iter().any(asks_to_drag));
            let program = step.compile(&step.given).unwrap();
            assert_eq!(program.warnings(), [], "{}", step.title);
            assert_eq!(run(&mut World::new(&program), 100), [""; 0], "{}", step.title);
            assert_eq!(step.answers_in(program.text()).as_ref(), Some(&step.given));
        }
    }
}
