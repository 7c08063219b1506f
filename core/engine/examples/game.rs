//! A game in miniature. It moves the guard's body itself, says how dark it is, and carries out
//! `shoot`; halfway through the shot it saves, and goes on from the save.
//!
//! `cargo run -p glassmind --example game`

use std::error::Error;

use glassmind::{Detail, Input, Point, Program, Topic, World};

const SCENARIO: &str = r#"
map open 16 by 5
external define is_dark = false
external goal shoot(x) { do perform("aiming", 1s); finish true }

player thief : creature at (14, 2) { hp 1; on die { lose("Shot.") } }
kind guard : creature {
  vision 90 range 6
  on see(x) { if not is_dark() { say "Halt!"; pursue stop(x) priority 10 } }
}
goal stop(x) {
  let is_hit = do shoot(x)
  if is_hit { x.hp -= 1 }
}
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new(&Program::compile(SCENARIO)?);
    let guard = world.spawn("guard", Point::new(1.0, 2.0), 0.0)?;
    let args = vec![Point::new(14.0, 2.0).into()];
    world.apply(&Input::Pursue { actor: guard, goal: "go_to".into(), args, priority: 0.0 })?;
    world.apply(&Input::Drive(guard, true))?;
    world.apply(&Input::TakeOver("shoot".into()))?;
    world.apply(&Input::Supply(None, "is_dark".into(), false.into()))?;

    // The request that the game is working on, and the tick at which its arrow will land.
    let mut shot = None;
    while world.ending().is_none() && world.tick() < 200 {
        world.step();
        for event in world.events() {
            if event.topic() != Topic::Step {
                println!("{:>3}  {}", world.tick(), world.describe(event));
            }
            match world.detail(event) {
                Some(Detail::Requested(request)) => shot = Some((request.id, world.tick() + 6)),
                Some(Detail::Withdrawn(_)) => shot = None,
                _ => {}
            }
        }

        // A real game would put these through its physics.
        for (id, velocity) in world.wanted_velocities().collect::<Vec<_>>() {
            let from = world.get(id).ok_or("a driven body is gone")?.position();
            world.apply(&Input::Move(id, from + velocity * 0.1, None))?;
        }

        match shot {
            Some((_, lands)) if world.tick() + 3 == lands => {
                world = World::restore(&world.save())?;
                println!("\n{}\n", world.explain(guard).unwrap_or_default());
            }
            Some((request, lands)) if world.tick() == lands => {
                world.apply(&Input::Reply(request, Ok(true.into())))?;
            }
            _ => {}
        }
    }
    println!("{}", world.ending().ok_or("the guard never caught the thief")?.why);
    Ok(())
}

#[test]
fn the_guard_catches_the_thief() -> Result<(), Box<dyn Error>> {
    main()
}
