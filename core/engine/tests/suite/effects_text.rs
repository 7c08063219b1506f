//! Effects as text: generated, printed back, and read as English.

use std::sync::LazyLock;

use glassmind::{Program, World};
use glassmind_lang::program::{Output, Rule};
use glassmind_lang::wording::english::English;
use glassmind_lang::wording::print;
use glassmind_studio::generate::Generator;
use glassmind_studio::views;
use proptest::prelude::*;

use glassmind_test_support::*;

const WORDS: &str = "
    map open 9 by 9; room great_hall from (0, 0) to (3, 3)
    status on_fire; status wet; status cold; stat luck = 0 good
    kind well : furniture; kind coin : item; kind goblin : creature
    kind imp : creature { vision 360; hostile to goblin; friendly to imp }
    thing spring : well at (7, 7); thing penny : coin at (2, 1); actor gob : goblin at (2, 2)
";

fn with_effect(text: &str) -> Program {
    compile(&format!(
        "{WORDS}effect e: {text}\nactor ann : imp at (1, 1) {{ has e; pursue use_effects() }}"
    ))
}

fn rule_of(program: &Program) -> &Rule {
    &program.code().effects.iter().next().unwrap().rule
}

fn generated(seed: u64, tier: u32) -> (Rule, String) {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| compile(WORDS));
    let program = &*PROGRAM;
    let (imp, _) = program.code().kinds.entries().find(|(_, kind)| &*kind.name == "imp").unwrap();
    let rule = Generator::new(program.code(), imp, seed, tier).rule();
    let text = print::rule(program.code(), &rule);
    (rule, text)
}

const SENTENCES: &[(&str, &str)] = &[
    ("while self is on_fire, gain damage * 5", "While it is on fire, it has 5 times the damage."),
    (
        "while self within 3 of any well, gain ap + 1",
        "While it is within 3 cells of a well, it has 1 more action point.",
    ),
    (
        "while not any goblin is wet, lose ap + 2",
        "While no goblin is wet, it has 2 fewer action points.",
    ),
    (
        "while any goblin is not wet, gain speed * 2",
        "While a goblin is not wet, it has twice the speed.",
    ),
    (
        "while hp < 5% or not self has a free hand, lose luck * 2",
        "While it has under 5% of its health or it does not have a free hand, it has half the luck.",
    ),
    (
        "while self in great_hall and (self is wet or self carries coin), heal self 1",
        "While it is in the great hall and either it is wet or it carries a coin, it heals itself by 1 each second.",
    ),
    (
        "while any goblin inventory > 70%, for 3 ap, attack closest imp",
        "While a goblin has an inventory over 70% full, it can spend 3 action points to attack the closest imp.",
    ),
    (
        "on hurt, harm source 2 with on_fire",
        "Whenever it is hurt, it deals 2 fire damage to the attacker.",
    ),
    (
        "while source is imp, on hit, apply wet to source for 1s",
        "Whenever it lands a blow while the victim is an imp, it makes the victim wet for 1 second.",
    ),
    ("on hurt with cold, lose luck + 1", "Whenever it takes cold damage, it loses 1 luck."),
    (
        "on become on_fire, teleport self to closest well",
        "Whenever it is set on fire, it teleports to the closest well.",
    ),
    (
        "on become wet, gain damage * 2 for 4s",
        "Whenever it becomes wet, it doubles its damage for 4 seconds.",
    ),
    ("for 1 ap, apply on_fire to self", "It can spend 1 action point to set itself on fire."),
    (
        "for 2 ap, clear wet from any imp that is cold",
        "It can spend 2 action points to stop an imp that is cold from being wet.",
    ),
    (
        "for 2 ap, move closest goblin 1 away from self",
        "It can spend 2 action points to move the closest goblin 1 cell away from itself.",
    ),
    (
        "for 2 ap, move self 2 toward closest furniture",
        "It can spend 2 action points to move 2 cells toward the closest piece of furniture.",
    ),
    (
        "for 1 ap, either (take closest coin or drop coin)",
        "It can spend 1 action point to either take the closest coin or drop a coin.",
    ),
    (
        "for 1 ap, at random (heal self 1 or harm self 1)",
        "It can spend 1 action point to either heal itself by 1 or deal 1 damage to itself, at random.",
    ),
];

#[test]
fn an_effect_reads_as_a_plain_sentence() {
    for (text, sentence) in SENTENCES {
        let program = with_effect(text);
        assert_eq!(English(program.code()).effect(rule_of(&program)), *sentence);
    }
}

#[test]
fn a_written_effect_prints_back_to_itself() {
    for (text, _) in SENTENCES {
        let program = with_effect(text);
        let printed = print::rule(program.code(), rule_of(&program));
        assert_eq!(rule_of(&with_effect(&printed)), rule_of(&program), "{printed}");
    }
}

#[test]
fn a_higher_tier_and_a_harder_predicate_each_give_more_power() {
    let gain = |seed, tier| match generated(seed, tier) {
        (Rule { outputs, .. }, text) if let [Output::Modify(modifier, None)] = outputs[..] => {
            (!modifier.is_factor).then_some((text, modifier.amount))
        }
        _ => None,
    };
    let gains: Vec<_> = (0..300).filter_map(|seed| gain(seed, 2).zip(gain(seed, 4))).collect();
    assert!(gains.iter().all(|(low, high)| low.1 < high.1), "{gains:?}");
    let power = |predicate| gains.iter().find(|(low, _)| low.0.starts_with(predicate)).unwrap().0.1;
    assert!(power("while self hp < 75%,") < power("while self is wet,"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_generated_effect_parses_prints_back_reads_as_english_and_reflects(seed: u64, tier in 1..6_u32) {
        let (rule, text) = generated(seed, tier);
        let program = with_effect(&text);
        prop_assert_eq!(rule_of(&program), &rule);
        prop_assert_eq!(print::rule(program.code(), rule_of(&program)), text);

        let mut world = World::new(&program);
        prop_assert_eq!(run(&mut world, 1), [""; 0]);
        let view = views::wants(world.reader(), id(&world, "ann"));
        prop_assert_eq!(view.effects.len(), 1);
        let wants = view.wants.iter().map(|want| &want.sentence);
        let abilities = view.actions.iter().map(|action| &action.ability);
        for sentence in wants.chain(abilities).chain([&view.effects[0].sentence]) {
            let is_whole = sentence.starts_with(char::is_uppercase) && sentence.ends_with('.');
            let has_code = sentence.contains(|letter| "_()*+<>".contains(letter))
                || sentence.split([' ', ',', '.']).any(|word| ["self", "source", "ap", "hp"].contains(&word));
            prop_assert!(is_whole && !has_code && !sentence.contains("  "), "{}", sentence);
        }
        let is_wanted = view.effects[0].worth > 0.0;
        prop_assert!(view.wants.iter().all(|want| want.is_core || want.is_aversion != is_wanted));
        for action in &view.actions {
            let sum: f64 = action.reasons.iter().map(|reason| reason.0).sum();
            let expected = if view.effects[0].is_active { sum.max(0.0) } else { 0.0 };
            prop_assert!((action.tickets - expected).abs() < 1e-6, "{:?}", action);
        }
        prop_assert_eq!(run(&mut world, 15), [""; 0]);
    }
}
