use glassmind_import::session::{Preview, Request, Session};

use super::ldtk::{CAVES, DEEP};
use super::tiled::{KEEP, STONE};

fn add(files: &[(&str, &str)]) -> Request {
    let file =
        |&(name, text): &(&str, &str)| (glassmind_import::base_name(name).into(), text.into());
    Request::Add(files.iter().map(file).collect())
}

#[test]
fn files_may_come_in_any_order() {
    let whole = Session::default().answer(add(&[("a.png", "\0"), STONE, KEEP])).unwrap();
    assert!(whole.walls.starts_with("38 walls"), "{}", whole.walls);

    let mut session = Session::default();
    assert_eq!(session.answer(add(&[KEEP])).unwrap().missing, ["tiles/stone.tsx"]);
    assert_eq!(session.answer(add(&[STONE])).unwrap(), whole);

    let mut session = Session::default();
    assert!(session.answer(add(&[STONE])).unwrap_err().contains("open the map that uses it"));
    assert_eq!(session.answer(add(&[KEEP])).unwrap(), whole);
}

#[test]
fn a_cell_of_the_picture_names_what_a_click_on_it_toggles() {
    let mut session = Session::default();
    let guess = session.answer(add(&[KEEP, STONE])).unwrap();
    let pond = &guess.choices[guess.cells[2 * 12 + 8].unwrap() as usize];
    assert_eq!((&*pond.label, pond.count, pond.is_wall), ("stone:2 (pond)", 4, false));
    let picked = session.answer(Request::Toggle(pond.source)).unwrap();
    assert!(picked.walls.starts_with("42 walls") && !picked.is_guess, "{}", picked.walls);
    assert_eq!(session.answer(Request::Guess).unwrap(), guess);
}

#[test]
fn the_chosen_level_outlasts_adding_its_file_but_not_another_map() {
    let mut session = Session::default();
    assert_eq!(session.answer(add(&[CAVES])).unwrap().levels, ["Mouth", "Deep"]);
    assert_eq!(session.answer(Request::Level("Deep".into())).unwrap().missing, [DEEP.0]);
    assert!(session.answer(add(&[DEEP])).unwrap().text.contains("\n.#\n"));
    assert_eq!(session.answer(add(&[KEEP])).unwrap().title, "keep");
    assert!(session.answer(add(&[("bad.tmx", "<map")])).unwrap_err().starts_with("bad.tmx"));
}

fn toggle(session: &mut Session, shown: &Preview, label: &str) -> Preview {
    let choice = shown.choices.iter().find(|choice| choice.label == label).expect(label);
    session.answer(Request::Toggle(choice.source)).unwrap()
}

fn ticked(preview: &Preview) -> Vec<&str> {
    preview.choices.iter().filter(|choice| choice.is_wall).map(|choice| &*choice.label).collect()
}

#[test]
fn picks_outlast_added_files_and_join_the_better_guess() {
    let mut session = Session::default();
    let bare = session.answer(add(&[KEEP])).unwrap();
    toggle(&mut session, &bare, "Crates");
    let whole = session.answer(add(&[STONE])).unwrap();
    assert_eq!(ticked(&whole), ["Crates", "stone:1 (masonry)"]);
    assert!(whole.walls.starts_with("40 walls") && !whole.is_guess, "{}", whole.walls);

    let picked = toggle(&mut session, &whole, "stone:1 (masonry)");
    assert_eq!(ticked(&picked), ["Crates"]);
    assert!(session.answer(add(&[("bad.tmx", "<map")])).is_err());
    assert_eq!(session.answer(add(&[KEEP, STONE])).unwrap(), picked);

    let below = r#"<objectgroup name="Rugs"/><objectgroup id="2""#;
    let redrawn = KEEP.1.replace(r#"<objectgroup id="2""#, below);
    assert_eq!(ticked(&session.answer(add(&[(KEEP.0, &redrawn)])).unwrap()), ["Crates"]);
}

#[test]
fn each_level_keeps_its_own_picks() {
    let mut session = Session::default();
    let guess = session.answer(add(&[CAVES, DEEP])).unwrap();
    let mouth = toggle(&mut session, &guess, ticked(&guess)[0]);
    let deep = session.answer(Request::Level("Deep".into())).unwrap();
    assert!(deep.is_guess && !mouth.is_guess);
    assert_eq!(session.answer(add(&[CAVES])).unwrap(), deep);
    assert_eq!(session.answer(Request::Level("Mouth".into())).unwrap(), mouth);

    session.answer(Request::Level("Deep".into())).unwrap();
    let renamed = CAVES.1.replace(r#""Deep""#, r#""Abyss""#);
    assert_eq!(session.answer(add(&[(CAVES.0, &renamed)])).unwrap().title, "Mouth");
}
