//! `glassmind resume` of a game's recording.

use std::process::Command;
use std::time::Duration;

use glassmind::{Input, Program, World};
use glassmind_lang::base::checksum;

/// Three seconds, after one of which the game answers.
fn game() -> World {
    let text = r#"external goal ask { finish "stand-in" }
        goal tell { let answer = do ask(); say answer; wait 3s; say "later" }
        actor ann : creature at (1, 1) { pursue tell() once }"#;
    let mut world = World::new(&Program::compile(text).unwrap());
    world.record(Duration::from_mins(1));
    world.apply(&Input::TakeOver("ask".into())).unwrap();
    (0..10).for_each(|_| world.step());
    let request = world.requests().next().unwrap().id;
    world.apply(&Input::Reply(request, Ok("live".into()))).unwrap();
    (0..20).for_each(|_| world.step());
    world
}

/// Gives the exit code, output and errors.
fn resume(bytes: &[u8], options: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.glassrec"), bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    let output =
        command.args(["resume", "a.glassrec"]).args(options).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn it_prints_the_games_events_and_hash_and_goes_on_only_if_asked() {
    let world = game();
    let (file, hash) = (world.recording().unwrap(), world.hash());
    let (code, out, errors) = resume(&file, &[]);
    assert_eq!((code, &*errors), (0, ""));
    let end =
        format!("ann says \"live\"\n  0:03.0  The recording ends, with the hash {hash:016x}\n");
    assert!(out.ends_with(&end), "{out}");
    let summary = format!("{{\"tick\":30,\"hash\":\"{hash:016x}\"");
    assert!(resume(&file, &["--json"]).1.starts_with(&summary));
    assert!(resume(&file, &["--for", "2s"]).1.contains("ann says \"later\""));
}

#[test]
fn a_damaged_one_exits_with_2_and_one_that_replays_otherwise_with_1() {
    let mut file = game().recording().unwrap();
    let answer = file.windows(11).rposition(|it| it == b"[0,{\"Ok\":{\"").unwrap();
    file[answer + 1] = b'7';
    let (code, out, errors) = resume(&file, &[]);
    assert_eq!((code, &*out), (2, ""));
    assert!(errors.starts_with("a.glassrec: error: this recording is cut short or damaged"));

    let (body, sum) = file.split_last_chunk_mut().unwrap();
    *sum = checksum(body).to_le_bytes();
    let (code, _, errors) = resume(&file, &[]);
    assert_eq!(code, 1);
    assert!(errors.contains("the replay differs from the game by tick 10"), "{errors}");
}
