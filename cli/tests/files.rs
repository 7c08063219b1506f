//! The command on scenarios of several files.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;

const LEVEL: &str = r#"include "../cast/guard.glass"
include "common.glass"
actor bob : guard at (1, 1)
test "Bob is Quick" { expect bob.speed == 3 }
test "bob is slow" { expect bob.speed == 1 }
"#;
const GUARD: &str = "include \"../levels/common.glass\"\nkind guard : creature { speed 3 }\n";

fn game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["levels", "cast"] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    write(&folder, "levels/a.glass", LEVEL);
    write(&folder, "levels/common.glass", "var alarm = false\n");
    write(&folder, "cast/guard.glass", GUARD);
    folder
}

fn write(folder: &TempDir, path: &str, text: impl AsRef<[u8]>) {
    fs::write(folder.path().join(path), text).unwrap();
}

fn command(folder: &TempDir, within: &str, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    command.args(arguments.split(' ')).current_dir(folder.path().join(within));
    command
}

/// The exit code, and the errors followed by the output.
fn glassmind(folder: &TempDir, within: &str, arguments: &str) -> (i32, String) {
    let output = command(folder, within, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
    )
}

#[test]
fn includes_start_from_the_file_wherever_the_command_is_run() {
    let game = game();
    for (within, file) in
        [("", "levels/a.glass"), ("levels", "a.glass"), ("cast", "../levels/./a.glass")]
    {
        let result = glassmind(&game, within, &format!("test {file} --filter QUICK"));
        assert_eq!(result, (0, "1 passed, 0 failed\n".into()));
    }
    let (code, said) = glassmind(&game, "", "test levels/a.glass --filter quack");
    assert_eq!((code, &*said), (2, "error: no test's name holds `quack`\n"));
}

#[test]
fn a_mistake_in_an_included_file_is_shown_at_a_path_that_leads_to_it() {
    let game = game();
    for (text, wanted) in [
        (&b"\nkind guard : creture"[..], "cast/guard.glass:2:14: error: unknown kind"),
        (b"// caf\xe9", "cast/guard.glass:1:7: error: this file is not UTF-8"),
        (
            b"include \"gone.glass\"",
            "cast/guard.glass:1:9: error: there is no file `cast/gone.glass`",
        ),
    ] {
        write(&game, "cast/guard.glass", text);
        for (within, file, up) in [("", "levels/a.glass", ""), ("levels", "a.glass", "../")] {
            let (code, said) = glassmind(&game, within, &format!("check {file}"));
            assert!(code == 2 && said.starts_with(&format!("{up}{wanted}")), "{said}");
        }
    }
}

#[test]
fn a_save_needs_none_of_its_files_and_names_no_folder_above_them() {
    let game = game();
    let whole = glassmind(&game, "", "run levels/a.glass --for 2s --json");
    let opened = game.path().join("levels/a.glass");
    glassmind(&game, "", &format!("run {} --for 1s --save a.glassave", opened.display()));
    fs::remove_dir_all(game.path().join("cast")).unwrap();
    assert_eq!(glassmind(&game, "", "resume a.glassave --for 1s --json"), whole);
    let saved = fs::read_to_string(game.path().join("a.glassave")).unwrap();
    assert!(saved.contains(r#""scenario":[["levels/a.glass","#));
}

#[test]
fn fmt_and_sweep_reach_included_files() {
    let game = game();
    write(&game, "levels/common.glass", "var   alarm=false");
    let formatted = glassmind(&game, "", "fmt levels/a.glass cast/guard.glass");
    assert_eq!(formatted, (0, "levels/common.glass: formatted\n".into()));
    assert!(glassmind(&game, "", "sweep levels/a.glass --list").1.contains("cast/guard.glass:2"));
    let sweep =
        "sweep levels/a.glass --vary guard.speed=7 --measure bob.speed*2 --for 1s --seeds 1";
    assert!(glassmind(&game, "", sweep).1.ends_with("14\n"));
}

#[test]
fn watching_runs_the_tests_again_when_an_included_file_changes_goes_or_comes() {
    let (game, (reader, writer)) = (game(), std::io::pipe().unwrap());
    let mut command = command(&game, "", "test levels/a.glass --watch --filter slow");
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|it| sender.send(it)));
    let comes = |wanted: &str| {
        let mut said =
            std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(20)).ok()?.ok());
        said.any(|line| line.contains(wanted))
    };
    let mut seen = vec![comes("0 passed, 1 failed")];
    write(&game, "cast/guard.glass", "kind guard : creature { speed 1 }");
    seen.push(comes("1 passed, 0 failed"));
    fs::remove_file(game.path().join("cast/guard.glass")).unwrap();
    seen.push(comes("there is no file"));
    write(&game, "cast/guard.glass", GUARD);
    seen.push(comes("0 passed, 1 failed"));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(seen, [true; 4]);
}
