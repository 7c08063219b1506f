//! No library goal acts on what its actor has not sensed.

use std::sync::LazyLock;

use glassmind::{Input, Point, Value, World};
use proptest::prelude::*;

use glassmind_test_support::*;

/// Ann sees and hears Bob, and can see the gem. From the hall she sees nothing of the cellar, whose
/// near part is within earshot, nor of the ring that lies there.
static START: LazyLock<World> = LazyLock::new(|| {
    let mut world = world(
        r#"map """
        ##############
        #............#
        #............#
        #............#
        #*############
        #............#
        #............#
        ##############
        """
        kind coin : item
        thing gem : item at (9, 1)
        thing ring : item at (12, 6)
        actor ann : creature at (2, 2) { carries coin; hearing 12; feelers (1, 0.4), (1, -0.4) }
        actor bob : creature at (4, 2) { money 5 }
        goal bring(x) { do deliver(coin, x) }
        goal quiz(x) { do ask_about(x, "gem") }
        goal recite(x) { do tell_story(["One.", "Two.", "Three."], x) }"#,
    );
    world.step();
    world
});

const ABOUT_BOB: &str = "approach bring call_for_help charge chase converse fight find_again flee \
                         follow go_to quiz recite search sell strike take_cover";

/// Where in the cellar Bob, the gem and the ring are, and what has become of Bob.
type Secrets = ([(u8, u8); 3], &'static str);

fn secrets() -> impl Strategy<Value = Secrets> {
    let fates = prop::sample::select(&["hp", "money", "hearing", "damage"][..]);
    (prop::array::uniform3((3..13u8, 5..7u8)), fates)
}

/// What Ann does, tick by tick, until she comes into the cellar.
fn conduct(goal: &str, subject: &str, is_dim_sighted: bool, (spots, lost): Secrets) -> Vec<String> {
    let mut world = START.clone();
    let [ann, bob, subject] = ["ann", "bob", subject].map(|name| id(&world, name));
    let hidden = ["bob", "gem", "ring"].into_iter().zip(spots);
    let mut inputs: Vec<_> = hidden
        .map(|(name, (x, y))| Input::Place(id(&world, name), Point::new(x.into(), y.into())))
        .collect();
    inputs.extend(is_dim_sighted.then(|| Input::Set(Some(ann), "vision_range".into(), 1.0.into())));
    inputs.iter().for_each(|input| world.apply(input).unwrap());
    world.step();
    world.apply(&Input::Set(Some(bob), lost.into(), 0.0.into())).unwrap();
    let args = vec![Value::from(subject)];
    world.apply(&Input::Pursue { actor: ann, goal: goal.into(), args, priority: 0.0 }).unwrap();
    let step = |_| {
        assert_eq!(run(&mut world, 1), [""; 0]);
        let body = world.get(ann).unwrap();
        let doing = format!("{} {} {:?}", body.position(), body.gaze(), world.activity(ann));
        (body.position().y < 4.0).then_some(doing)
    };
    (0..30).map_while(step).collect()
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn what_an_actor_cannot_sense_does_not_change_what_it_does(
        one in secrets(),
        other in secrets(),
        is_dim_sighted: bool,
    ) {
        let about_items = [("fetch", "gem"), ("fetch", "ring"), ("go_to", "ring"), ("charge", "gem")];
        for (goal, subject) in ABOUT_BOB.split(' ').map(|goal| (goal, "bob")).chain(about_items) {
            let [first, second] = [one, other].map(|it| conduct(goal, subject, is_dim_sighted, it));
            prop_assert!(first.len() > 5, "{goal} is over too soon to tell");
            prop_assert_eq!(first, second, "{}({})", goal, subject);
        }
    }
}
