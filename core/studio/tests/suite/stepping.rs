//! The statements of a tick, and the variables at each.

use glassmind_studio::views::stacks;
use glassmind_test_support::*;

use crate::watched::Watched;

/// Each statement that ann ran in the last tick, with its variables.
fn steps(watched: &Watched) -> Vec<String> {
    let world = watched.timeline.world();
    let (reader, trace) = (world.reader(), watched.timeline.trace(id(world, "ann")).unwrap());
    let variable = |(name, value): &(_, _)| format!(" {name}={}", reader.describe().literal(value));
    (trace.statements.iter())
        .map(|ran| {
            format!(
                "{} |{}",
                reader.program.quote(ran.span),
                String::from_iter(ran.variables.iter().map(variable))
            )
        })
        .collect()
}

#[test]
fn a_variable_is_listed_from_after_its_let_to_the_end_of_its_block() {
    let text = "actor ann : creature at (1, 2) { pursue count(9) once }
        goal count(most) {
          let n = 1
          if true { let t = 7; let n = 0; note t }
          for i in 1..5 { n += i; if i == 2 { break } }
          wait 1s
        }";
    let watched = Watched::new(text, 1);
    assert_eq!(
        steps(&watched),
        [
            "let n = 1 | most=9",
            "true | most=9 n=1",
            "let t = 7 | most=9 n=1",
            "let n = 0 | most=9 n=1 t=7",
            "note t | most=9 t=7 n=0",
            "1..5 | most=9 n=1",
            "n += i | most=9 n=1 i=1",
            "i == 2 | most=9 n=2 i=1",
            "1..5 | most=9 n=2",
            "n += i | most=9 n=2 i=2",
            "i == 2 | most=9 n=4 i=2",
            "break | most=9 n=4 i=2",
            "wait 1s | most=9 n=4",
        ]
    );
    let world = watched.timeline.world();
    let paused = &stacks(world.reader(), id(world, "ann"), None)[0].levels[0];
    assert_eq!(paused.variables, [("n".into(), "4".into())]);
}

#[test]
fn handlers_commands_and_states_list_their_own_variables() {
    let text = "actor bob : creature at (4, 2)
        actor ann : creature at (1, 2) {
          pursue brood()
          on see(x) { self.greet(x) }
        }
        command greet(whom : creature) { let loud = true; tell self { note whom } }
        goal brood {
          let mood = 3
          state calm { let sighs = 1; goto cross(sighs) }
          state cross(fits) { wait 1h }
        }";
    assert_eq!(
        steps(&Watched::new(text, 1)),
        [
            "self.greet(x) | x=bob",
            "let loud = true | whom=bob",
            "tell self { note whom } | whom=bob loud=true",
            "note whom | whom=bob loud=true",
            "let mood = 3 |",
            "let sighs = 1 | mood=3",
            "goto cross(sighs) | mood=3 sighs=1",
            "wait 1h | mood=3 fits=1",
        ]
    );
}
