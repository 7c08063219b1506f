use glassmind_import::moving_ai::read_trips;
use glassmind_lang::map::{Cell, Grid};

use super::*;

const YARD: &str = include_str!("../../../../tests/maps/yard.map");

#[test]
fn trees_water_and_out_of_bounds_are_walls() {
    assert_eq!(walls(YARD), ".#... .#.#. ...#.");
    assert_eq!(walls("WIDTH\t2\nHeight  1\nmap\n.t"), ".#");
}

#[test]
fn a_map_that_differs_from_its_header_is_refused_at_the_line() {
    for (old, new, cause) in [
        (".T.O.", ".T.O", "6:1: error: this row has 4 cells, and the width is 5"),
        (".T.O.", ".T.O..", "6:1: error: this row has 6 cells, and the width is 5"),
        (".T.O.", ".T?O.", "6:3: error: `?` is not a Moving AI cell"),
        ("height 3", "height 4", "the map ends after 3 of its 4 rows"),
        ("height 3", "height 2", "7:1: error: this row is past the height of 2"),
        ("height 3", "height three", "2:1: error: `three` is not a size"),
        ("height 3", "height 99999", "5 by 99999 cells; it must be from 1 by 1 to 2048 by 2048"),
        ("height 3", "", "the `height` is missing"),
    ] {
        let refusal = refusal(&YARD.replace(old, new));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn rows_of_routes_are_read_however_they_are_spaced() {
    let read = |text: &str| read_trips("a.scen", text.as_bytes(), &Grid::open(5, 3));
    let trips = read("version 1.0\r\n\r\n0 my maps/a.map  5 3\t0 1 4 2 4.41").unwrap();
    assert_eq!((trips.len(), trips[0].from, trips[0].to), (1, Cell::new(0, 1), Cell::new(4, 2)));
    for (text, cause) in [
        ("version 1\n0 a 5 3 0 0 1 3 1", "2:1: error: (1, 3) is outside the map"),
        ("version 1\n0 a 5 3 0 0 1 1", "expected a bucket"),
        ("0 0 0 1 1", "expected a bucket, a map, two points"),
        ("0 a 5 3 0 x 1 1 1", "`x` is not a number"),
        ("version 1", "lists no routes"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
