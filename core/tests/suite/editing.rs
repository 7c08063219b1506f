//! The visual editors' changes to the text.

use glassmind::unstable::edit::*;
use glassmind::unstable::map::{Area, Cell};
use glassmind::unstable::syntax::{self, Syntax};
use glassmind::{Point, Program, Terrain};

const POST: &str = r#"// A post.
title "Post"
map """
  #######
  #.....#
  #.....#
  #######
  """
room yard from (1, 1) to (3, 2)
var beat = [(1, 1), (5, 1)]
var alarm = false
status wet
faction watch { size 3 }
faction gang
effect haste: while self is wet and hp < 50%, for 1 ap, gain speed * 2 and heal self 1
effect thorns: on hurt, harm source 1
effect aura: gain damage + 1
kind guard : creature { var mood = 0; member of watch; has haste; on hurt(by) { say "Ow" to by } }
actor bob : guard at (1, 1) {
  vision 90 range 5 // keen
  pursue duty() priority 10
}
player hero : creature at (5, 2)
thing coin : item at (3, 2)
crowd 2 guard in yard

goal duty {
  let laps = 0
  boost 5 when running
  // First he walks.
  state walking {
    when sees(hero) and not alarm goto chasing
    do follow_path(beat, 1s)
  }
  state chasing {
    if distance(hero) < 2 { laps += 1 } else { remember(hero, "far", true) }
    do chase(hero) else { goto walking }
    repeat after 1s
  }
}
"#;

pub fn open(text: &str) -> Sheet {
    Sheet::new(Program::compile(text).unwrap_or_else(|error| panic!("{error}\n{text}")))
}

/// Every menu that the Map and Goals views can open, and every number that they can drag.
pub fn controls(sheet: &Sheet) -> (Vec<Topic>, Vec<Dial>) {
    let (mut topics, mut rows, mut pieces) = (vec![Topic::NewGoal(None)], Vec::new(), Vec::new());
    let mut dials = vec![Dial::MapWidth, Dial::MapHeight];
    topics.extend(Section::ALL.into_iter().filter(|it| !it.is_drawn()).map(Topic::New));
    for declaration in sheet.declarations() {
        let form = sheet.form(&declaration);
        topics.extend(form.rows.as_ref().map(|_| Topic::Add(declaration.node.clone())));
        topics.push(Topic::Line(declaration.node));
        dials.extend(form.gauges.into_iter().map(|gauge| gauge.dial));
        rows.extend(form.rows.unwrap_or_default());
        pieces.extend(form.heading);
    }
    for (goal, _) in sheet.goals().into_iter().filter(|goal| goal.1) {
        let boxes = sheet.chart(&goal).unwrap().boxes;
        topics.extend([Topic::NewState, Topic::Pursuer].map(|topic| topic(boxes[0].node.clone())));
        for state in boxes {
            topics.extend(
                [Topic::Add, Topic::Line, Topic::LinkFrom].map(|topic| topic(state.node.clone())),
            );
            topics.extend(state.runs_out.then_some(Topic::Ending(state.node)));
            rows.extend(state.rows);
            pieces.extend(state.heading);
        }
    }
    for row in rows {
        topics.push(Topic::Line(row.node));
        topics.extend(row.block.map(Topic::Add));
        pieces.extend(row.pieces);
    }
    for piece in pieces {
        if let Piece::Slot(slot) = piece {
            topics.push(slot.topic);
            dials.extend(slot.dial);
        }
    }
    topics.extend(
        dials.iter().filter(|dial| !matches!(dial, Dial::Literal(_))).cloned().map(Topic::Dial),
    );
    (topics, dials)
}

fn slot(sheet: &Sheet, text: &str) -> Topic {
    let is_it = |topic: &Topic| matches!(topic, Topic::Value(node) | Topic::Name(node) if node.text() == text);
    controls(sheet).0.into_iter().find(is_it).expect(text)
}

fn line(sheet: &Sheet, start: &str) -> syntax::Node {
    let mut lines = controls(sheet)
        .0
        .into_iter()
        .filter_map(|it| if let Topic::Line(line) = it { Some(line) } else { None });
    lines.find(|line| line.to_string().starts_with(start)).expect(start)
}

fn labels(sheet: &Sheet, topic: &Topic) -> Vec<String> {
    sheet.menu(topic).offers.into_iter().map(|offer| offer.label).collect()
}

fn choose(sheet: &Sheet, topic: &Topic, label: &str) -> String {
    match sheet.menu(topic).offers.into_iter().find(|offer| offer.label == label).map(|it| it.act) {
        Some(Act::Edit(edit)) => sheet.edited(&edit),
        _ => panic!("no edit `{label}` in {:?}", labels(sheet, topic)),
    }
}

#[track_caller]
fn assert_changed(edited: &str, old: &str, new: &str) {
    assert!(POST.contains(old));
    assert_eq!(edited, POST.replacen(old, new, 1));
    open(edited);
}

#[test]
fn whatever_a_menu_offers_compiles_unless_it_takes_away_what_is_in_use() {
    let sheet = open(POST);
    let mut topics = controls(&sheet).0;
    topics.push(Topic::Link(line(&sheet, "state chasing"), line(&sheet, "state walking")));
    topics.push(Topic::Link(sheet.goal("duty").unwrap(), line(&sheet, "state walking")));
    let (mut tried, mut refused) = (std::collections::BTreeSet::new(), Vec::new());
    for topic in topics {
        let menu = sheet.menu(&topic);
        // The same text is offered in many places, and compiling takes time.
        let fresh = menu
            .offers
            .into_iter()
            .filter(|it| !it.is_code || tried.insert((menu.title.clone(), it.label.clone())));
        for offer in fresh.filter(|offer| offer.label != "Delete") {
            let Act::Edit(edit) = offer.act else { continue };
            if let Err(error) = Program::compile(&sheet.edited(&edit)) {
                refused.push(format!("{}: {}: {error}", menu.title, offer.label));
            }
        }
    }
    assert!(tried.len() > 300, "{}", tried.len());
    assert!(refused.is_empty(), "{}", refused.join("\n"));
}

#[test]
fn a_menu_offers_only_what_fits_its_slot() {
    let sheet = open(POST);
    let arguments = |call: &str| {
        let args = line(&sheet, call).children().find(|it| it.kind() == Syntax::Args).unwrap();
        labels(&sheet, &Topic::Value(args.first_child().unwrap()))
    };
    let (quarry, path) = (arguments("do chase"), arguments("do follow_path"));
    for (offers, has, lacks) in
        [(&quarry, "bob", "yard"), (&quarry, "nearest(guard)", "beat"), (&path, "beat", "bob")]
    {
        assert!(offers.contains(&has.into()) && !offers.contains(&lacks.into()), "{offers:?}");
    }
    let conditions = labels(&sheet, &slot(&sheet, "sees(hero)"));
    assert!(
        conditions.contains(&"alarm".into())
            && conditions.iter().all(|it| !it.starts_with("chance"))
    );
}

#[test]
fn a_step_goes_before_the_way_out_and_a_transition_on_top() {
    let sheet = open(POST);
    let (walking, chasing) = (line(&sheet, "state walking"), line(&sheet, "state chasing"));
    assert_changed(
        &choose(&sheet, &Topic::Add(chasing.clone()), "wait 1s"),
        "    repeat",
        "    wait 1s\n    repeat",
    );
    let back = Topic::Link(chasing.clone(), walking.clone());
    assert_changed(
        &choose(&sheet, &back, "not sees(hero)"),
        "    if dist",
        "    when not sees(hero) goto walking\n    if dist",
    );
    assert_changed(&choose(&sheet, &back, "Its steps are done"), "repeat after 1s", "goto walking");
    let on = Topic::Link(walking, chasing);
    assert_changed(
        &choose(&sheet, &on, "follow_path fails"),
        "beat, 1s)",
        "beat, 1s) else { goto chasing }",
    );
}

#[test]
fn a_state_takes_its_comment_along_and_its_transitions_away() {
    let sheet = open(POST);
    let moved = choose(&sheet, &Topic::Line(line(&sheet, "state walking")), "Move down");
    assert!(
        moved.contains("running\n  state chasing {")
            && moved.contains("  }\n  // First he walks.\n  state walking")
    );
    let without = choose(&sheet, &Topic::Line(line(&sheet, "state walking")), "Delete");
    assert!(
        !without.contains("walking")
            && without.contains("do chase(hero)\n")
            && without.contains("// First he")
    );
    open(&without);
}

#[test]
fn starting_at_another_state_keeps_the_rest_in_order() {
    let [a, b, c] =
        ["  state a { }\n", "  // Second.\n  state b { }\n", "  // Last.\n  state c { }\n"];
    let sheet = open(&format!("goal g {{\n{a}{b}{c}}}\n"));
    let edited = choose(&sheet, &Topic::Line(line(&sheet, "state c")), "Start here");
    assert_eq!(edited, format!("goal g {{\n{c}{a}{b}}}\n"));
}

#[test]
fn only_a_step_after_the_way_out_is_never_reached() {
    let sheet =
        open("goal g { if true { finish; wait 1s }; wait 2s; repeat; when false fail; wait 3s }");
    let rows = sheet.chart("g").unwrap().boxes.remove(0).rows;
    let stranded = rows.iter().filter(|row| row.is_never_reached()).map(|row| row.node.to_string());
    assert_eq!(Vec::from_iter(stranded), ["wait 1s", "wait 3s"]);
}

#[test]
fn a_condition_keeps_its_meaning_inside_another() {
    let sheet = open(POST);
    let widened = choose(&sheet, &slot(&sheet, "sees(hero)"), "… or another condition");
    assert_changed(&widened, "when sees(hero) and", "when (sees(hero) or sees(hero)) and");
    assert_changed(&choose(&sheet, &slot(&sheet, "not alarm"), "Remove"), " and not alarm", "");
    assert_changed(&choose(&sheet, &slot(&sheet, "distance(hero) < 2"), ">="), ") < 2", ") >= 2");
}

#[test]
fn the_parts_of_an_effect_come_and_go() {
    let sheet = open(POST);
    assert_changed(&choose(&sheet, &slot(&sheet, "for 1 ap"), "Remove"), " for 1 ap,", "");
    assert_changed(
        &choose(&sheet, &slot(&sheet, "self is wet and hp < 50%"), "Remove"),
        " while self is wet and hp < 50%,",
        "",
    );
    assert_changed(
        &choose(&sheet, &Topic::Line(line(&sheet, "effect aura")), "on hurt"),
        "aura: ",
        "aura: on hurt, ",
    );
}

#[test]
fn typed_speech_and_names_stay_what_they_are() {
    let sheet = open(POST);
    let speech = r#"<b>"Hi"</b> {x} \ “you”"#;
    let said = open(&sheet.edited(&sheet.enter(&slot(&sheet, "\"Ow\""), speech).unwrap()));
    let is_speech =
        |it: &Topic| matches!(it, Topic::Value(node) if node.to_string().starts_with("\"<b>"));
    let again = controls(&said).0.into_iter().find(is_speech).unwrap();
    assert_eq!(said.menu(&again).field.unwrap(), speech.replace(['“', '”'], "\""));

    let name = Topic::Name(line(&sheet, "state walking").first_child().unwrap());
    assert_eq!(
        sheet.edited(&sheet.enter(&name, " на посту ").unwrap()),
        POST.replace("walking", "на_посту")
    );
    assert!(sheet.enter(&name, "<b>").is_err() && sheet.enter(&name, "chasing").is_err());
}

#[test]
fn a_dial_changes_its_own_line_or_writes_one() {
    let sheet = open(POST);
    let gauge = |label| {
        let gauges = sheet.form(&sheet.declaration("bob").unwrap()).gauges;
        gauges.into_iter().find(|gauge| gauge.label == label).unwrap().dial
    };
    assert_changed(&sheet.edited(&sheet.turn(&gauge("Cone range"), 2)), "range 5", "range 7");
    assert_changed(
        &sheet.edited(&sheet.turn(&gauge("Speed"), 3)),
        "  vision",
        "  speed 2.3\n  vision",
    );
    assert_changed(
        &sheet.edited(&sheet.turn(&gauge("Health"), -99)),
        "  vision",
        "  hp 0\n  vision",
    );
}

#[test]
fn handles_move_turn_and_shape() {
    let sheet = open(POST);
    let (bob, yard) = (line(&sheet, "actor bob"), line(&sheet, "room yard"));
    let dragged = |grip, x, y| sheet.edited(&sheet.drag(&grip, Point::new(x, y)));
    assert_changed(
        &dragged(Grip::Start(bob.clone()), 2.2, 1.8),
        "guard at (1, 1)",
        "guard at (2, 2)",
    );
    assert_changed(
        &dragged(Grip::Facing(bob.clone()), 1.1, 5.0),
        "at (1, 1) {",
        "at (1, 1) facing south {",
    );
    assert_changed(&dragged(Grip::ConeRange(bob.clone()), 4.4, 1.0), "range 5", "range 3.5");
    assert_changed(&dragged(Grip::ConeWidth(bob), 1.0, 3.0), "vision 90", "vision 180");
    assert_changed(
        &dragged(Grip::Corner(yard.clone(), Cell::new(1, 1)), 4.5, 1.5),
        "to (3, 2)",
        "to (4, 1)",
    );
    assert_changed(&dragged(Grip::Room(yard), 99.0, 1.5), "(1, 1) to (3, 2)", "(4, 1) to (6, 2)");
}

#[test]
fn paint_keeps_the_layout_and_spares_those_who_start_there() {
    let sheet = open(POST);
    let row = Area::between(Cell::new(1, 1), Cell::new(3, 1));
    assert_changed(&sheet.edited(&sheet.paint(row.cells(), Terrain::Wall)), "#.....#", "#.##..#");
    assert_changed(
        &sheet.edited(&sheet.fill(Cell::new(2, 2), Terrain::Water)),
        "#.....#\n  #.....#",
        "#~~~~~#\n  #~~~~~#",
    );
    assert_changed(
        &sheet.edited(&sheet.turn(&Dial::MapHeight, 1)),
        "  #.....#\n",
        "  #.....#\n  #.....#\n",
    );
    let bare = open("map open 3 by 1");
    assert_eq!(
        bare.edited(&bare.paint([Cell::new(1, 0)], Terrain::Bush)),
        "map \"\"\"\n.*.\n\"\"\""
    );
    assert_eq!(bare.edited(&bare.turn(&Dial::MapWidth, 2)), "map open 5 by 1");
}

#[test]
fn new_lines_follow_the_files_line_ends_and_indentation() {
    let sheet = open("map open 5 by 5\r\ngoal g {\r\n\tstate a { }\r\n}\r\n");
    let edited = choose(&sheet, &Topic::Add(line(&sheet, "state a")), "wait 1s");
    assert_eq!(edited, "map open 5 by 5\r\ngoal g {\r\n\tstate a {\r\n\t\twait 1s\r\n\t}\r\n}\r\n");
}

#[test]
fn every_library_goal_can_be_drawn_and_copied() {
    let sheet = open(POST);
    for (goal, _) in sheet.goals().into_iter().filter(|goal| !goal.1) {
        let copied = open(&sheet.edited(&sheet.copy_goal(&goal)));
        let (original, copy) = (sheet.chart(&goal).unwrap(), copied.chart(&goal).unwrap());
        assert!(copy.is_own && !original.is_own && !copy.comment.is_empty(), "{goal}");
        assert_eq!(copy.arrows, original.arrows);
    }
}

#[test]
fn arrows_are_labelled_and_those_that_go_round_do_not_share_a_lane() {
    let sheet = open(
        "goal g { on hurt { goto c }
           state a { goto b }
           state b { do wander() else { goto a }; goto c after 2s }
           state c { when time() > 1 goto b } }",
    );
    let arrows = sheet.chart("g").unwrap().arrows;
    let shown: Vec<_> = arrows.iter().map(|it| (it.from, it.to, &*it.label, it.lane)).collect();
    assert_eq!(
        shown,
        [
            (0, 1, "start", None),
            (0, 3, "on hurt", Some(2)),
            (1, 2, "done", None),
            (2, 1, "wander fails", Some(0)),
            (2, 3, "done, after 2s", None),
            (3, 2, "time() > 1", Some(1)),
        ]
    );
}
