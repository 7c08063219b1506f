//! Scenarios of several files: `include` and `extend`.

use glassmind::{DiagnosticCode, Input, Program, Project, World};
use glassmind_lang::base::limits;
use glassmind_studio::testing::run_tests;

use glassmind_test_support::*;

const MANOR: &str = "tests/acceptance/manor/manor.glass";

/// Runs the opened file's tests, and gives how many there are.
#[track_caller]
fn passed(project: &Project) -> usize {
    let reports: Vec<_> = run_tests(&compile_project(project)).collect();
    assert!(reports.iter().all(|report| report.failure.is_none()), "{reports:#?}");
    reports.len()
}

fn mistakes(files: &[(&str, &str)]) -> String {
    Program::compile_project(&project(files)).unwrap_err().to_string()
}

#[test]
fn the_manor_passes_its_own_tests_and_no_others() {
    let manor = read_project(MANOR);
    assert_eq!((manor.files().len(), passed(&manor)), (4, 2));
    assert_eq!(compile_project(&manor).title(), "A scenario in four files");
    let manners = compile_project(&manor.opening("cast/manners.glass"));
    assert_eq!(run_tests(&manners).map(|it| it.failure.is_some()).collect::<Vec<_>>(), [true]);
}

#[test]
fn a_text_that_is_cut_into_files_runs_as_it_did() {
    let [kinds, goals] = ["kind coin", "goal rounds"].map(|start| BUSY.find(start).unwrap());
    let middle = BUSY.find("actor cat").unwrap();
    let opened = format!("{}include \"x/a.glass\"\n{}", &BUSY[..kinds], &BUSY[middle..goals]);
    let a = format!("include \"../b.glass\"\nseed 9\n{}", &BUSY[kinds..middle]);
    let cut = project(&[("m.glass", &opened), ("b.glass", &BUSY[goals..]), ("x/a.glass", &a)]);
    let mut worlds = [world(BUSY), World::new(&compile_project(&cut))];
    worlds.iter_mut().for_each(|world| assert_eq!(run(world, 150), [""; 0]));
    assert_eq!(worlds[0].hash(), worlds[1].hash());
}

#[test]
fn a_file_comes_in_once_and_one_that_is_not_included_does_not_count() {
    let opened = r#"format 1; include "m.glass"; include "a.glass"; include "./x/../a.glass"
        test "" { expect count == 1 }"#;
    let a = "format 1; include \"m.glass\"; var count = 1; test \"\" { expect nobody }";
    assert_eq!(
        passed(&project(&[("m.glass", opened), ("a.glass", a), ("b.glass", "var count = {")])),
        1
    );
}

#[test]
fn extending_adds_lines_as_a_child_would_and_the_last_wins() {
    let opened = r#"include "cast.glass"
        extend guard { speed 3; var rank = 2; carries item; every 0.1s { self.beats += 10 } }
        extend creature { var legs = 2; zeal 5 }
        extend ann { var own = 1; carries key }
        test "" {
          expect bob.speed == 3 and cy.speed == 3 and ann.speed == 5 and cy.rank == 2
          expect ann.own == 1 and key.carrier == ann and bob.legs == 2 and bob.zeal == 5
          expect bob.beats == 11 within 0.2s
        }"#;
    let cast = "stat zeal = 1 good
        kind guard : creature { speed 1; var beats = 0; every 0.1s { self.beats += 1 } }
        extend guard { speed 2 }
        kind captain : guard; thing key : item
        actor ann : guard at (1, 1) { speed 5 }; actor bob : guard at (3, 1); actor cy : captain at (5, 1)";
    assert_eq!(passed(&project(&[("m.glass", opened), ("cast.glass", cast)])), 1);
}

#[test]
fn a_mistake_names_its_file_and_the_other_place() {
    let with = |opened: &str, other| {
        mistakes(&[("m.glass", &format!("include \"x/a.glass\"\n{opened}")), ("x/a.glass", other)])
    };
    for (opened, other, wanted) in [
        (
            "map open 3 by 3",
            "\n\nmap open 4 by 4",
            "m.glass:2:1: there is already a `map` on line 3 of x/a.glass",
        ),
        ("goal g { }", "goal G { }", "m.glass:2:6: `g` is already declared on line 1 of x/a.glass"),
        ("", "goal g { do nap() }", "x/a.glass:1:13: unknown"),
        ("", "\ngoal g {", "x/a.glass:2:8: this `{` is never closed"),
        ("", "map \"\"\"\n..\n.?\n\"\"\"", "x/a.glass:3:2: "),
        ("", "format 2", "x/a.glass:1:1: this file is in format 2"),
        ("kind k : item", "extend k { sped 2 }", "x/a.glass:1:12: unknown stat or variable `sped`"),
        ("extend nobody { hp 1 }", "", "m.glass:2:8: unknown kind or entity `nobody`"),
        ("extend n { }", "var n = 1", "m.glass:2:8: `n` is not a kind or entity"),
        ("extend item", "", "m.glass:2:12: expected `{`"),
    ] {
        let found = with(opened, other);
        assert!(found.starts_with(wanted) && !found.contains('\n'), "{found}");
    }
}

#[test]
fn a_bad_include_is_one_error_whatever_that_file_would_have_declared() {
    for (path, wanted) in [
        ("guards.glass", "there is no file `guards.glass` (did you mean `cast/guards.glass`?)"),
        ("cast/gaurds.glass", "did you mean `cast/guards.glass`?"),
        ("cast/guards", "ends in `.glass`"),
        ("cast\\guards.glass", "separated by `/`"),
        ("/cast/guards.glass", "starts from the folder"),
        ("C:/cast/guards.glass", "starts from the folder"),
        ("{1}.glass", "plain text"),
    ] {
        let opened =
            format!("include \"{path}\"\nactor bob : guard at (90, 90) {{ pursue rounds() }}");
        let found = mistakes(&[("m.glass", &opened), ("cast/guards.glass", "")]);
        assert!(found.starts_with("m.glass:1:9: ") && !found.contains('\n'), "{found}");
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn the_new_words_and_a_command_of_another_file_are_still_names() {
    passes(
        "kind k : creature { var include = 0; var extend = 0 }\nactor extend : k at (1, 1) {\ninclude 1\nextend 2\n}
        test \"\" { let include = extend.include; extend.extend += include; expect extend.extend == 3 }",
    );
    let opened = r#"include "a.glass"; actor bob : creature at (1, 1)
        test "" { as bob { place(2, 3) }; expect sum == 5 }"#;
    let other = "var sum = 0; command place(a, b) { sum = a + b }";
    assert_eq!(passed(&project(&[("m.glass", opened), ("a.glass", other)])), 1);
}

#[test]
fn a_run_time_error_names_its_file_and_one_in_the_library_blames_its_caller_there() {
    let opened = "include \"a.glass\"\nactor bob : creature at (1, 1) { pursue g(0) once }";
    for statement in ["note 1 / n", "do follow_path(n)"] {
        let other = format!("goal g(n) {{\n\n{statement}\n}}");
        let program = compile_project(&project(&[("m.glass", opened), ("a.glass", &other)]));
        let errors = run(&mut World::new(&program), 2);
        assert!(errors[0].contains("at line 3 of a.glass: "), "{errors:?}");
    }
}

#[test]
fn a_save_holds_every_file() {
    let manor = read_project(MANOR).with("notes.glass", "not yet {");
    let mut world = World::new(&compile_project(&manor));
    run(&mut world, 7);
    let saved = world.save();
    let mut restored = World::restore(&saved).unwrap();
    assert_eq!(restored.program().project(), &manor);
    assert_eq!((run(&mut world, 40), world.hash()), (run(&mut restored, 40), restored.hash()));
    let damaged = World::restore(&saved.replace("Good evening", "Good morning")).unwrap_err();
    assert!(damaged.to_string().contains("does not match its hash"));
}

#[test]
fn a_save_of_the_second_format_opens_with_its_files() {
    let saved = include_str!("../../../../tests/formats/save-2.glassave");
    let mut world = World::restore(saved).unwrap();
    assert_eq!((world.tick(), world.program().project().files().len()), (7, 4));
    assert_eq!((run(&mut world, 50), var(&world, "porter", "greeted")), (vec![], "1".into()));
}

#[test]
fn a_running_world_follows_an_edit_a_rename_and_a_move_in_any_file() {
    let manor = read_project(MANOR);
    let mut world = World::new(&compile_project(&manor));
    run(&mut world, 5);
    let (porter, hash) = (id(&world, "porter"), world.hash());

    let [guards, manners] = ["cast/guards.glass", "cast/manners.glass"];
    let both = [guards, manners].map(|path| manor.get(path).unwrap()).concat();
    world.apply(&Input::EditProject(manor.with(guards, &both).with(manners, ""))).unwrap();
    assert_eq!(world.hash(), hash);

    let rename =
        |all: Project, (path, text): (&str, &str)| all.with(path, &text.replace("porter", "valet"));
    world.apply(&Input::EditProject(manor.files().fold(manor.clone(), rename))).unwrap();
    assert_eq!(id(&world, "valet"), porter);

    let text = world.program().text().replace("speed 3", "speed 4");
    world.apply(&Input::Edit(text)).unwrap();
    assert_eq!(world.variable(Some(porter), "speed"), Ok(glassmind::Value::Number(4.0)));
    assert_eq!((run(&mut world, 50), var(&world, "valet", "greeted")), (vec![], "1".into()));
}

#[test]
fn each_limit_is_met_exactly_and_gathering_stops_there() {
    let code = |project: Project| {
        Program::compile_project(&project).err().map(|it| it.diagnostics()[0].code())
    };
    let next = |path: &str| path.trim_end_matches(".glass").parse::<usize>().unwrap() + 1;
    let chain = |last: usize| {
        let text = |n| if n > last { String::new() } else { format!("include \"{n}.glass\"") };
        Project::new("0.glass", &text(1))
            .gather(|path| Ok::<_, ()>(Some(text(next(path)))))
            .unwrap()
    };
    let fan = |count: usize, text: &str| {
        let lines: String = (1..count).map(|n| format!("include \"{n}.glass\"\n")).collect();
        Project::from(&*lines).gather(|_| Ok::<_, ()>(Some(text.into()))).unwrap()
    };
    assert_eq!([chain(limits::INCLUDE_DEPTH), fan(limits::FILES, "")].map(code), [None, None]);
    let large = format!("//{}", " ".repeat(limits::FILE_BYTES / 2));
    for past in [
        chain(limits::INCLUDE_DEPTH + 1),
        chain(usize::MAX),
        fan(limits::FILES + 1, ""),
        fan(99, &large),
    ] {
        assert!(past.files().len() <= limits::FILES + 1 && past.bytes() < 2 * limits::FILE_BYTES);
        assert_eq!(code(past), Some(DiagnosticCode::OverLimit));
    }
}

#[test]
fn a_hosts_map_replaces_any_other_and_moves_no_line() {
    use glassmind::Terrain::{Bush, Floor, Wall};
    let mapped = |main: &str| {
        let level = "map \"\"\"\r\n..\r\n..\r\n\"\"\"\r\nactor ann : creature at (2, 0)";
        let project = project(&[("main.glass", main), ("level.glass", level)]);
        Program::compile_project(&project.with_map([&[Wall, Bush, Floor][..]]))
    };
    let world = World::new(&mapped("include \"level.glass\" // no line end").unwrap());
    assert_eq!((world.size(), world.terrain(glassmind::Point::new(1.0, 0.0))), ((3, 1), Bush));
    for (main, line) in
        [("map \"\"\"\n.\n\"\"\"\nactor bob : nobody at (2, 0)", 4), ("map open", 1)]
    {
        assert_eq!(mapped(main).unwrap_err().diagnostics()[0].line(), line);
    }
}
