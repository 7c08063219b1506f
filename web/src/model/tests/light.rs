//! The Torch tool, and the dials for daylight.

use glassmind::Point;
use glassmind_ide::edit::{Dial, MenuTarget};

use super::{Action, Page};
use crate::model::{Change, EditorGesture, Pencil, View};

#[test]
fn a_torch_lights_a_room_that_was_made_dark() {
    let mut page = Page::load("map open 20 by 5\nroom cellar from (0, 0) to (9, 4)\n");
    page.send(Action::Show(View::Map));
    for (room, level) in [(None, "0.5"), (Some("cellar"), "0.2"), (Some("cellar"), "0")] {
        let opened = page.editors.opened().unwrap();
        let room = room.map(|name| opened.declaration(name).unwrap().node.clone());
        page.in_editors(Change::Ask(MenuTarget::Dial(Dial::Daylight(room)), Default::default()));
        page.in_editors(Change::Enter(level.into()));
    }
    page.in_editors(Change::Hold(Pencil::Torch));
    let press = page.editor_press(Point::new(1.0, 2.0), 0.3).unwrap();
    page.send(Action::Edit(press)).send(Action::Edit(EditorGesture::Lift));
    let light = [1.0, 4.0, 9.0, 15.0].map(|x| page.world().light(Point::new(x, 2.0)));
    assert_eq!(light, [1.0, 0.5, 0.0, 0.5], "{}", page.draft.text());
}
