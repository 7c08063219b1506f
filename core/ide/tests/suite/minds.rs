//! The graph of all that an actor may do, and the starters that give it something.

use glassmind_ide::edit::*;

use crate::editing::{edited, open};

const WATCH: &str = "map open 9 by 5
player you : creature at (7, 2)
kind guard : creature {
  pursue wander() priority 1
  on noise(where) { if self.hp > 3 { pursue inspect(where) priority 15 } }
}
actor ada : guard at (1, 2) { uses shoot for fight; pursue hunt() priority 20 while sees(you) }
extend ada { pursue keep_schedule([[7, rest]]) priority 5 }
goal hunt { meanwhile look_around(); do fight(you) else { pursue inspect((1, 1)) priority 3 } }
goal shoot(x) { do fight(x); tell x { pursue flee(x) } }
goal inspect(where) { do search(where); do turn(90) }
goal rest { wait 1s }
";

fn mind(name: &str, is_deep: bool, discoveries: &[Discovery]) -> (Vec<String>, Vec<String>) {
    let scenario = open(WATCH);
    let mind = scenario.mind(&scenario.declaration(name).unwrap().node, is_deep, discoveries);
    let name = |aim: usize| &mind.aims[aim].name;
    let motives = mind
        .motives
        .iter()
        .map(|it| format!("{} {:?}, {}: {}", it.title, it.condition, it.priority, name(it.aim)));
    let ties =
        mind.ties.iter().map(|it| format!("{} > {} {}", name(it.from), name(it.to), it.label));
    let mut ties: Vec<_> = ties.map(|tie| tie.trim().to_owned()).collect();
    ties.sort();
    (motives.collect(), ties)
}

#[test]
fn a_mind_has_its_own_and_its_inherited_goals_by_priority_and_their_sub_goals() {
    let (motives, ties) = mind("ada", false, &[]);
    assert_eq!(
        motives,
        [
            "While Some(\"it sees the player\"), priority 20: hunt",
            "Hears a noise Some(\"if hp is above 3\"), priority 15: inspect",
            "Always None, priority 5: keep_schedule",
            "Always None, priority 1: wander",
        ]
    );
    assert_eq!(
        ties,
        [
            "hunt > inspect priority 3",
            "hunt > look_around meanwhile",
            "hunt > shoot",
            "inspect > search",
            "keep_schedule > rest",
            "shoot > fight",
        ]
    );
    assert_eq!(mind("guard", false, &[]).0.len(), 2);
}

#[test]
fn the_library_opens_on_request_and_a_run_adds_what_the_text_cannot_tell() {
    assert!(mind("guard", true, &[]).1.contains(&"wander > go_to".into()));
    assert!(mind("guard", false, &[(None, "hunt".into())]).1.contains(&"hunt > fight".into()));
}

#[test]
fn each_starter_runs_without_an_error_in_an_empty_scenario_and_a_furnished_one() {
    for (text, pursuer) in
        [(include_str!("../../../../static/blank.glass"), None), (WATCH, Some("ada"))]
    {
        let scenario = open(text);
        let starters =
            scenario.starters(pursuer.map(|it| scenario.declaration(it).unwrap().node).as_ref());
        assert_eq!(starters.len(), 4);
        for offer in starters {
            let MenuAction::Edit(edit) = offer.action else { panic!("{}", offer.label) };
            let (text, goal) = (edited(&scenario, &edit), edit.opens.unwrap());
            let chart = open(&text).chart(&goal).unwrap();
            assert!(chart.states().count() >= 4 && chart.pursuers.len() == 1, "{text}");
            let actor = &chart.pursuers[0].0;
            let test = format!(
                "test \"runs\" {{ run 2s; expect {actor}.pursuing({goal})
                   for x in all(creature) {{ if x.is_player {{ place x at offset({actor}, {actor}.heading, 2) }} }}
                   expect {actor}.pursuing({goal}) for 20s }}"
            );
            glassmind_test_support::passes(&format!("{text}\n{test}"));
        }
    }
}
