//! The page's model, driven as the components drive it.

mod arrivals;
mod debugger;
mod doors;
mod effects;
mod files;
mod goals;
mod lessons;
mod light;
mod lines;
mod navigation;
mod player;
mod playtest;
mod projects;
mod recordings;
mod rewinding;
mod scenarios;
mod seeds;
mod sharing;
mod storage;
mod turns;
mod visits;
mod welcome;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use glassmind::{EntityId, Input, Point};
use glassmind_studio::lab::Bench;
use glassmind_studio::views::memory_rows;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Action, Address, Change, Editor, Guest, Lab, LabAction, Model, Shelf, Source};
use crate::examples::read_texts;

/// A browser's storage.
#[derive(Default)]
pub struct Storage {
    pub items: RefCell<BTreeMap<String, String>>,
    pub is_full: Cell<bool>,
    pub is_protected: Cell<bool>,
    clock: Cell<f64>,
}

impl Shelf for Storage {
    fn load(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn store(&self, key: &str, text: Option<&str>) -> bool {
        match text {
            Some(_) if self.is_full.get() => return false,
            Some(text) => self.items.borrow_mut().insert(key.into(), text.into()),
            None => self.items.borrow_mut().remove(key),
        };
        true
    }

    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }

    fn now(&self) -> f64 {
        self.clock.replace(self.clock.get() + 1.0)
    }

    fn protect(&self) {
        self.is_protected.set(true);
    }
}

/// One tab.
pub struct Page {
    model: Model,
    pub tests_view: Lab,
    pub editors: Editor,
    pub storage: &'static Storage,
}

impl Deref for Page {
    type Target = Model;
    fn deref(&self) -> &Model {
        &self.model
    }
}

impl DerefMut for Page {
    fn deref_mut(&mut self) -> &mut Model {
        &mut self.model
    }
}

/// As it comes out at the other end of the line between the page and a guest.
fn carried<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

impl Page {
    /// In a browser of its own, with nothing open.
    pub fn new() -> Self {
        Self::on(Box::leak(Box::default()))
    }

    fn on(storage: &'static Storage) -> Self {
        let (tests_view, editors) = Default::default();
        Self { model: Model::new(storage, false), tests_view, editors, storage }
    }

    /// With a scenario of the user's, paused before its first tick.
    pub fn load(text: &str) -> Self {
        let mut page = Self::new();
        page.send(Action::Create { name: String::new(), project: text.into() });
        assert_eq!(page.applied.text(), text, "{:?}", page.draft.diagnostics);
        page.playback.is_playing = false;
        page
    }

    /// Another tab at the same address, paused.
    pub fn tab(&self) -> Self {
        let mut page = Self::on(self.storage);
        page.send(match &self.document.source {
            Source::Own(id) => Action::OpenOwn(id.clone()),
            Source::Example(example) => Action::Open(example),
            other => panic!("{other:?} has no address here"),
        });
        page.playback.is_playing = false;
        page
    }

    pub fn reload(mut self) -> Self {
        self.keep_memories();
        self.tab()
    }

    /// Takes an action, and the frames and jobs that it needs.
    pub fn send(&mut self, action: Action) -> &mut Self {
        if matches!(action, Action::Open(_)) {
            self.act(Action::TakeExamples(read_texts()));
        }
        self.act(action);
        if let Some(link) = self.postponed_link().cloned() {
            self.act(Action::TakeLink(glassmind_studio::link::unpack(&link)));
        }
        if self.navigation.postponed.is_some() {
            assert!(self.waypoint().is_none() && !self.has_examples());
            self.act(Action::TakeExamples(read_texts()));
        }
        self.autosave();
        self.settle()
    }

    pub fn in_tests_view(&mut self, action: LabAction) -> &mut Self {
        self.settle().tests_view.update(action);
        self.settle()
    }

    pub fn in_editors(&mut self, change: Change) -> &mut Self {
        self.editors.update(change);
        self.settle()
    }

    /// Passes answers and briefs to and fro, until the guests have no more to say.
    fn settle(&mut self) -> &mut Self {
        let mut is_briefed = false;
        loop {
            let lab = carried(&self.tests_view.take_answers()).into_iter().map(Action::FromLab);
            let editors = carried(&self.editors.take_answers()).into_iter().map(Action::FromEditor);
            let answers: Vec<_> = lab.chain(editors).collect();
            if answers.is_empty() && is_briefed {
                return self;
            }
            for answer in answers {
                self.act(answer);
                self.autosave();
            }
            while self.playback.seeking.is_some()
                || self.debugger.until.is_some()
                || self.replay.is_some()
            {
                self.advance(0.0, || true);
            }
            self.tests_view.hear(carried(&self.model.brief_lab()));
            self.editors.hear(carried(&self.model.brief_editor()));
            is_briefed = true;
            for batch in self.tests_view.running().cloned().collect::<Vec<_>>() {
                let mut bench = Bench::default();
                let parts =
                    (0..batch.outcomes.len()).map(|part| (part, bench.run(&batch.job, part)));
                self.tests_view.update(LabAction::Report(batch.id, parts.collect()));
            }
        }
    }

    pub fn share(&self, is_to_moment: bool, is_whole: bool) -> super::sharing::Sharing {
        Model::share(self, is_to_moment, is_whole, &glassmind_studio::link::pack)
    }

    pub fn step(&mut self, ticks: u64) -> &mut Self {
        (0..ticks).fold(self, |page, _| page.send(Action::Step))
    }

    pub fn scrub(&mut self, tick: u64) -> &mut Self {
        self.send(Action::Seek(tick))
    }

    /// Changes the file in front, and leaves it unapplied.
    #[track_caller]
    pub fn type_over(&mut self, old: &str, new: &str) -> &mut Self {
        let text = self.draft.project.get(self.draft.front_path()).unwrap();
        assert!(text.contains(old), "there is no `{old}` in {text}");
        let text = text.replace(old, new);
        self.send(Action::Replace(text))
    }

    #[track_caller]
    pub fn apply(&mut self, old: &str, new: &str) -> &mut Self {
        self.type_over(old, new).send(Action::Apply { restart: false });
        assert!(self.runs_draft(), "{:?}", self.draft.diagnostics);
        self
    }

    #[track_caller]
    pub fn restart_as(&mut self, old: &str, new: &str) -> &mut Self {
        self.type_over(old, new).send(Action::Apply { restart: true });
        assert!(self.runs_draft(), "{:?}", self.draft.diagnostics);
        self
    }

    pub fn click(&mut self, x: f64, y: f64) -> &mut Self {
        self.send(Action::Click(Point::new(x, y), None))
    }

    pub fn remember(&mut self, owner: &str, about: &str, key: &str, value: &str) -> &mut Self {
        let [owner, about, key] = [owner, about, key].map(String::from);
        self.send(Action::Input(Input::Remember { owner, about, key, value: Some(value.into()) }))
    }

    /// Each as `about key value`. Sightings are left out.
    pub fn facts(&self, owner: &str) -> Vec<String> {
        let rows = memory_rows(self.reader(), self.id(owner).into()).into_iter();
        let rows = rows.filter(|row| row.key != "seen at");
        let mut facts: Vec<_> =
            rows.map(|it| format!("{} {} {}", it.about, it.key, it.value)).collect();
        facts.sort();
        facts
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> EntityId {
        self.world().entity(name).expect("it is in the world").id()
    }

    #[track_caller]
    pub fn place(&self, name: &str) -> (f64, f64) {
        let at = self.world().entity(name).expect("it is in the world").position();
        (at.x, at.y)
    }

    pub fn told(&self) -> &str {
        self.notice.as_ref().map_or("", |notice| &notice.text)
    }

    pub fn stored(&self) -> BTreeMap<String, String> {
        self.storage.items.borrow().clone()
    }
}

pub fn following(link: String) -> Action {
    Action::Go(Address::read("", &format!("#link={link}")))
}
