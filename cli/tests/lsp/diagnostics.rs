use std::fs;

use serde_json::Value;

use crate::editor::Editor;
use crate::{ATTIC, CELLAR, GAME, GUARD};

#[test]
fn an_included_file_is_checked_in_its_scenarios_even_with_no_folder_open() {
    let mut alone = Editor::start(GAME);
    alone.initialize(Value::Null);
    for mut editor in [Editor::on(GAME), alone] {
        editor.open(GUARD);
        editor.underlines(GUARD, &[]);
        editor.replace(GUARD, "chase", "chasse");
        let messages = editor.underlines(GUARD, &["chasse"]);
        assert!(messages[0].ends_with("did you mean `chase`?"), "{messages:?}");
    }
}

#[test]
fn a_scenario_far_off_in_the_workspace_is_found() {
    let level = ("a/b/c/level.glass", "include \"../../../x/y/z/part.glass\"\nvar alarm = 0");
    let mut editor = Editor::on(&[level, ("x/y/z/part.glass", "define loud() = alarm > 1")]);
    editor.open("x/y/z/part.glass");
    editor.underlines("x/y/z/part.glass", &[]);
}

#[test]
fn unsaved_text_counts_in_other_files_until_it_is_closed() {
    let mut editor = Editor::on(GAME);
    editor.open(GUARD);
    editor.replace(GUARD, "kind guard", "kind warden");
    editor.underlines(CELLAR, &["guard"]);
    editor.underlines(ATTIC, &["guard"]);
    editor.close(GUARD);
    editor.underlines(CELLAR, &[]);
    editor.underlines(ATTIC, &[]);
}

#[test]
fn a_mistake_that_only_one_level_brings_out_names_it() {
    let mut editor = Editor::on(GAME);
    editor.open(GUARD);
    editor.open(ATTIC);
    editor.replace(ATTIC, "hero", "thief");
    assert!(editor.underlines(GUARD, &["hero"])[0].ends_with("as part of levels/attic.glass"));
}

#[test]
fn files_that_change_come_and_go_on_the_disk_are_noticed() {
    let mut editor = Editor::on(&GAME[..1]);
    let path = "\"../cast/guard.glass\"";
    editor.open(CELLAR);
    assert!(
        editor.underlines(CELLAR, &[path])[0].starts_with("there is no file `cast/guard.glass`")
    );
    editor.save(GUARD, "kind guard : creatur");
    editor.underlines(GUARD, &["creatur"]);
    editor.save(GUARD, b"// caf\xe9");
    assert!(
        editor.underlines(CELLAR, &[path])[0]
            .contains("guard.glass:1:7: error: this file is not UTF-8")
    );
    editor.save(GUARD, GAME[2].1);
    editor.underlines(CELLAR, &[]);

    editor.open(GUARD);
    editor.close(CELLAR);
    fs::remove_file(editor.path(CELLAR)).unwrap();
    editor.underlines(GUARD, &["hero"]);
    editor.save("new/level.glass", GAME[0].1);
    editor.underlines(GUARD, &[]);
}

#[test]
fn an_included_files_own_tests_are_checked_as_they_would_run() {
    let mut editor = Editor::on(GAME);
    editor.open_with(GUARD, &format!("{}test \"awake\" {{ expect bob.alive }}", GAME[2].1));
    editor.underlines(GUARD, &["bob"]);
}

#[test]
fn files_that_include_each_other_and_untitled_buffers_are_scenarios() {
    let files = [
        ("a.glass", "include \"b.glass\"\nvar a = 1"),
        ("b.glass", "include \"a.glass\"\nvar b = a + c"),
    ];
    let mut editor = Editor::on(&files);
    editor.open("b.glass");
    editor.underlines("b.glass", &["c"]);
    editor.open_with("untitled:Untitled-1", "\u{feff}title \"😀\"; var x = nobody");
    editor.underlines("untitled:Untitled-1", &["nobody"]);
    editor.close("untitled:Untitled-1");
    editor.open_with("untitled:Untitled-1", "");
    editor.underlines("untitled:Untitled-1", &[]);
}
