use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{ATTIC, CELLAR, GAME, GUARD};

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
fn half_typed_names_and_paths_are_completed() {
    let mut editor = Editor::on(GAME);
    for (typed, label, wanted) in [
        ("say \"😀\"; pursue cha", "chase", "pursue chase($0)"),
        ("pursue chase(he", "hero", "chase(hero"),
        ("self.", "shifts", "self.shifts"),
        ("} }\ninclude \"../le", "levels/", "\"../levels/"),
        ("} }\ninclude \"../levels/", "attic.glass", "\"../levels/attic.glass"),
    ] {
        editor.open_with(
            GUARD,
            &format!("kind guard : creature {{ var shifts = 0; every 1s {{ {typed}"),
        );
        let all = editor.ask("completion", GUARD, typed, json!({})).unwrap();
        let item = each(&all).find(|it| it["label"] == label).expect(typed);
        assert!(editor.edited(GUARD, &json!([item["textEdit"]])).ends_with(wanted), "{item}");
    }
}

#[test]
fn a_trigger_brings_completions_only_where_it_starts_a_field_or_a_path() {
    let mut editor = Editor::on(GAME);
    let typed = [
        ("var a = hero.", true),
        ("include \"", true),
        ("var a = 1.", false),
        ("var a = 1 /", false),
        ("title \"", false),
    ];
    for (typed, has_any) in typed {
        editor.open_with(CELLAR, &format!("player hero : creature at (1, 1)\n{typed}"));
        let context = json!({ "triggerKind": 2, "triggerCharacter": typed[typed.len() - 1..] });
        let all = editor.ask("completion", CELLAR, typed, json!({ "context": context })).unwrap();
        assert_eq!(all.get(0).is_some(), has_any, "{typed}");
    }
}

#[test]
fn hover_and_definition_cross_files_and_reach_the_library() {
    let mut editor = Editor::on(GAME);
    editor.open(ATTIC);
    let hover = editor.ask("hover", ATTIC, "ann : gu", json!({})).unwrap();
    assert_eq!(hover["contents"]["value"], "```glass\nkind guard : creature\n```\nKeeps watch.");
    let mut define = |file, after| {
        editor.open(file);
        let found = editor.ask("definition", file, after, json!({})).unwrap();
        (editor.show(&found), found["uri"].as_str().unwrap().to_owned())
    };
    assert_eq!(define(ATTIC, "ann : gu").0, "guard.glass: kind «guard» : creature {");
    assert_eq!(define(ATTIC, "include \"..").0, "guard.glass: «»// Keeps watch.");
    assert!(define(GUARD, "(he").0.starts_with("attic.glass: title \"🙂\"; player «hero»"));

    let (line, library) = define(GUARD, "pursue ch");
    assert!(line.starts_with("library.glass: goal «chase»("), "{line}");
    assert_eq!(define(&library, "goal ch"), (line, library.clone()));
    editor.underlines(&library, &[]);
    assert!(editor.ask("rename", &library, "goal ch", json!({ "newName": "hunt" })).is_err());
}

#[test]
fn references_are_found_in_every_level_that_shares_them() {
    let mut editor = Editor::on(GAME);
    editor.open(CELLAR);
    let mut find = |with_declaration| {
        let context = json!({ "context": { "includeDeclaration": with_declaration } });
        let all = editor.ask("references", CELLAR, "bob : gu", context).unwrap();
        Vec::from_iter(each(&all).map(|it| editor.show(it)))
    };
    let uses = [
        "cellar.glass: actor bob : «guard» at (3, 3)",
        "attic.glass: actor ann : «guard» at (3, 3)",
    ];
    assert_eq!(find(false), uses);
    assert_eq!(find(true), [uses[0], "guard.glass: kind «guard» : creature {", uses[1]]);
}

#[test]
fn a_rename_breaks_no_level_that_shares_a_file() {
    let mut editor = Editor::on(GAME);
    editor.open(CELLAR);
    let prepared = editor.ask("prepareRename", CELLAR, "player he", json!({})).unwrap();
    assert_eq!(prepared["placeholder"], "hero");
    let edit = editor.ask("rename", CELLAR, "player he", json!({ "newName": "zoë" })).unwrap();
    assert_eq!(edit["changes"].as_object().unwrap().len(), 3);
    for (file, text) in &GAME[..3] {
        let wanted = text.replace("hero", "zoë").replace('\u{feff}', "");
        assert_eq!(editor.edited(file, &edit["changes"][editor.uri(file)]), wanted);
    }
    let refusal =
        editor.ask("rename", CELLAR, "player he", json!({ "newName": "ann" })).unwrap_err();
    assert!(refusal.starts_with("in levels/attic.glass, `ann` is already"), "{refusal}");
    let refusal = editor.ask("prepareRename", CELLAR, ": crea", json!({})).unwrap_err();
    assert!(refusal.contains("keeps its name"), "{refusal}");
}

#[test]
fn symbols_are_listed_for_a_file_and_found_among_its_kin() {
    let mut editor = Editor::on(GAME);
    editor.open(GUARD);
    let all = editor.ask("documentSymbol", GUARD, "", json!({})).unwrap();
    assert_eq!(all[0]["name"], "guard");
    assert!(each(&all[0]["children"]).map(|it| &it["name"]).eq(["shifts", "on see"].iter()));
    let found = editor.request("workspace/symbol", json!({ "query": "Bb" })).unwrap();
    let found = Vec::from_iter(each(&found).map(|it| editor.show(&it["location"])));
    assert_eq!(found, ["cellar.glass: actor «bob» : guard at (3, 3)"]);
}

#[test]
fn colours_count_utf16_and_keep_within_lines() {
    let mut editor = Editor::start(&[]);
    let offer = editor.initialize(Value::Null);
    let legend = &offer["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    editor.open_with(
        "new.glass",
        "title \"😀\" // é\r\nmap \"\"\"\r\n..\r\n\"\"\"\r\nvar a = abs(1)",
    );
    let tokens = editor.ask("semanticTokens/full", "new.glass", "", json!({})).unwrap();
    let numbers = Vec::from_iter(each(&tokens["data"]).map(|it| it.as_u64().unwrap() as usize));
    let show =
        |it: &[usize]| format!("{} {} {} {}", it[0], it[1], it[2], legend[it[3]].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(numbers.chunks(5).map(show)).join(", "),
        "0 0 5 keyword, 0 6 1 string, 0 1 2 string, 0 2 1 string, 0 2 4 comment, \
         1 0 3 keyword, 0 4 3 string, 1 0 2 string, 1 0 3 string, \
         1 0 3 keyword, 0 4 1 type, 0 4 3 function, 0 4 1 number"
    );
}

#[test]
fn formatting_keeps_line_ends_and_leaves_a_broken_text_alone() {
    let mut editor = Editor::on(&[]);
    let options = json!({ "options": { "tabSize": 8, "insertSpaces": false } });
    editor.open_with("new.glass", "goal g{\r\nsay  \"😀\"}");
    let edits = editor.ask("formatting", "new.glass", "", options.clone()).unwrap();
    assert_eq!(editor.edited("new.glass", &edits), "goal g {\r\n  say \"😀\" }\r\n");
    editor.replace("new.glass", "}", "");
    assert_eq!(editor.ask("formatting", "new.glass", "", options), Ok(Value::Null));
}
