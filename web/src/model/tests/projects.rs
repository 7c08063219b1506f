//! A scenario of several files.

use glassmind::Project;
use glassmind_ide::edit::{Dial, MenuTarget};
use glassmind_lang::base::FileId;
use glassmind_lang::program::Stat;

use super::{Page, Shelf, following};
use crate::model::{Action, Change, FileAction, LabAction, PickedFile, Stop, View};

const YARD: &str =
    "include \"cast/guard.glass\"\nactor bob : guard at (2, 2)\ntest \"\" { expect bob.hp == 5 }\n";
const GUARD: &str =
    "kind guard : creature { hp 5; pursue rest() }\ngoal rest {\n  wait 1s\n  note \"up\"\n}\n";
const PATH: &str = "cast/guard.glass";

fn yard() -> Project {
    Project::new("yard.glass", YARD).with(PATH, GUARD)
}

fn picked(files: &[(&str, &str)]) -> std::rc::Rc<Vec<PickedFile>> {
    let file = |&(name, text): &(&str, &str)| PickedFile { name: name.into(), bytes: text.into() };
    files.iter().map(file).collect::<Vec<_>>().into()
}

impl Page {
    fn yard() -> Self {
        let mut page = Self::new();
        page.send(Action::Create { name: String::new(), project: yard() });
        page.playback.is_playing = false;
        page
    }

    fn file(&mut self, action: FileAction) -> &mut Self {
        self.send(Action::File(action))
    }

    fn show(&mut self, path: &str) -> &mut Self {
        let file = FileId::of(&self.draft.project, path).unwrap();
        self.file(FileAction::Show(file))
    }

    fn paths(&self) -> Vec<&str> {
        self.draft.project.files().map(|(path, _)| path).collect()
    }
}

#[test]
fn a_file_is_added_filled_renamed_and_removed_and_each_is_undone() {
    let mut page = Page::load("actor bob : creature at (2, 2)\n");
    page.step(3).file(FileAction::Add { path: "extra".into(), is_included: true });
    assert!(page.runs_draft() && page.draft.front_path() == "extra.glass");
    page.send(Action::Type("thing gem : item at (1, 1)".into()))
        .send(Action::Apply { restart: false });
    page.file(FileAction::Rename("props/gem".into()));
    assert_eq!((page.draft.front_path(), page.place("gem")), ("props/gem.glass", (1.0, 1.0)));
    assert!(page.file(FileAction::Rename("main".into())).told().contains("already a file"));
    page.file(FileAction::Remove);
    assert!(page.paths() == ["main.glass"] && page.world().entity("gem").is_none());

    let fronts = [(); 4].map(|()| page.send(Action::Undo).draft.front_path().to_owned());
    assert_eq!(fronts, ["main.glass", "main.glass", "extra.glass", "main.glass"]);
    assert_eq!((page.draft.text(), page.world().tick()), ("actor bob : creature at (2, 2)\n", 3));
}

#[test]
fn a_change_of_files_does_not_apply_what_is_being_typed() {
    let mut page = Page::yard();
    page.type_over("(2, 2)", "(3, 3)")
        .file(FileAction::Add { path: "a".into(), is_included: true });
    assert_eq!((page.applied.project(), page.paths().len()), (&yard(), 3));
}

#[test]
fn an_error_in_another_file_is_shown_there_and_outlives_a_reload() {
    let mut page = Page::yard();
    page.show(PATH).type_over("wait 1s", "wait soon").show("yard.glass");
    assert_eq!(page.send(Action::Apply { restart: false }).draft.front_path(), PATH);
    let page = page.reload();
    assert_eq!((page.applied.project(), page.draft.front_path()), (&yard(), PATH));
    assert_eq!(page.draft.diagnostics[0].place(), "line 3 of cast/guard.glass");
}

#[test]
fn a_breakpoint_stays_on_its_statement_through_an_edit_and_a_new_name_of_its_file() {
    let mut page = Page::yard();
    page.send(Action::ToggleBreakpoint(Stop::Line(format!("{PATH}:4"))));
    page.show(PATH).type_over("goal rest", "\n\ngoal rest").file(FileAction::Rename("g".into()));
    page.step(11);
    let stops: Vec<_> = (0..12).filter_map(|_| page.step(1).debugger.stopped.clone()).collect();
    assert_eq!(stops, ["Stopped: bob ran line 6 of g.glass."]);

    let goal = page.reader().program.goals.last().unwrap().span;
    page.show("yard.glass").send(Action::Reveal(goal));
    assert_eq!((page.draft.front_path(), page.line_of(goal).unwrap().1), ("g.glass", 4));
}

#[test]
fn a_visual_edit_lands_in_its_file_and_the_tests_see_it() {
    let mut page = Page::yard();
    let guard = page
        .send(Action::Show(View::Map))
        .editors
        .opened()
        .unwrap()
        .declaration("guard")
        .unwrap()
        .node
        .clone();
    let hp = MenuTarget::Dial(Dial::Stat(guard, Stat::Hp));
    page.in_editors(Change::Ask(hp, Default::default()));
    page.in_tests_view(LabAction::RunTests).in_editors(Change::Enter("6".into()));
    assert_eq!(page.applied.project(), &yard().with(PATH, &GUARD.replace("hp 5", "hp 6")));
    assert!(page.tests_view.test_batch().is_none());
    page.in_tests_view(LabAction::RunTests);
    assert!(page.tests_view.test_batch().unwrap().cases().all(|(_, failure)| failure.is_some()));
}

#[test]
fn a_second_level_runs_with_the_same_guard_and_is_stored_and_shared_whole() {
    let mut page = Page::yard();
    page.file(FileAction::Add { path: "attic".into(), is_included: false });
    page.send(Action::Replace(YARD.replace("bob", "ann"))).file(FileAction::Open).step(4);
    assert!(page.world().entity("bob").is_none() && page.place("ann") == (2.0, 2.0));

    let mut reader = Page::new();
    reader.send(following(page.share(true, false).link.unwrap()));
    assert_eq!(reader.world().hash(), page.world().hash());
    for page in [reader, page.reload()] {
        assert_eq!(page.paths(), ["attic.glass", PATH, "yard.glass"]);
    }
}

#[test]
fn files_that_are_dropped_together_go_where_their_includes_look() {
    let mut page = Page::new();
    page.send(Action::OpenFiles(picked(&[
        ("guard.glass", GUARD),
        ("x.glass", ""),
        ("yard.glass", YARD),
    ])));
    assert_eq!(page.applied.project(), &yard().with("x.glass", ""));

    let climbing = YARD.replace("cast/", "../cast/");
    page.send(Action::OpenFiles(picked(&[("a.glass", &climbing), ("guard.glass", GUARD)])));
    assert!(page.runs_draft() && page.paths() == ["level/a.glass", PATH]);

    page.send(Action::OpenFiles(picked(&[("b.glass", "seed 1"), ("c.glass", "seed 2")])));
    assert_eq!((page.paths(), page.collection.list().len()), (vec!["c.glass"], 4));
}

#[test]
fn a_file_that_the_open_scenario_lacks_joins_it() {
    let mut page = Page::new();
    page.send(Action::OpenFiles(picked(&[("yard.glass", YARD)])));
    assert_eq!(page.draft.diagnostics[0].message(), "there is no file `cast/guard.glass`");
    page.send(Action::OpenFiles(picked(&[("guard.glass", GUARD)])));
    assert_eq!((page.applied.project(), page.collection.list().len()), (&yard(), 1));
}

#[test]
fn a_zip_opens_without_the_folder_around_it_or_is_refused_whole() {
    let mut page = Page::new();
    let files = picked(&[("game\\cast\\guard.glass", GUARD), ("game/yard.glass", YARD)]);
    page.send(Action::OpenZip("game.zip".into(), files));
    assert_eq!((page.applied.project(), page.title()), (&yard(), "game"));
    for (files, why) in [(&[][..], "no `.glass` file"), (&[("a.glass", "\0")], "a.glass, line 1")] {
        assert!(page.send(Action::OpenZip("z.zip".into(), picked(files))).told().contains(why));
    }
    assert_eq!(page.collection.list().len(), 1);
}

#[test]
fn the_second_stored_format_opens_with_its_files() {
    let mut page = Page::new();
    let stored = include_str!("../../../../tests/formats/scenario-2.json");
    page.storage.store("glassmind.scenario.a", Some(stored));
    page.send(Action::OpenOwn("a".into()));
    assert_eq!(page.applied.project(), &yard());
    assert!(page.draft.project.get(PATH).unwrap().contains("wait soon"));
}
