//! Effects at work: where they come from, what they do, and what stops them.

use glassmind::{Input, Program, Topic, World};
use glassmind_studio::generate::roll_creature;

use glassmind_test_support::*;

const ARENA: &str = include_str!("../../../../static/examples/arena.glass");

#[test]
fn an_effect_comes_from_a_kind_an_actor_a_part_an_item_a_status_or_a_room() {
    passes(
        "map open 9 by 9
         effect a: gain damage + 1; effect b: gain damage + 2; effect c: gain damage + 4
         effect d: gain damage + 8; effect e: gain damage + 16; effect f: gain damage + 32
         kind ox : creature { damage 0; has a }
         actor ann : ox at (1, 1) { has b; part horn has c; carries charm }
         thing charm : item at (1, 1) { has d }
         status angry { has e }
         room pen from (5, 5) to (8, 8) { has f }
         test \"it\" {
           expect ann.damage == 15 and charm.damage == 1
           as ann { add_status(angry) }
           place ann at (6, 6)
           expect ann.damage == 63
           as ann { remove_status(angry); revoke(a); pursue put_down(charm) once }
           place ann at (1, 1)
           expect ann.damage == 6 within 1s
           as ann { grant(f); grant(f) }
           expect ann.damage == 38
         }",
    );
}

#[test]
fn sums_apply_before_products_and_leave_the_base_alone() {
    check(
        "effect twice: gain speed * 2; effect more: gain speed + 3; effect less: lose speed + 1
         effect quarter: lose speed * 4",
        "as bob { grant(twice); grant(more); grant(less) }; expect bob.speed == 8
         as bob { grant(quarter) }; expect bob.speed == 2
         as bob { revoke(twice); revoke(more); revoke(less); revoke(quarter) }
         expect bob.speed == 2",
    );
}

#[test]
fn each_kind_of_predicate_follows_the_world() {
    for (predicate, change) in [
        ("self is wet", "as bob { add_status(wet) }"),
        ("any person is wet", "as ann { add_status(wet) }"),
        ("self within 2 of any person", "place ann at (3, 1)"),
        ("self within 9 of closest person that is wet", "as ann { add_status(wet) }"),
        ("self in hall", "place bob at (5, 5)"),
        ("self carries coin", "as bob { pursue take(penny) once }"),
        ("not self has a free hand", "bob.hands = 0"),
        ("inventory > 5%", "as bob { pursue take(penny) once }"),
        ("any person inventory >= 1", "place ann at (1, 1); as ann { pursue take(penny) once }"),
        ("hp < 50%", "bob.hp = 4"),
        ("n == 2 or self is wet", "bob.n = 2"),
        ("self is not wet and speed > 2", "bob.speed = 3"),
    ] {
        check(
            &format!(
                "map open 9 by 9; room hall from (5, 5) to (6, 6); status wet; kind coin : item
                 thing penny : coin at (1, 1); actor ann : person at (8, 1)
                 effect e: while {predicate}, gain damage + 1"
            ),
            &format!(
                "as bob {{ grant(e) }}; expect not bob.active(e) for 0.3s
                 {change}; expect bob.active(e) and bob.damage == 2 within 1s"
            ),
        );
    }
}

#[test]
fn each_kind_of_output_does_what_it_says() {
    for (output, result) in [
        ("attack closest person", "ann.hp == 9"),
        ("harm closest person 3", "ann.hp == 7"),
        ("harm self 3 and heal self 9", "bob.hp == 10"),
        ("move self 2 toward closest well", "about(bob.position, (1, 3))"),
        ("move self 50 toward closest well", "about(bob.position, (1, 7))"),
        ("move closest person 3 away from self", "about(ann.position, (5, 1))"),
        ("teleport self to closest well", "bob.position == (1, 7)"),
        ("apply wet to closest person", "ann is wet"),
        ("clear dry from any person", "not (ann is dry)"),
        ("take closest coin", "bob.carries(penny)"),
        ("drop key", "not bob.carries(brass)"),
        ("gain n + 2", "bob.n == 2"),
    ] {
        check(
            &format!(
                "map open 9 by 9; status wet; status dry; kind coin : item; kind key : item
                 kind well : furniture; thing spring : well at (1, 8); thing penny : coin at (2, 1)
                 thing brass : key at (1, 1); actor ann : person at (2, 1) {{ is dry }}
                 effect e: for 1 ap, {output}"
            ),
            &format!(
                "as bob {{ pursue take(brass) once }}; run 0.5s
                 as bob {{ grant(e); pursue use(e) once }}; run 0.5s
                 expect bob.uses(e) == 1 and {result}"
            ),
        );
    }
}

#[test]
fn a_static_effect_does_its_deeds_once_a_second() {
    check("effect rot: harm self 1", "as bob { grant(rot) }; run 3.5s; expect bob.hp == 7");
}

#[test]
fn statuses_and_timed_gains_expire() {
    check(
        "status wet { lasts 1s }; status dry
         effect e: for 1 ap, apply wet to self and apply dry to self for 2s and gain speed + 1 for 3s",
        "as bob { grant(e); pursue use(e) once }
         run 0.9s; expect bob is wet
         run 0.4s; expect not (bob is wet) and bob is dry
         run 1s; expect not (bob is dry) and bob.speed == 3
         run 1s; expect bob.speed == 2",
    );
}

#[test]
fn using_a_timed_gain_again_renews_it_and_does_not_stack_it() {
    check(
        "effect e: for 1 ap, gain speed + 1 for 2s; goal again { do use(e); repeat }",
        "as bob { grant(e); pursue again() }; run 0.2s; expect bob.speed == 3 for 5s",
    );
}

#[test]
fn action_points_start_full_and_refill_each_second() {
    check(
        "effect e: for 1 ap, gain n + 1; effect lively: gain ap + 2; goal again { do use(e); repeat }",
        "expect bob.ap_left() == 3
         as bob { grant(e); pursue again() }
         run 1s; expect bob.n == 3 and bob.ap_left() == 0
         run 1s; expect bob.n == 6
         as bob { grant(lively) }; run 1s; expect bob.n == 11",
    );
}

#[test]
fn an_action_fails_if_it_is_too_dear_switched_off_untargeted_or_not_owned() {
    check(
        "effect dear: for 4 ap, gain n + 1; effect off: while hp < 1, for 1 ap, gain n + 1
         effect lone: for 1 ap, attack closest person; effect foreign: for 1 ap, gain n + 1
         goal try_all { for e in [dear, off, lone, foreign] { do use(e) else { mark(\"x\") } } }",
        "as bob { grant(dear); grant(off); grant(lone); pursue try_all() once }
         run 2s; expect bob.log == \"xxxx\" and bob.n == 0 and bob.usable() == []",
    );
}

#[test]
fn a_triggered_effect_answers_only_its_own_event() {
    check(
        "status cold; status wet
         effect sleet: for 1 ap, harm self 1 with cold; effect cut: for 1 ap, harm self 1
         effect a: on hurt, gain n + 1; effect b: on hurt with cold, gain n + 10
         effect c: on become wet, gain n + 100",
        "as bob { for e in [sleet, cut, a, b, c] { grant(e) }; pursue use(cut) once }
         run 0.5s; expect bob.n == 1
         as bob { pursue use(sleet) once }; run 0.5s; expect bob.n == 12
         as bob { add_status(cold) }; run 0.5s; expect bob.n == 12
         as bob { add_status(wet) }; run 0.5s; expect bob.n == 112",
    );
}

#[test]
fn the_dying_still_answer_the_blow() {
    check(
        "effect curse: on die, harm source 4; effect feast: on kill, gain n + 1
         actor ann : person at (2, 1) { hp 1; has curse }",
        "as bob { grant(feast); pursue attack(ann) once }; run 1s
         expect not ann.alive and bob.hp == 6 and bob.n == 1",
    );
}

#[test]
fn effects_that_set_each_other_off_for_ever_are_cut_off_with_a_message() {
    let mut world = world(
        "effect thorns: on hurt, harm source 1
         actor ann : creature at (1, 1) { has thorns; pursue attack(bob) once }
         actor bob : creature at (2, 1) { has thorns }",
    );
    let notes: Vec<_> = (0..20)
        .flat_map(|_| {
            assert_eq!(run(&mut world, 1), [""; 0]);
            sentences(&world, Topic::Note)
        })
        .collect();
    assert_eq!(notes.len(), 1, "{notes:?}");
    assert!(notes[0].contains("`thorns` is cut off"), "{notes:?}");
    assert!(world.entities().all(|body| body.is_alive()));
}

#[test]
fn a_predicate_may_read_the_stat_that_its_effect_changes() {
    check(
        "effect floor_it: while speed < 3, gain speed + 5
         effect a: while damage > 1, gain reach + 1; effect b: while reach > 2, gain damage + 1
         effect spark: gain damage + 1",
        "as bob { grant(floor_it); grant(a); grant(b) }
         expect bob.speed == 7 and bob.damage == 1 and bob.reach == 1.5 for 1s
         as bob { grant(spark) }; expect bob.damage == 3 and bob.reach == 2.5",
    );
}

#[test]
fn a_stat_taken_below_nothing_does_not_work_backwards() {
    check(
        "effect lame: lose speed + 9 and lose damage + 9 and lose ap + 9
         actor ann : person at (2, 1)",
        "as bob { grant(lame); pursue attack(ann) priority 1 once; pursue walk((5, 1)) once }
         expect bob.position == (1, 1) and ann.hp == 10 and bob.ap_left() == 0 for 3s",
    );
}

#[test]
fn one_that_lives_only_by_an_effect_dies_when_it_lapses() {
    check(
        "status hale { has vigour; lasts 1s }; effect vigour: gain hp + 5",
        "as bob { add_status(hale); self.hp = -2 }
         expect bob.alive and bob.hp == 3 for 0.5s; expect not bob.alive within 1s",
    );
}

#[test]
fn a_bad_effect_gives_one_error_with_its_place_and_cause() {
    for (marked, cause) in [
        ("^gian damage + 1", "`gain`"),
        ("gain ^damge + 1", "`damage`"),
        ("gain damage ^- 1", "`lose speed + 1` subtracts"),
        ("^lose damage * 0", "divide by zero"),
        ("^gain damage + 1 for 2s", "cannot be chosen or timed"),
        ("harm ^source 1", "only a triggered effect"),
        ("harm self ^-1", "from 0"),
        ("for 1 ap, attack ^bob", "not of named entities"),
        ("for 1 ap, attack closest ^persn", "`person`"),
        ("for 1 ap, apply ^wett to self", "`wet`"),
        ("for 1 ap, take closest ^person", "cannot be carried"),
        ("for 1 ap, drop ^person", "cannot be carried"),
        ("while self carries ^person, gain ap + 1", "cannot be carried"),
        ("for 1 ap, either (heal self 1^)", "`or`"),
        ("for 1 ap ^heal self 1", "`,`"),
        ("on ^hrut, heal self 1", "`hurt`"),
        ("^on hit with wet, heal self 1", "only `on hurt`"),
        ("while ^speed < 5%, heal self 1", "as a share"),
    ] {
        let line = format!("effect e: {marked}");
        let text = with_bob(&format!("{}\nstatus wet", line.replace('^', "")));
        let error = Program::compile(&text).map(drop).expect_err(marked);
        let [found] = error.diagnostics() else { panic!("{marked}: {error}") };
        assert_eq!(
            (found.line(), found.column()),
            (1, line.find('^').unwrap() as u32 + 1),
            "{marked}"
        );
        assert!(format!("{found} {:?}", found.hint()).contains(cause), "{marked}: {found}");
    }
}

/// Checks that a fight which is disturbed every so often ends as the unbroken one does.
fn assert_harmless(disturb: fn(&World) -> World) {
    let (mut unbroken, mut disturbed) = (world(ARENA), world(ARENA));
    for round in 0..60 {
        disturbed = disturb(&disturbed);
        assert_eq!([run(&mut unbroken, 13), run(&mut disturbed, 13)].concat(), [""; 0]);
        assert_eq!(disturbed.hash(), unbroken.hash(), "round {round}");
    }
    assert!(unbroken.entities().any(|body| body.name().contains('#')), "nobody fell");
}

#[test]
fn a_save_in_the_middle_of_a_fight_resumes_to_the_unbroken_run() {
    assert_harmless(|world| World::resume(&world.save()).unwrap());
}

#[test]
fn an_edit_of_layout_in_the_middle_of_a_fight_changes_nothing() {
    assert_harmless(|world| {
        let mut copy = world.clone();
        copy.apply(&Input::Edit(format!("// Moved down.\n{}", world.program().text()))).unwrap();
        copy
    });
}

#[test]
fn an_edit_changes_the_effects_of_a_live_creature() {
    let text = |gain, has| {
        format!(
            "effect a: gain damage + {gain}; effect b: gain damage * 10
             actor ann : creature at (1, 1) {{ has {has}; var n = 0; every 0.1s {{ self.n = self.damage }} }}"
        )
    };
    let mut world = world(&text(1, "a"));
    for (gain, has, damage) in [(1, "a", "2"), (2, "a", "3"), (2, "a, b", "30"), (2, "b", "10")] {
        world.apply(&Input::Edit(text(gain, has))).unwrap();
        assert_eq!(run(&mut world, 2), [""; 0]);
        assert_eq!(var(&world, "ann", "n"), damage);
    }
}

#[test]
fn a_creature_rolled_into_the_arena_joins_the_fight() {
    for seed in 0..12 {
        let mut world = world(ARENA);
        run(&mut world, 30);
        let (text, name) = roll_creature(world.program().code(), seed, 2).unwrap();
        world.apply(&Input::Edit(format!("{ARENA}\n{text}"))).unwrap();
        let joins_in = |_| {
            assert_eq!(run(&mut world, 1), [""; 0]);
            sentences(&world, Topic::Deed).iter().any(|deed| {
                deed.ends_with(&format!("hp to {name}"))
                    || deed.starts_with(&format!("{name} loses"))
            })
        };
        assert!((0..900).any(joins_in), "{text}");
        assert_ne!(roll_creature(world.program().code(), seed, 2).unwrap().1, name);
    }
}
