use glassmind_import::session::{Choice, Preview, Request, Session};

use super::ldtk::{CAVES, DEEP};
use super::tiled::{KEEP, STONE};

fn add(files: &[(&str, &str)]) -> Request {
    let file =
        |&(name, text): &(&str, &str)| (glassmind_import::base_name(name).into(), text.into());
    Request::Add(files.iter().map(file).collect())
}

#[track_caller]
fn shown(session: &mut Session, request: Request) -> Preview {
    session.answer(request).unwrap().unwrap().0
}

fn flip(choice: &Choice) -> Request {
    Request::Pick(choice.material, choice.flip())
}

#[test]
fn files_may_come_in_any_order() {
    let whole = shown(&mut Session::default(), add(&[("a.png", "\0"), STONE, KEEP]));
    assert!(whole.walls.starts_with("38 walls"), "{}", whole.walls);

    let mut session = Session::default();
    assert_eq!(shown(&mut session, add(&[KEEP])).missing, ["tiles/stone.tsx"]);
    assert_eq!(shown(&mut session, add(&[STONE])), whole);

    let mut session = Session::default();
    assert!(session.answer(add(&[STONE])).unwrap_err().contains("open the map that uses it"));
    assert_eq!(shown(&mut session, add(&[KEEP])), whole);
}

#[test]
fn a_cell_of_the_picture_names_what_a_click_on_it_toggles() {
    let mut session = Session::default();
    let guess = shown(&mut session, add(&[KEEP, STONE]));
    let pond = &guess.plot.choices[guess.plot.cells[2 * 12 + 8].unwrap() as usize];
    assert_eq!((&*pond.label, pond.count, pond.terrain.is_some()), ("stone:2 (pond)", 4, false));
    let picked = shown(&mut session, flip(pond));
    assert!(picked.notes[0].starts_with("4 cells of water") && !picked.is_guess);
    assert_eq!(shown(&mut session, Request::Guess), guess);
}

#[test]
fn the_chosen_level_outlasts_adding_its_file_but_not_another_map() {
    let mut session = Session::default();
    assert_eq!(shown(&mut session, add(&[CAVES])).levels, ["Mouth", "Deep"]);
    assert_eq!(shown(&mut session, Request::Level("Deep".into())).missing, [DEEP.0]);
    assert!(shown(&mut session, add(&[DEEP])).walls.starts_with("1 wall in 2 by 1"));
    assert_eq!(shown(&mut session, add(&[KEEP])).title, "keep");
    assert!(session.answer(add(&[("bad.tmx", "<map")])).unwrap_err().starts_with("bad.tmx"));
}

fn toggle(session: &mut Session, before: &Preview, label: &str) -> Preview {
    let choice = before.plot.choices.iter().find(|choice| choice.label == label).expect(label);
    shown(session, flip(choice))
}

fn ticked(preview: &Preview) -> Vec<&str> {
    preview
        .plot
        .choices
        .iter()
        .filter(|choice| choice.terrain.is_some())
        .map(|choice| &*choice.label)
        .collect()
}

#[test]
fn picks_outlast_added_files_and_join_the_better_guess() {
    let mut session = Session::default();
    let bare = shown(&mut session, add(&[KEEP]));
    toggle(&mut session, &bare, "Crates");
    let whole = shown(&mut session, add(&[STONE]));
    assert_eq!(ticked(&whole), ["Crates", "stone:1 (masonry)"]);
    assert!(whole.walls.starts_with("40 walls") && !whole.is_guess, "{}", whole.walls);

    let picked = toggle(&mut session, &whole, "stone:1 (masonry)");
    assert_eq!(ticked(&picked), ["Crates"]);
    assert!(session.answer(add(&[("bad.tmx", "<map")])).is_err());
    assert_eq!(shown(&mut session, add(&[KEEP, STONE])), picked);

    let below = r#"<objectgroup name="Rugs"/><objectgroup id="2""#;
    let redrawn = KEEP.1.replace(r#"<objectgroup id="2""#, below);
    assert_eq!(ticked(&shown(&mut session, add(&[(KEEP.0, &redrawn)]))), ["Crates"]);
}

#[test]
fn each_level_keeps_its_own_picks() {
    let mut session = Session::default();
    let guess = shown(&mut session, add(&[CAVES, DEEP]));
    let mouth = toggle(&mut session, &guess, ticked(&guess)[0]);
    let deep = shown(&mut session, Request::Level("Deep".into()));
    assert!(deep.is_guess && !mouth.is_guess);
    assert_eq!(shown(&mut session, add(&[CAVES])), deep);
    assert_eq!(shown(&mut session, Request::Level("Mouth".into())), mouth);

    shown(&mut session, Request::Level("Deep".into()));
    let renamed = CAVES.1.replace(r#""Deep""#, r#""Abyss""#);
    assert_eq!(shown(&mut session, add(&[(CAVES.0, &renamed)])).title, "Mouth");
}

#[test]
fn an_update_needs_only_the_map_and_keeps_the_picks() {
    let mut first = Session::default();
    let guards = ("guards.glass", "kind guard : creature { speed 5 }");
    let (guess, parcel) = first.answer(add(&[KEEP, STONE, guards])).unwrap().unwrap();
    assert_eq!(guess.includes, [("guards.glass".into(), true)]);
    let project = toggle(&mut first, &guess, "Crates").project;

    let mut session = Session::default();
    assert_eq!(session.answer(Request::Open(project, parcel.unwrap().sources)), Ok(None));
    let update =
        shown(&mut session, add(&[(KEEP.0, &KEEP.1.replace(r#"x="40" y"#, r#"x="56" y"#))]));
    assert_eq!(update.summary, ["moved `Player_start`"]);
    assert!(update.is_update && update.missing.is_empty() && update.walls.starts_with("40 walls"));
    assert!(update.notes.iter().any(|note| note.starts_with("used the earlier `stone.tsx`")));
    assert_eq!(update.project.get(guards.0), Some(guards.1));

    let apart = shown(&mut session, Request::Update(false));
    assert!(!apart.is_update && apart.is_guess && !apart.missing.is_empty());
    assert_eq!(apart.includes, [("guards.glass".into(), false)]);
}

#[test]
fn a_file_that_is_given_again_replaces_the_scenario_s_version_only_when_ticked() {
    let (first, edited) = ("kind guard : creature\n", "kind guard : creature { speed 5 }\n");
    for path in ["guards.glass", "ai/guards.glass"] {
        let project = shown(&mut Session::default(), add(&[KEEP, STONE])).project;
        let own = format!("{}include \"{path}\"\n", project.text());
        let mut session = Session::default();
        session
            .answer(Request::Open(project.with_text(&own).with(path, edited), Vec::new()))
            .unwrap();

        let kept = shown(&mut session, add(&[KEEP, STONE, ("guards.glass", first)]));
        assert_eq!((kept.project.get(path), kept.project.files().count()), (Some(edited), 3));
        assert!(kept.cautions[0].contains("keeps its own version"), "{:?}", kept.cautions);

        let replaced = shown(&mut session, Request::Include(path.into(), true));
        assert_eq!(replaced.project.get(path), Some(first));
        assert!(replaced.cautions[0].starts_with("this replaces") && replaced.changes.compiles());

        let same = shown(&mut session, add(&[("guards.glass", &edited.replace('\n', "\r\n"))]));
        assert!(same.cautions.is_empty(), "{:?}", same.cautions);
    }
}
