use glassmind::unstable::import::session::{Request, Session};

use super::ldtk::{CAVES, DEEP};
use super::tiled::{KEEP, STONE};
use super::*;

fn add(files: &[(&str, &str)]) -> Request {
    let file = |&(name, text): &(&str, &str)| (import::base_name(name).into(), text.into());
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
