//! Keeps the manual true: its reference is generated, its scenarios run and its links resolve.

use std::fs;
use std::path::{Path, PathBuf};

use glassmind::{DiagnosticCode, Program};
use glassmind_lang::base::words::number;
use glassmind_lang::program::builtins::{Action, Function, Procedure, Signature};
use glassmind_lang::program::{CONSTANTS, LIBRARY, Property, Stat, Trigger, Type};
use glassmind_lang::syntax::lines::{BODY_LINES, DECLARATIONS, Line, OUTPUTS, QUERIES, STATEMENTS};
use glassmind_studio::testing::run_tests;

const REWRITE: &str = "UPDATE_DOCS=1 cargo test -p glassmind-studio --test docs";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n")
}

/// The README and each page under `docs/`, with its text.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([root().join("README.md")]).map(|path| (path.clone(), read(&path)))
}

fn table(head: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    format!("| {} |\n|{}\n{rows}", head.join(" | "), "---|".repeat(head.len()))
}

fn builtins(signatures: impl Iterator<Item = &'static Signature>) -> String {
    let signatures = Vec::from_iter(signatures);
    let has_results = signatures.iter().any(|signature| signature.gives != Type::Nothing);
    let row = |signature: &Signature| {
        let receiver = if signature.of_entity { "self." } else { "" };
        let takes: Vec<_> =
            signature.params.iter().map(|(name, of)| format!("`{name}`: {}", of.name())).collect();
        let row = format!("`{receiver}{signature}` | {} | {}", signature.doc(), takes.join("; "));
        if has_results { format!("{row} | {}", signature.gives.name()) } else { row }
    };
    let head = ["Call", "Meaning", "Takes", "Gives"];
    table(&head[..3 + usize::from(has_results)], signatures.into_iter().map(row))
}

fn lines(rows: &[Line]) -> String {
    let row = |line: &Line| {
        format!("`{}` | {}", line.manual().usage.replace('|', "\\|"), line.manual().doc)
    };
    table(&["Line", "Meaning"], rows.iter().map(row))
}

fn words(rows: impl Iterator<Item = (&'static str, Type, &'static str)>) -> String {
    let rows = rows.map(|(name, gives, doc)| format!("`{name}` | {doc} | {}", gives.name()));
    table(&["Name", "Meaning", "Type"], rows)
}

fn codes() -> String {
    let rows = DiagnosticCode::ALL.iter().map(|(code, doc)| format!("`{code}` | {doc}"));
    table(&["Code", "Meaning"], rows)
}

fn stats() -> String {
    let row =
        |stat: Stat| format!("`{}` | {} | {}", stat.name(), number(stat.default()), stat.doc());
    table(&["Stat", "Default", "Meaning"], Stat::ALL.into_iter().map(row))
}

fn events() -> String {
    let rows = Trigger::EVENTS.iter().map(|(trigger, event)| {
        let (written, doc) = (event.to_string(), event.doc());
        let places = match (trigger.needs_goal(), trigger.reaches_effects()) {
            (true, _) => "goals",
            (false, false) => "bodies, goals",
            (false, true) => "bodies, goals, effects",
        };
        format!("`on {}` | {doc} | {places}", written.trim_end_matches("()"))
    });
    table(&["Handler", "Meaning", "Written in"], rows)
}

/// Each goal's first line, with the comment above it.
fn library_goals() -> String {
    let (mut comment, mut rows) = (Vec::new(), Vec::new());
    for line in LIBRARY.lines() {
        if let Some(words) = line.strip_prefix("//") {
            comment.push(words.trim());
            continue;
        }
        if let Some((signature, _)) = line.strip_prefix("goal ").and_then(|r| r.split_once(" {")) {
            assert!(!comment.is_empty(), "the library goal `{signature}` has no comment");
            let brackets = if signature.ends_with(')') { "" } else { "()" };
            rows.push(format!("`{signature}{brackets}` | {}", comment.join(" ")));
        }
        comment.clear();
    }
    rows.sort();
    table(&["Goal", "What it does"], rows.into_iter())
}

fn reference() -> String {
    let functions = builtins(Function::ALL.iter().map(|builtin| builtin.signature()));
    let procedures = builtins(Procedure::ALL.iter().map(|builtin| builtin.signature()));
    let actions = builtins(Action::ALL.iter().map(|builtin| builtin.signature()));
    let (stats, events, goals) = (stats(), events(), library_goals());
    let [declarations, bodies, statements, queries, outputs] =
        [DECLARATIONS, BODY_LINES, STATEMENTS, QUERIES, OUTPUTS].map(lines);
    let fields = words(Property::READ_ONLY.iter().map(|it| (it.name(), it.gives(), it.doc())));
    let (constants, codes) =
        (words(CONSTANTS.iter().map(|it| (it.name, it.gives, it.doc))), codes());
    format!(
        "<!-- Generated by core/studio/tests/docs.rs. To rewrite it: {REWRITE} -->

# Reference

[Functions](#functions) · [Procedures](#procedures) · [Actions](#actions) · [Stats](#stats) ·
[Fields](#fields) · [Constants](#constants) · [Events](#events) · [Library goals](#library-goals) ·
[Declarations](#declarations) · [Body lines](#body-lines) · [Statements](#statements) ·
[Queries](#queries) · [Outputs](#outputs) · [Mistakes](#mistakes)

A parameter in `[ ]` may be left off. A call shown with `self.` takes another receiver too, as in
`bob.sees(hero)`, and applies to `self` when it has none.

## Functions

They give a value, and change nothing but the dice.

{functions}
## Procedures

They change the world and take no time. Each is a statement.

{procedures}
## Actions

They take time. Start one with `do` or `pursue`.

{actions}
## Stats

Set one in a body (`speed 3`), and read or assign it as a field (`bob.speed`).

{stats}
## Fields

Every entity has these too. They can only be read.

{fields}
## Constants

{constants}
## Events

A handler may leave off its last parameters.

{events}
## Library goals

They are written in the scenario language, in [library.glass](../core/lang/src/program/library.glass).

{goals}
## Declarations

They stand at the top level of a file, in any order.

{declarations}
## Body lines

They stand between the braces of a kind, entity, crowd, faction, room or status.

{bodies}
## Statements

They stand in goals, handlers, commands and tests.

{statements}
## Queries

They are values, and stand wherever a value may.

{queries}
## Outputs

They say what an effect does.

{outputs}
## Mistakes

Each error or warning about a text has one of these codes, which stays when its wording changes.

{codes}"
    )
}

#[test]
fn the_reference_matches_the_built_ins_and_the_library() {
    let (path, fresh) = (root().join("docs/reference.md"), reference());
    if std::env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(read(&path) == fresh, "docs/reference.md is stale; run `{REWRITE}`");
}

#[test]
fn every_scenario_in_the_manual_compiles_cleanly_and_passes_its_tests() {
    let (mut count, mut problems) = (0, Vec::new());
    for (path, text) in pages() {
        for (start, fence) in text.match_indices("```glass\n") {
            // Within a longer fence it is part of a lesson, which `suite/lessons.rs` proves.
            if text[..start].matches("````").count() % 2 == 1 {
                continue;
            }
            let scenario = text[start + fence.len()..].split("```").next().unwrap();
            // Padded, so that a diagnostic's line is that of the page.
            let padded = "\n".repeat(text[..start].lines().count() + 1) + scenario;
            let found: Vec<_> = match Program::compile(&padded) {
                Err(error) => vec![error.to_string()],
                Ok(program) => {
                    let failures = run_tests(&program).filter_map(|report| report.failure);
                    let warnings = program.warnings().iter().map(ToString::to_string);
                    warnings.chain(failures.map(|failure| format!("{failure:?}"))).collect()
                }
            };
            problems.extend(found.iter().map(|problem| format!("{}: {problem}", path.display())));
            count += 1;
        }
    }
    assert!(count > 0 && problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn every_snippet_in_the_table_of_other_game_ai_runs_without_an_error() {
    let page = read(&root().join("docs/choices.md"));
    let (_, table) = page.split_once("## From other kinds of game AI").unwrap();
    let snippets = Vec::from_iter(table.lines().filter_map(|row| row.split('`').nth(1)));
    assert!(snippets.len() > 30);
    for snippet in snippets {
        let text = format!(
            "map open 16 by 9
             thing well : furniture at (9, 2)
             thing gem : item at (6, 6)
             actor foe : creature at (12, 4)
             actor ann : creature at (2, 4) {{ var thirst = 5; var target = none; pursue begin() once }}
             var begun = false
             goal begin {{ begun = true; pursue shown() }}
             goal shown {{ {snippet} }}
             test \"it\" {{ run 10s; expect begun }}"
        );
        let program = Program::compile(&text).unwrap_or_else(|error| panic!("{snippet}: {error}"));
        assert!(program.warnings().is_empty(), "{snippet}");
        assert_eq!(run_tests(&program).next().unwrap().failure, None, "{snippet}");
    }
}

/// The lines outside fenced code.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    text.split("```").step_by(2).flat_map(str::lines)
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'), "")
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let links = prose(&text).flat_map(|line| line.split("](").skip(1));
        for link in links.filter_map(|rest| rest.split(')').next()).filter(|l| !l.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_section = |line: &str| line.starts_with('#') && anchor(line) == section;
            if !(target.exists() && (section.is_empty() || prose(&read(&target)).any(is_section))) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
