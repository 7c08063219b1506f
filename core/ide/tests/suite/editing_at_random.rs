//! Any sequence of visual edits leaves text that parses, has every comment, and can be undone.

use glassmind::{Program, Terrain};
use glassmind_ide::edit::*;
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::syntax::{self, Syntax};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::editing::{controls, open};

/// Comments in every place that can hold one, and lines laid out in every way.
const AWKWARD: &str = r#"map open 9 by 7 // 1
room a from (1, 1) to (3, 3); room b from (4, 4) to (6, 5) // 2
var way = [ // 3
  (1, 1), // 4
  (2, // 5
   2) // 6
]
// 7
kind k : creature // 8
{ // 9
  hp 3; speed 2 // 10
  // 11
}
actor bob : k at (1, 1) { pursue g() priority 1 } // 12
player you : k at (2, 2) { /// 13
}
effect e: // 14
  while self in a and // 15
  hp < 3, // 16
  for 1 ap, heal self 1 and // 17
  gain speed + 1
goal g { state s { wait 1s; goto t } // 18
  // 19
  state t { // 20
    when sees(you) or // 21
      time() > 3 goto s // 22
    if time() > 1 { say "// no" } // 23
    else if time() > 2 { // 24
    } else { goto s }
    do go_to( // 25
      (3, 3)) // 26
    else { // 27
      goto s // 28
    } } }
goal h { wait 1s // 29
  repeat } // 30"#;

const EXAMPLES: [&str; 3] = [
    include_str!("../../../../static/examples/sentry.glass"),
    include_str!("../../../../static/examples/stealth.glass"),
    include_str!("../../../../static/examples/wells.glass"),
];

const GROUNDS: [Terrain; 3] = [Terrain::Wall, Terrain::Water, Terrain::Floor];

fn comments(text: &str) -> Vec<String> {
    let parts = syntax::parse(text).root.descendants_with_tokens();
    let all = parts.filter(|it| it.kind() == Syntax::Comment).map(|it| it.to_string());
    all.filter(|comment| !comment.starts_with("// @at ")).collect()
}

fn through_menus(
    scenario: &OpenScenario,
    target: &MenuTarget,
    choice: Index,
    cell: Cell,
) -> Option<Edit> {
    let menu = scenario.menu(target);
    if menu.offers.is_empty() {
        let typed = if matches!(target, MenuTarget::Name(_)) {
            format!("name {}", choice.index(999))
        } else {
            menu.field?
        };
        return scenario.enter(target, &typed).ok();
    }
    // What rearranges the text comes first in a menu, and would be lost among the values.
    let among = if choice.index(2) == 0 { menu.offers.len().min(6) } else { menu.offers.len() };
    match &menu.offers[choice.index(1009) % among].action {
        MenuAction::Edit(edit) => Some(edit.clone()),
        MenuAction::Ask(target) => through_menus(scenario, target, choice, cell),
        MenuAction::Pick(node) => Some(scenario.pick(node, cell.centre())),
        MenuAction::Open(goal) => (!scenario.chart(goal)?.is_own).then(|| scenario.copy_goal(goal)),
    }
}

fn on_a_chart(scenario: &OpenScenario, sort: u8, which: Index, choice: Index) -> Option<Edit> {
    let charts: Vec<_> =
        scenario.goals().iter().filter(|it| it.1).filter_map(|it| scenario.chart(&it.0)).collect();
    let chart = charts.get(choice.index(3) % charts.len().max(1))?;
    let (shown, arrow) =
        (choice.get(&chart.boxes), chart.arrows.get(which.index(chart.arrows.len().max(1))));
    let ids = [shown.id.clone()];
    match sort % 8 {
        0 => Some(scenario.place_boxes(chart, &[(shown.id.clone(), [10, -20])])),
        1 => Some(scenario.tidy_chart(chart)),
        2 => scenario.move_head(chart, arrow?, shown).ok(),
        3 => scenario.move_tail(chart, arrow?, shown).ok(),
        4 => Some(scenario.delete_parts(chart, &[shown.id.clone(), arrow?.id.clone()])),
        5 => Some(scenario.add_step(chart, "do wander()", None, Some([0, 0]))),
        _ => Some(scenario.paste_states(which.get(&charts), &scenario.copy_states(chart, &ids)?).0),
    }
}

fn some_edit(
    scenario: &OpenScenario,
    (sort, which, choice, x, y): (u8, Index, Index, i32, i32),
) -> Option<Edit> {
    let ((targets, dials), cell) = (controls(scenario), Cell::new(x, y));
    let (area, ground) = (Area::around(cell, 1), *choice.get(&GROUNDS));
    Some(match sort {
        0 => scenario.paint(area.cells(), ground),
        1 => scenario.fill(cell, ground),
        2 => scenario.add_room(area),
        3 => scenario.add_route(cell.centre()),
        4 => scenario.add_entity(&which.get(&scenario.kinds()).0, false, cell),
        5 | 6 => scenario.turn(which.get(&dials), x - y),
        7 | 8 => {
            let handles: Vec<_> =
                scenario.declarations().iter().flat_map(|it| scenario.handles(&it.node)).collect();
            scenario.drag(&handles.get(which.index(handles.len().max(1)))?.grip, cell.centre())
        }
        40.. => on_a_chart(scenario, sort, which, choice)?,
        _ => through_menus(scenario, which.get(&targets), choice, cell)?,
    })
}

proptest! {
    #![proptest_config(glassmind_test_support::seeded(40))]

    #[test]
    fn visual_edits_parse_keep_every_comment_and_undo_to_the_same_bytes(
        start in prop_oneof![3 => Just(AWKWARD), 1 => prop::sample::select(&EXAMPLES[..])],
        ending in prop::sample::select(&["\n", "\r\n"][..]),
        moves in prop::collection::vec((0..56u8, any::<Index>(), any::<Index>(), 0..9, 0..7), 25),
    ) {
        let (mut texts, mut history) = (vec![start.replace('\n', ending)], History::default());
        let mut scenario = open(&texts[0]);
        for chance in moves {
            let Some(edit) = some_edit(&scenario, chance) else { continue };
            let (before, after) = (scenario.project().text(), scenario.edited(&edit).text().to_string());
            let errors = syntax::parse(&after).errors;
            prop_assert!(errors.is_empty(), "{:?} after {edit:?} in\n{after}", errors[0]);
            prop_assert_eq!(after.replace(ending, "").find(['\r', '\n']), None);
            let mut kept = comments(&after);
            for comment in comments(before) {
                let at = kept.iter().position(|it| *it == comment);
                prop_assert!(at.is_some(), "{comment} is lost after {edit:?} in\n{after}");
                kept.swap_remove(at.unwrap());
            }
            // As in the page, an edit that leaves a name without its meaning is refused.
            if let Some(program) = Program::compile(&after).ok().filter(|_| after != before) {
                history.record(&before.into(), &after.as_str().into(), Stroke::Whole);
                texts.push(after);
                scenario = OpenScenario::new(program);
            }
        }
        prop_assert!(texts.len() > 5);
        for pair in texts.windows(2).rev() {
            prop_assert_eq!(history.undo(&pair[1].as_str().into()), Some(pair[0].as_str().into()));
        }
        prop_assert!(!history.can_undo());
        for pair in texts.windows(2) {
            prop_assert_eq!(history.redo(&pair[0].as_str().into()), Some(pair[1].as_str().into()));
        }
    }
}
