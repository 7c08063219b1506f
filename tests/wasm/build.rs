//! Has the native command run every scenario, and writes down what it prints, for the browser to
//! match. `scripts/test` says where the command is.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Large scenarios run for fewer ticks, so that each takes about as long.
const ACTOR_TICKS: usize = 100_000;
const MOST_TICKS: usize = 3000;

fn run_natively(scenario: &Path, ticks: usize) -> Option<String> {
    let mut command = Command::new(env::var_os("GLASSMIND_COMMAND")?);
    let time = format!("{}.{}s", ticks / 10, ticks % 10);
    let output =
        command.arg("run").arg(scenario).args(["--json", "--for", &time]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).ok()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|it| if it.is_dir() { files_in(&it) } else { vec![it] }).collect()
}

fn main() {
    println!("cargo::rerun-if-env-changed=GLASSMIND_COMMAND");
    if let Ok(command) = env::var("GLASSMIND_COMMAND") {
        println!("cargo::rerun-if-changed={command}");
    }
    let mut table = String::from("&[\n");
    for folder in ["../acceptance", "../../static/examples"] {
        println!("cargo::rerun-if-changed={folder}");
        let all = files_in(Path::new(folder));
        let inner = |path: &Path| path.strip_prefix(folder).unwrap().display().to_string();
        let file = |path: &PathBuf| (inner(path), fs::read_to_string(path).unwrap());
        let included: Vec<_> = all.iter().map(file).filter(|file| file.0.contains('/')).collect();
        // In a folder of its own, the one that is opened is named after that folder.
        let is_opened = |it: &&PathBuf| {
            !inner(it).contains('/') || it.parent().unwrap().file_name() == it.file_stem()
        };
        for path in all.iter().filter(is_opened) {
            let (name, text) = file(path);
            let actors = run_natively(path, 1).map_or(0, |it| it.matches("\"name\"").count());
            let ticks = MOST_TICKS.min(ACTOR_TICKS / actors.max(1));
            let native = run_natively(path, ticks);
            writeln!(
                table,
                "Scenario {{ name: {name:?}, text: {text:?}, included: &{included:?}, ticks: {ticks}, native: {native:?} }},"
            )
            .unwrap();
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("scenarios.rs"), table + "]").unwrap();
}
