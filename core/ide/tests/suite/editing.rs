//! The visual editors' changes to the text.

use glassmind::{Point, Program, Terrain, World};
use glassmind_ide::edit::*;
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Stat;
use glassmind_lang::syntax::{self, Syntax};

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

pub fn edited(scenario: &OpenScenario, edit: &Edit) -> String {
    scenario.edited(edit).text().into()
}

pub fn open(text: &str) -> OpenScenario {
    OpenScenario::new(Program::compile(text).unwrap_or_else(|error| panic!("{error}\n{text}")))
}

/// Every menu that the Map and Goals views can open, and every number that they can drag.
pub fn controls(scenario: &OpenScenario) -> (Vec<MenuTarget>, Vec<Dial>) {
    let (mut targets, mut rows, mut pieces) =
        (vec![MenuTarget::NewGoal(None)], Vec::new(), Vec::new());
    let mut dials = vec![Dial::MapWidth, Dial::MapHeight];
    targets.extend(Section::ALL.into_iter().filter(|it| !it.is_drawn()).map(MenuTarget::New));
    for declaration in scenario.declarations() {
        let form = scenario.form(&declaration);
        targets.extend(form.rows.as_ref().map(|_| MenuTarget::Add(declaration.node.clone())));
        targets.push(MenuTarget::Line(declaration.node));
        dials.extend(form.gauges.into_iter().map(|gauge| gauge.dial));
        rows.extend(form.rows.unwrap_or_default());
        pieces.extend(form.heading);
    }
    for (goal, _) in scenario.goals().into_iter().filter(|goal| goal.1) {
        let boxes = scenario.chart(&goal).unwrap().boxes;
        targets.extend(
            [MenuTarget::NewState, MenuTarget::Pursuer].map(|target| target(boxes[0].node.clone())),
        );
        for state in boxes.into_iter().filter(StateBox::runs_steps) {
            targets.extend(
                [MenuTarget::Add, MenuTarget::Line, MenuTarget::LinkFrom]
                    .map(|target| target(state.node.clone())),
            );
            targets.extend(state.runs_out.then_some(MenuTarget::Ending(state.node)));
            rows.extend(state.rows);
            pieces.extend(state.heading);
        }
    }
    for row in rows {
        targets.push(MenuTarget::Line(row.node));
        targets.extend(row.block.map(MenuTarget::Add));
        pieces.extend(row.pieces);
    }
    for piece in pieces {
        if let Piece::Slot(slot) = piece {
            targets.push(slot.target);
            dials.extend(slot.dial);
        }
    }
    targets.extend(
        dials
            .iter()
            .filter(|dial| !matches!(dial, Dial::Literal(_)))
            .cloned()
            .map(MenuTarget::Dial),
    );
    (targets, dials)
}

pub fn slot(scenario: &OpenScenario, text: &str) -> MenuTarget {
    let is_it = |target: &MenuTarget| matches!(target, MenuTarget::Value(node) | MenuTarget::Name(node) if node.text() == text);
    controls(scenario).0.into_iter().find(is_it).expect(text)
}

pub fn line(scenario: &OpenScenario, start: &str) -> syntax::Node {
    let mut lines = controls(scenario)
        .0
        .into_iter()
        .filter_map(|it| if let MenuTarget::Line(line) = it { Some(line) } else { None });
    lines.find(|line| line.to_string().starts_with(start)).expect(start)
}

pub fn labels(scenario: &OpenScenario, target: &MenuTarget) -> Vec<String> {
    scenario.menu(target).offers.into_iter().map(|offer| offer.label).collect()
}

pub fn choose(scenario: &OpenScenario, target: &MenuTarget, label: &str) -> String {
    match scenario
        .menu(target)
        .offers
        .into_iter()
        .find(|offer| offer.label == label)
        .map(|it| it.action)
    {
        Some(MenuAction::Edit(edit)) => edited(scenario, &edit),
        _ => panic!("no edit `{label}` in {:?}", labels(scenario, target)),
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
    let scenario = open(POST);
    let mut targets = controls(&scenario).0;
    let walking = Destination::State(line(&scenario, "state walking"));
    targets.push(MenuTarget::Link(line(&scenario, "state chasing"), walking.clone()));
    targets.push(MenuTarget::Link(scenario.goal("duty").unwrap(), walking));
    let (mut tried, mut refused) = (std::collections::BTreeSet::new(), Vec::new());
    for target in targets {
        let menu = scenario.menu(&target);
        // The same text is offered in many places, and compiling takes time.
        let fresh = menu.offers.into_iter().filter(|it| {
            !(it.is_code || it.help.starts_with('`'))
                || tried.insert((menu.title.clone(), it.label.clone()))
        });
        for offer in fresh.filter(|offer| offer.label != "Delete") {
            let MenuAction::Edit(edit) = offer.action else { continue };
            if let Err(error) = Program::compile(&edited(&scenario, &edit)) {
                refused.push(format!("{}: {}: {error}", menu.title, offer.label));
            }
        }
    }
    assert!(tried.len() > 300, "{}", tried.len());
    assert!(refused.is_empty(), "{}", refused.join("\n"));
}

#[test]
fn a_menu_offers_only_what_fits_its_slot() {
    let scenario = open(POST);
    let arguments = |call: &str| {
        let args = line(&scenario, call).children().find(|it| it.kind() == Syntax::Args).unwrap();
        labels(&scenario, &MenuTarget::Value(args.first_child().unwrap()))
    };
    let (quarry, path) = (arguments("do chase"), arguments("do follow_path"));
    for (offers, has, lacks) in
        [(&quarry, "bob", "yard"), (&quarry, "nearest(guard)", "beat"), (&path, "beat", "bob")]
    {
        assert!(offers.contains(&has.into()) && !offers.contains(&lacks.into()), "{offers:?}");
    }
    let conditions = labels(&scenario, &slot(&scenario, "sees(hero)"));
    assert!(
        conditions.contains(&"alarm".into())
            && conditions.iter().all(|it| !it.starts_with("chance"))
    );
}

#[test]
fn a_slot_with_a_narrow_grammar_is_offered_only_what_it_can_hold() {
    let scenario = open(
        "actor ann : creature at (1, 1) { knows news \"None.\" }
         crowd 2 creature anywhere { pursue wander() }
         goal chat(a) { ann says \"Hi\" }",
    );
    let offered = |start, index| {
        let part = line(&scenario, start).children().nth(index).unwrap();
        labels(&scenario, &MenuTarget::Value(part))
    };
    assert_eq!(offered("ann says", 0), ["a", "ann", "self"]);
    assert!(offered("ann says", 1).is_empty() && offered("knows", 1).is_empty());
    assert_eq!(offered("crowd", 1), ["creature"]);
}

#[test]
fn a_step_goes_before_the_way_out_and_a_transition_on_top() {
    let scenario = open(POST);
    let (walking, chasing) = (line(&scenario, "state walking"), line(&scenario, "state chasing"));
    assert_changed(
        &choose(&scenario, &MenuTarget::Add(chasing.clone()), "wait 1s"),
        "    repeat",
        "    wait 1s\n    repeat",
    );
    let back = MenuTarget::Link(chasing.clone(), Destination::State(walking.clone()));
    assert_changed(
        &choose(&scenario, &back, "does not see the player"),
        "    if dist",
        "    when not sees(hero) goto walking\n    if dist",
    );
    assert_changed(
        &choose(&scenario, &back, "its steps are done"),
        "repeat after 1s",
        "goto walking",
    );
    let on = MenuTarget::Link(walking, Destination::State(chasing));
    assert_changed(
        &choose(&scenario, &on, "follow path fails"),
        "beat, 1s)",
        "beat, 1s) else { goto chasing }",
    );
}

#[test]
fn a_state_takes_its_comment_along_and_its_transitions_away() {
    let scenario = open(POST);
    let moved = choose(&scenario, &MenuTarget::Line(line(&scenario, "state walking")), "Move down");
    assert!(
        moved.contains("running\n  state chasing {")
            && moved.contains("  }\n  // First he walks.\n  state walking")
    );
    let without = choose(&scenario, &MenuTarget::Line(line(&scenario, "state walking")), "Delete");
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
    let scenario = open(&format!("goal g {{\n{a}{b}{c}}}\n"));
    let edited = choose(&scenario, &MenuTarget::Line(line(&scenario, "state c")), "Start here");
    assert_eq!(edited, format!("goal g {{\n{c}{a}{b}}}\n"));
}

#[test]
fn only_a_step_after_the_way_out_is_never_reached() {
    let scenario =
        open("goal g { if true { finish; wait 1s }; wait 2s; repeat; when false fail; wait 3s }");
    let rows = scenario.chart("g").unwrap().boxes.remove(0).rows;
    let stranded = rows.iter().filter(|row| row.is_never_reached()).map(|row| row.node.to_string());
    assert_eq!(Vec::from_iter(stranded), ["wait 1s", "wait 3s"]);
}

#[test]
fn a_condition_keeps_its_meaning_inside_another() {
    let scenario = open(POST);
    let widened = choose(&scenario, &slot(&scenario, "sees(hero)"), "… or another condition");
    assert_changed(&widened, "when sees(hero) and", "when (sees(hero) or sees(hero)) and");
    assert_changed(
        &choose(&scenario, &slot(&scenario, "not alarm"), "Remove"),
        " and not alarm",
        "",
    );
    assert_changed(
        &choose(&scenario, &slot(&scenario, "distance(hero) < 2"), ">="),
        ") < 2",
        ") >= 2",
    );
}

#[test]
fn the_parts_of_an_effect_come_and_go() {
    let scenario = open(POST);
    assert_changed(&choose(&scenario, &slot(&scenario, "for 1 ap"), "Remove"), " for 1 ap,", "");
    assert_changed(
        &choose(&scenario, &slot(&scenario, "self is wet and hp < 50%"), "Remove"),
        " while self is wet and hp < 50%,",
        "",
    );
    assert_changed(
        &choose(&scenario, &MenuTarget::Line(line(&scenario, "effect aura")), "on hurt"),
        "aura: ",
        "aura: on hurt, ",
    );
}

#[test]
fn typed_speech_and_names_stay_what_they_are() {
    let scenario = open(POST);
    let speech = r#"<b>"Hi"</b> {x} \ “you”"#;
    let said =
        open(&edited(&scenario, &scenario.enter(&slot(&scenario, "\"Ow\""), speech).unwrap()));
    let is_speech = |it: &MenuTarget| matches!(it, MenuTarget::Value(node) if node.to_string().starts_with("\"<b>"));
    let again = controls(&said).0.into_iter().find(is_speech).unwrap();
    assert_eq!(said.menu(&again).field.unwrap(), speech.replace(['“', '”'], "\""));

    let name = MenuTarget::Name(line(&scenario, "state walking").first_child().unwrap());
    assert_eq!(
        edited(&scenario, &scenario.enter(&name, " на посту ").unwrap()),
        POST.replace("walking", "на_посту")
    );
    assert!(scenario.enter(&name, "<b>").is_err() && scenario.enter(&name, "chasing").is_err());
}

#[test]
fn a_dial_changes_its_own_line_or_writes_one() {
    let scenario = open(POST);
    let gauge = |label| gauge(&scenario, "bob", label).unwrap();
    assert_changed(
        &edited(&scenario, &scenario.turn(&gauge("Cone range"), 2)),
        "range 5",
        "range 7",
    );
    assert_changed(
        &edited(&scenario, &scenario.turn(&gauge("Speed"), 3)),
        "  vision",
        "  speed 2.3\n  vision",
    );
    assert_changed(
        &edited(&scenario, &scenario.turn(&gauge("Health"), -99)),
        "  vision",
        "  hp 0\n  vision",
    );
}

const WATCHERS: &str = "map open 16 by 9
var far = 9
kind watcher : creature { vision 90 by 40 range 6 }
kind keen : watcher { vision_range far }
kind open_eyed : watcher { vision 100 }
actor ann : watcher at (2, 2) { vision 30 range 3 }
actor bob : watcher at (2, 6)
actor cy : creature at (4, 4)
actor di : open_eyed at (5, 4) { vision 50 }
actor ed : watcher at (6, 4) {
  hp 3; vision_range 2
  vision 20 by 10 range 4 // narrow
  hp 4
}
actor flo : keen at (7, 4)
";

fn gauge(scenario: &OpenScenario, name: &str, label: &str) -> Option<Dial> {
    let gauges = scenario.form(&scenario.declaration(name).unwrap()).gauges;
    gauges.into_iter().find(|gauge| gauge.label == label).map(|gauge| gauge.dial)
}

/// The width, height and range that an entity has in a run.
fn cone_in_run(text: &str, name: &str) -> [f64; 3] {
    let world = World::new(&Program::compile(text).unwrap());
    let (reader, id) = (world.reader(), world.entity(name).unwrap().id());
    [Stat::VisionWidth, Stat::VisionHeight, Stat::VisionRange]
        .map(|stat| reader.stat(reader.entity(id), stat))
}

#[test]
fn inheriting_one_stat_keeps_the_others_of_its_line() {
    let scenario = open(WATCHERS);
    let inherit = |name, label| {
        choose(
            &scenario,
            &MenuTarget::Dial(gauge(&scenario, name, label).unwrap()),
            "Inherit it instead",
        )
    };
    for (name, label, cone) in [
        ("ann", "Cone range", [30.0, 180.0, 6.0]),
        ("ann", "Cone width", [90.0, 180.0, 3.0]),
        ("di", "Cone width", [100.0, 180.0, 6.0]),
        ("ed", "Cone range", [20.0, 10.0, 6.0]),
        ("ed", "Cone width", [90.0, 10.0, 4.0]),
    ] {
        assert_eq!(cone_in_run(&inherit(name, label), name), cone, "{name}: {label}");
    }
    assert_eq!(cone_in_run(&inherit("watcher", "Cone width"), "bob"), [120.0, 40.0, 6.0]);
    assert!(!inherit("ed", "Health").contains("hp"));
    assert!(!inherit("di", "Cone width").contains("vision_height"));
}

#[test]
fn setting_one_part_of_an_inherited_cone_keeps_the_others() {
    let scenario = open(WATCHERS);
    let handle = Grip::ConeRange(line(&scenario, "actor bob"));
    let dragged = edited(&scenario, &scenario.drag(&handle, Point::new(10.0, 6.0)));
    assert_eq!(cone_in_run(&dragged, "bob"), [90.0, 40.0, 8.0]);
    for (name, label, cone) in [
        ("bob", "Cone width", [92.0, 40.0, 6.0]),
        ("cy", "Cone range", [120.0, 60.0, 22.0]),
        ("di", "Cone range", [50.0, 180.0, 8.0]),
        ("flo", "Cone width", [92.0, 40.0, 9.0]),
    ] {
        let turned = edited(&scenario, &scenario.turn(&gauge(&scenario, name, label).unwrap(), 2));
        assert_eq!(cone_in_run(&turned, name), cone, "{name}: {label}");
    }
}

#[test]
fn a_stat_that_only_a_run_can_tell_is_not_shown_as_the_default() {
    let scenario = open(WATCHERS);
    assert_eq!(gauge(&scenario, "flo", "Cone range"), None);
    assert_eq!(scenario.cone(&line(&scenario, "actor flo")), None);
}

#[test]
fn the_points_of_a_curve_are_not_places() {
    let scenario = open("goal g { note curve(distance((3, 4)), [(0, 0), (5, 1)]) }");
    let handles = scenario.handles(&line(&scenario, "goal g"));
    assert_eq!(Vec::from_iter(handles.iter().map(|it| it.at)), [Point::new(3.0, 4.0)]);
}

#[test]
fn handles_move_turn_and_shape() {
    let scenario = open(POST);
    let (bob, yard) = (line(&scenario, "actor bob"), line(&scenario, "room yard"));
    let dragged = |grip, x, y| edited(&scenario, &scenario.drag(&grip, Point::new(x, y)));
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
    let scenario = open(POST);
    let row = Area::between(Cell::new(1, 1), Cell::new(3, 1));
    assert_changed(
        &edited(&scenario, &scenario.paint(row.cells(), Terrain::Wall)),
        "#.....#",
        "#.##..#",
    );
    assert_changed(
        &edited(&scenario, &scenario.fill(Cell::new(2, 2), Terrain::Water)),
        "#.....#\n  #.....#",
        "#~~~~~#\n  #~~~~~#",
    );
    assert_changed(
        &edited(&scenario, &scenario.turn(&Dial::MapHeight, 1)),
        "  #.....#\n",
        "  #.....#\n  #.....#\n",
    );
    let bare = open("map open 3 by 1");
    assert_eq!(
        edited(&bare, &bare.paint([Cell::new(1, 0)], Terrain::Bush)),
        "map \"\"\"\n.*.\n\"\"\""
    );
    assert_eq!(edited(&bare, &bare.turn(&Dial::MapWidth, 2)), "map open 5 by 1");
}

#[test]
fn new_lines_follow_the_files_line_ends_and_indentation() {
    let scenario = open("map open 5 by 5\r\ngoal g {\r\n\tstate a { }\r\n}\r\n");
    let edited = choose(&scenario, &MenuTarget::Add(line(&scenario, "state a")), "wait 1s");
    assert_eq!(edited, "map open 5 by 5\r\ngoal g {\r\n\tstate a {\r\n\t\twait 1s\r\n\t}\r\n}\r\n");
}

#[test]
fn every_library_goal_can_be_drawn_and_copied() {
    let scenario = open(POST);
    for (goal, _) in scenario.goals().into_iter().filter(|goal| !goal.1) {
        let copied = open(&edited(&scenario, &scenario.copy_goal(&goal)));
        let (original, copy) = (scenario.chart(&goal).unwrap(), copied.chart(&goal).unwrap());
        assert!(copy.is_own && !original.is_own && !copy.comment.is_empty(), "{goal}");
        let ids = |chart: &Chart| Vec::from_iter(chart.arrows.iter().map(|it| it.id.clone()));
        assert_eq!(ids(&copy), ids(&original));
    }
}
