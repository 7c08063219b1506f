//! The Why tab tells each change of mind with what came just before it.

use glassmind::Topic;

use super::{Page, carried};

const TEXT: &str = "map open 12 by 5
thing torch : furniture at (3, 1)
actor guard : creature at (1, 2) {
  vision 90 range 4
  pursue stand()
  on see(x) { if x == thief { pursue stare(x) priority 5 } }
}
actor thief : creature at (9, 2)
goal stand { wait 1h }
goal stare(x) {
  state watching {
    when not sees(x) goto wondering
    wait 1h
  }
  state wondering { wait 1s }
}
";

fn turns(page: &Page) -> Vec<String> {
    let turns = carried(&page.brief_why()).unwrap().turns;
    let lines = turns.iter().flat_map(|turn| [turn].into_iter().chain(&turn.details));
    lines.map(|finding| finding.text.clone()).collect()
}

#[test]
fn a_turn_has_its_sighting_its_line_or_the_goal_that_ended() {
    let mut page = Page::load(TEXT);
    let thief = page.id("thief");
    let place =
        |x| super::Action::Input(glassmind::Input::Place(thief, glassmind::Point::new(x, 2.0)));
    page.step(10).send(place(4.0)).step(10).send(place(9.0)).step(20);
    assert_eq!(
        turns(&page),
        [
            "At 0:03.1, guard resumes stand.",
            "Just before: guard finishes stare.",
            "At 0:02.1, guard enters stare.wondering.",
            "By the line `when not sees(x) goto wondering`.",
            "Just before: guard loses sight of thief.",
            "At 0:01.1, guard starts stare(thief).",
            "Just before: guard sees thief."
        ]
    );
    assert_eq!(
        turns(page.scrub(15)),
        [
            "At 0:01.1, guard starts stare(thief).",
            "Just before: guard sees thief.",
            "At 0:00.1, guard starts stand()."
        ]
    );
}

#[test]
fn sightings_of_furniture_are_only_in_the_detailed_log() {
    let mut page = Page::load(TEXT);
    page.step(1);
    let sighting = page.journal.lines(1).find(|it| it.line.sentence == "guard sees torch");
    assert_eq!(sighting.map(|it| it.line.topic), Some(Topic::Step));
}
