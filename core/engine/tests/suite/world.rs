//! Terrain, kinds, hearing and memory.

use glassmind_test_support::*;

const STRIP: &str = r#"map """
    #######
    #.~~*o#
    #######
    """"#;

#[test]
fn each_cell_has_its_content_and_outside_is_wall() {
    check(
        STRIP,
        "expect content((1, 1)) == empty and content((2, 1)) == passable and content((4, 1)) == passable
         expect content((5, 1)) == solid and content((0, 0)) == solid and content((-9, 99)) == solid",
    );
}

#[test]
fn water_halves_speed_and_a_block_stops_a_walk() {
    check(
        STRIP,
        "place bob at (2, 1); as bob { pursue forward(9) }; run 1s; expect about(bob.x, 3)
         run 3s; expect about(bob.x, 4.5) and not bob.pursuing(forward)",
    );
}

#[test]
fn a_body_slides_along_a_wall() {
    check("", "as bob { pursue move(45, 6) }; run 4s; expect about(bob.y, -0.5) and bob.x > 5");
}

#[test]
fn a_bush_hides_except_from_one_in_the_same_cell() {
    check(
        &format!("{STRIP}; player hero : creature at (4, 1)"),
        "run 0.1s; expect not bob.sees(hero)
         place bob at (4.3, 1); run 0.1s; expect bob.sees(hero)",
    );
}

#[test]
fn a_body_overrides_single_values_and_adds_to_lists() {
    check(
        "status wet, hot; kind coin : item
         kind guard : creature { speed 3; hp 5; is wet; carries coin; var rank = 1 }
         actor gus : guard at (2, 2) { hp 7; is hot; carries coin; rank 2 }",
        "expect [gus.speed, gus.hp, gus.rank, gus.heading] == [3, 7, 2, east]
         expect gus is wet and gus is hot and count(gus.inventory(coin)) == 2
         expect [bob.hp, bob.damage, bob.ap, bob.speed, bob.turn, bob.hearing] == [10, 1, 3, 2, 360, 8]
         gus.remove_status(wet); expect not gus is wet",
    );
}

#[test]
fn a_crowd_stands_in_its_room() {
    check(
        "room yard from (5, 5) to (7, 7); kind hen : creature; crowd 30 hen in yard",
        "seeds 1..5; expect count(all(hen)) == 30; for one in all(hen) { expect one in yard }",
    );
}

#[test]
fn the_dead_end_their_goals_drop_their_things_and_stay_to_be_seen() {
    check(
        r#"actor ann : person at (2, 1) {
             hp 1; carries item; pursue stand()
             on hurt(by) { mark("hurt by {by};") }; on die(by) { mark("died") }
           }
           actor eve : person at (0, 1) { on see_die(x) { mark("{x}") } }"#,
        r#"as bob { pursue attack(ann) }; run 1s
           expect ann.log == "hurt by bob;died" and eve.log == "ann" and ann.goals() == []
           expect bob.seen(person) == [ann] and bob.nearest(person) == none
           expect bob.nearest(item) != none and ann.last_seen(bob) == (1, 1)"#,
    );
}

#[test]
fn nothing_is_sensed_before_the_first_tick_and_a_loss_leaves_the_last_place() {
    check(
        r#"actor ann : person at (5, 1) facing west { on see { mark("+") }; on lose { mark("-") } }"#,
        r#"expect not ann.sees(bob) and ann.last_seen(bob) == none and not ann.knows(bob)
           run 1s; place bob at (9, 1); run 2s
           expect ann.log == "+-" and ann.last_seen(bob) == (1, 1) and about(ann.since_seen(bob), 2)"#,
    );
}

#[test]
fn sound_goes_round_walls_by_the_shortest_open_way() {
    check(
        r#"map """
           ..#..
           ..#..
           ..#..
           .....
           """
           actor ann : person at (3, 1) { hearing 5.9; on hear(from, text) { mark(text) } }"#,
        r#"as bob { say "a" }; run 0.1s; expect ann.last_seen(bob) == none
           ann.hearing = 6; as bob { say "b" }; run 0.1s
           expect ann.log == "b" and ann.last_seen(bob) == (1, 1)"#,
    );
}

#[test]
fn only_the_latest_strangers_are_tracked() {
    check(
        "actor ann : person at (5, 5) { tracks 2 }",
        r#"let met = []; place bob at (7, 5); run 0.1s; place bob at (1, 1)
           for i in 0..4 {
             let one = spawn creature at (7, 5); met += [one]; run 0.1s
             if i == 0 { ann.remember(one, "first", true) }
             place one at (1, 1); run 0.1s
           }
           for i in 0..4 { expect (ann.last_seen(met[i]) != none) == (i in [0, 3, 4]) }
           expect ann.last_seen(bob) == (7, 5)"#,
    );
}

#[test]
fn facts_ignore_case_and_the_least_recently_written_go_first() {
    check(
        "actor ann : person at (9, 9) { memory 2 }",
        r#"as ann { remember(bob, "A", 1); remember(bob, "b", 2); remember(bob, "a", 3); remember(bob, "c", 4) }
           expect ann.recall(bob, "A") == 3 and ann.recall(bob, "b") == none and ann.facts(bob) == 2
           skip 15d; run 0.1s; expect ann.facts(bob) == 1 and ann.recall(bob, "c") == 4
           ann.forget(bob, "C"); expect ann.facts(bob) == 0 and ann.knows(bob)
           ann.forget(bob); expect not ann.knows(bob)"#,
    );
}

#[test]
fn a_removed_npc_is_forgotten_and_a_player_is_not() {
    check(
        "actor ann : person at (3, 1); player hero : creature at (4, 1)",
        "run 1s; remove ann; remove hero; run 2s; expect bob.knows(hero) and not bob.knows(ann)",
    );
}
