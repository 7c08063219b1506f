//! The Door tool, and locking what it makes.

use glassmind::Point;

use super::{Action, Page};
use crate::model::{Change, EditorGesture, Pencil, View};

const TEXT: &str = "map \"\"\"
#######
#..#..#
#######
\"\"\"
actor ann : creature at (1, 1) { pursue go_to((5, 1)) }
";

fn draw(page: &mut Page, pencil: Pencil, x: f64) {
    page.send(Action::Show(View::Map)).in_editors(Change::Hold(pencil));
    let press = page.editor_press(Point::new(x, 1.0), 0.3).unwrap();
    page.send(Action::Edit(press)).send(Action::Edit(EditorGesture::Lift));
}

#[test]
fn a_door_goes_into_a_wall_and_opens_for_whoever_was_given_its_key() {
    for (key_x, end_x) in [(1.0, 5.0), (4.0, 1.0)] {
        let mut page = Page::load(TEXT);
        draw(&mut page, Pencil::Door, 3.0);
        draw(&mut page, Pencil::Key, key_x);
        assert!(
            page.draft.text().contains("door at (3, 1) {\n  needs key_1\n}"),
            "{}",
            page.draft.text()
        );
        assert_eq!(page.step(40).place("ann"), (end_x, 1.0));
    }
}

#[test]
fn the_tool_says_why_it_cannot_make_a_door() {
    let own = format!("{TEXT}thing door : furniture at (4, 1)\n");
    let own_kind = format!("{TEXT}kind door : furniture {{ blocks walking }}\n");
    for (text, x, why) in [
        (TEXT, 1.0, "starts there"),
        (TEXT, 9.0, "off the map"),
        (&own, 3.0, "Rename"),
        (&own_kind, 3.0, "Rename"),
    ] {
        let mut page = Page::load(text);
        draw(&mut page, Pencil::Door, x);
        assert!(page.told().contains(why) && page.draft.text() == text, "{}", page.told());
    }
}
