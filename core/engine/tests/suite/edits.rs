//! What a running world carries across a rename, and how it follows values that an edit changes.

use glassmind::{Input, Point, Topic, World};
use glassmind_lang::renames::Renames;
use glassmind_test_support::*;

#[track_caller]
fn edit(world: &mut World, old: &str, new: &str) -> Vec<String> {
    let text = world.program().text();
    assert!(text.contains(old));
    world.apply(&Input::Edit(text.replace(old, new))).unwrap();
    sentences(world, Topic::Note)
}

#[test]
fn a_rename_and_its_undoing_leave_the_run_as_it_would_have_been() {
    let names = [
        "ann", "cat", "hero", "folk", "coin", "yard", "tired", "shouts", "heard", "rounds",
        "resting",
    ];
    let mut start = world(BUSY);
    run(&mut start, 45);
    for name in names {
        let (mut renamed, mut plain) = (start.clone(), start.clone());
        let words = BUSY.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
        let rename = |word: &str| match word[..word.len() - 1] == *name {
            true => word.replace(name, "Other"),
            false => word.into(),
        };
        renamed.apply(&Input::Edit(words.map(rename).collect())).unwrap();
        let notes = sentences(&renamed, Topic::Note);
        assert!(notes.iter().all(|note| note.contains("renamed from")), "{name}: {notes:?}");
        assert_eq!(World::restore(&renamed.save()).unwrap().hash(), renamed.hash(), "{name}");
        renamed.apply(&Input::Edit(BUSY.into())).unwrap();
        assert_eq!(
            (run(&mut renamed, 30), renamed.hash()),
            (run(&mut plain, 30), plain.hash()),
            "{name}"
        );
    }
}

#[test]
fn a_renamed_actor_goes_on_even_if_its_body_changes_too() {
    let mut world =
        world("map open 12 by 5\nactor ann : creature at (1, 2) { pursue go_to((10, 2)) once }");
    run(&mut world, 30);
    let ann = id(&world, "ann");
    edit(&mut world, "ann : creature at (1, 2) {", "anna : creature at (1, 2) { hp 3;");
    assert_eq!((id(&world, "anna"), position(&world, "anna").x.round()), (ann, 7.0));
    run(&mut world, 30);
    assert_eq!(position(&world, "anna"), Point::new(10.0, 2.0));
}

#[test]
fn another_actor_in_another_place_or_of_another_kind_is_no_rename() {
    let old = "kind wolf : creature\nactor ann : creature at (1, 2)";
    for new in ["actor bob : creature at (3, 2)", "actor bob : wolf at (1, 2)"] {
        let text = format!("kind wolf : creature\n{new}");
        assert!(Renames::between(&old.into(), &text.as_str().into()).is_empty(), "{new}");
    }
}

/// The lowest row that the guard reaches in 18 s, after an edit in the 5th tick.
fn lowest_after(declarations: &str, old: &str, new: &str) -> f64 {
    let mut world = world(&format!("map open 12 by 9\n{declarations}"));
    run(&mut world, 5);
    edit(&mut world, old, new);
    let row = |_| {
        assert_eq!(run(&mut world, 1), [""; 0]);
        position(&world, "guard").y
    };
    (0..180).map(row).fold(0.0, f64::max)
}

#[test]
fn a_running_goal_follows_an_edit_of_what_it_was_given() {
    let (guard, route) = ("actor guard : creature at (2, 2)", "[(2, 2), (8, 2)]");
    for declarations in [
        format!("var route = {route}\n{guard} {{ pursue follow_path(route) }}"),
        format!("define route() = {route}\n{guard} {{ pursue follow_path(route()) }}"),
        format!("{guard} {{ var route = {route}; pursue follow_path(self.route) }}"),
        format!(
            "var route = {route}\n{guard} {{ pursue work() }}\ngoal work {{ do follow_path(route) }}"
        ),
        format!(
            "var route = {route}\n{guard} {{ every 0.1s {{ if time() < 0.3 {{ pursue follow_path(route) }} }} }}"
        ),
        format!("var post = (8, 2)\n{guard} {{ pursue go_to(post) once }}"),
        format!(
            "var post = (8, 2)\n{guard} {{ pursue work() once }}\ngoal work {{ do follow_path([(2, 2), post]) }}"
        ),
    ] {
        assert_eq!(lowest_after(&declarations, "(8, 2)", "(8, 7)"), 7.0, "{declarations}");
    }
}

#[test]
fn a_route_may_be_cut_short_under_its_walker() {
    let text = "var route = [(2, 2), (2, 2), (8, 2), (8, 7)]
                actor guard : creature at (2, 2) { pursue follow_path(route) }";
    assert_eq!(lowest_after(text, "(2, 2), (2, 2), (8, 2), (8, 7)", "(2, 3)"), 3.0);
}

#[test]
fn an_edit_elsewhere_disturbs_no_call_whose_arguments_move_or_are_drawn() {
    let mut world = world(
        "map open 12 by 9\nvar other = 1
         actor ann : creature at (2, 2) { pursue wander(self.position) }
         actor bob : creature at (2, 4) { pursue go_to((random(6, 9), 4)) }",
    );
    run(&mut world, 15);
    assert_eq!(edit(&mut world, "other = 1", "other = 2"), [""; 0]);
}
