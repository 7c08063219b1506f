//! Links: any text that starts with `1` or `{`, or else damage to a real one's unpacked header.
#![no_main]

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use glassmind::eval::Unobserved;
use glassmind_studio::link::{Link, Story};
use glassmind_studio::timeline::Timeline;
use glassmind::{Input, Order, Point, Terrain};
use glassmind_fuzz::{busy_world, damage, exercise};
use serde_json::Value;

static HEADER: LazyLock<Value> = LazyLock::new(|| {
    let world = busy_world();
    let [hero, ann, dog] = ["hero", "ann", "dog"].map(|name| world.entity(name).unwrap().id());
    let edited = world.program().text().replace("hp 3", "hp 4");
    let (at, mut timeline) = (Point::new(3.0, 3.0), Timeline::new(world));
    for input in [
        Input::Order(hero, Order::GoTo(at)),
        Input::Order(hero, Order::Say("hello".into(), Some(ann))),
        Input::Place(ann, at),
        Input::Terrain(Point::new(2.0, 4.0), Terrain::Wall),
        Input::Spawn("folk".into(), at, 90.0),
        Input::Noise("clink".into(), at, 5.0),
        Input::Pursue { actor: ann, goal: "wander".into(), args: Vec::new(), priority: 9.0 },
        Input::Edit(edited),
        Input::Order(hero, Order::Head(45.0)),
        Input::Reveal(ann, dog),
        Input::Skip(60.0),
        Input::Drive(ann, true),
        Input::Move(ann, at, Some(10.0)),
        Input::Remove(dog),
    ] {
        timeline.apply(input).unwrap();
        timeline.step(&mut Unobserved, |_| {});
    }
    let link = Link::write(&Story::whole(&timeline), Some("ann")).unwrap();
    let packed = URL_SAFE_NO_PAD.decode(link.split_once('.').unwrap().1).unwrap();
    let text = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    serde_json::from_slice(text.split(|&byte| byte == b'\n').next().unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let link = match bytes {
        [] => return,
        [b'1' | b'2', ..] => Link::read(&String::from_utf8_lossy(bytes)),
        [b'{', ..] => Link::from_text(&String::from_utf8_lossy(bytes)),
        [_, rest @ ..] => {
            let mut header = HEADER.clone();
            damage(&mut header, rest);
            Link::from_text(&header.to_string())
        }
    };
    let Ok(Link { first: mut world, inputs, .. }) = link else { return };
    for stamped in inputs {
        let _ = world.apply(&stamped.input);
        world.step();
    }
    exercise(world);
});
