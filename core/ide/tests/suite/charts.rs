//! What the chart of a goal says.

use glassmind_ide::edit::*;

use crate::editing::open;

const CAST: &str =
    "map open 9 by 5\nplayer you : creature at (7, 2)\nactor bob : creature at (1, 2)\n";

fn chart(goal: &str) -> Chart {
    open(&format!("{CAST}{goal}")).chart("g").unwrap()
}

/// Each arrow as `from > to: label`.
pub fn arrows(chart: &Chart) -> Vec<String> {
    let id = |index: usize| &chart.boxes[index].id;
    chart.arrows.iter().map(|it| format!("{} > {}: {}", id(it.from), id(it.to), it.label)).collect()
}

#[test]
fn arrows_say_in_plain_words_why_they_are_taken() {
    let chart = chart(
        "goal g { on hurt { goto c after 1s }; when not you.alive finish
           state a { when sees(you) goto b; wait 3s; goto c }
           state b { do chase(you) else { goto a }; if self.hp < 3 { fail } else { goto c } }
           state c { when state_time() > 3s goto a; do follow_path([(1, 1)]) }
           state d { do look_around() } }",
    );
    assert_eq!(
        arrows(&chart),
        [
            "(start) > a: ",
            "(any) > c: is hurt, after 1 s",
            "(any) > (finish): the player is dead",
            "a > b: sees the player",
            "a > c: after 3 s",
            "b > a: chase fails",
            "b > (fail): hp is below 3",
            "b > c: hp is at least 3",
            "c > a: after 3 s",
            "d > (finish): done",
        ]
    );
}

#[test]
fn conditions_keep_their_meaning_in_words() {
    for (code, words) in [
        (
            "not (sees(you) or bob.sees(you))",
            "(does not see the player and bob does not see the player)",
        ),
        ("since_seen(you) > 2.5s", "has not seen the player for 2.5 s"),
        ("not distance(bob) < 3", "bob is beyond 3"),
        ("distance(bob, you) < 3", "distance from the player to bob is below 3"),
        ("nearest(item) != none", "sees an item"),
        ("not bob is not creature", "bob is a creature"),
        ("bob.hp * 2 >= self.vision_range", "bob’s hp × 2 is at least vision range"),
    ] {
        assert_eq!(
            chart(&format!("goal g {{ when {code} finish; repeat }}")).arrows[0].label,
            words
        );
    }
}

#[test]
fn a_parameter_is_called_the_player_only_if_it_is_always_given_that() {
    let goals = "goal g(x) { when sees(x) finish; repeat }\ngoal outer(y) { do g(y) }\n";
    let label = |lines| chart(&format!("{goals}extend bob {{ {lines} }}")).arrows.remove(0).label;
    assert_eq!(label("pursue outer(you)"), "sees the player");
    assert_eq!(label("pursue outer(you); pursue g(bob)"), "sees x");
}

#[test]
fn a_box_leaves_to_its_arrows_what_they_say() {
    let chart = chart(
        "goal g { when sees(you) finish
           if self.hp < 3 { fail }
           do go_to((3, 3)) for 2s else { say \"Stuck\" }
           do perform(\"baking\", 2s) else { fail }
           repeat }",
    );
    let gist: Vec<_> = chart.boxes[0].gist.iter().map(|it| (it.depth, &*it.words)).collect();
    assert_eq!(
        gist,
        [
            (0, "go to (3, 3) for 2 s"),
            (0, "if that fails"),
            (1, "say “Stuck”"),
            (0, "baking for 2 s")
        ]
    );
}

#[test]
fn a_passage_is_matched_to_its_own_arrow_among_those_alike() {
    let chart = chart(
        "goal g { state a { when sees(you) goto b; on hurt { goto b }
                            do chase(you) else { goto b }; goto b }
                  state b { } }",
    );
    let taken = |line| {
        let found = chart.arrows_of(Passage { from: "a", to: "b", line });
        Vec::from_iter(found.iter().map(|it| &*it.label))
    };
    assert_eq!(taken(Some(("when sees(you) goto b", 0))), ["sees the player"]);
    assert_eq!(taken(Some(("goto b", 2))), ["chase fails"]);
    assert_eq!(taken(Some(("goto b", 3))), ["done"]);
    assert_eq!(taken(None), ["is hurt"]);
}

#[test]
fn no_library_goal_is_put_with_an_underscore_or_an_empty_line() {
    let scenario = open(CAST);
    for chart in scenario.goals().iter().filter_map(|goal| scenario.chart(&goal.0)) {
        let gists = chart.boxes.iter().flat_map(|it| &it.gist).map(|it| &it.words);
        let labels = chart.arrows.iter().filter(|it| it.transition.is_some()).map(|it| &it.label);
        for words in gists.chain(labels) {
            assert!(!words.is_empty() && !words.contains('_'), "{}: {words}", chart.name);
        }
    }
}
