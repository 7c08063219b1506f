//! What the page tells the Tests view, and what it does with the answers.

use glassmind::save::from_json;
use glassmind::{Program, Project, World};
use glassmind_lang::base::Span;
use glassmind_studio::lab::{Recording, Run, is_same_world};
use serde::{Deserialize, Serialize};

use super::drawing::WayDrawing;
use super::visit::Visit;
use crate::model::{Model, Until, View};

#[derive(Default)]
pub struct LabLink {
    pub visit: Option<Visit>,
    pub drawing: WayDrawing,
    /// For the next brief.
    to_record: Option<Run>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct LabBrief {
    pub is_shown: bool,
    /// The draft.
    pub project: Project,
    pub first_error: Option<Span>,
    pub file_name: String,
    pub has_player: bool,
    /// The name and kind of an NPC, and the name of someone whom it may come to see.
    pub seer: Option<[String; 2]>,
    pub seen: Option<String>,
    pub to_record: Option<Run>,
    /// The one that the user has given the run in place of the text's.
    pub own_seed: Option<u64>,
    pub is_visiting: bool,
    /// The stamp of the page's drawing.
    pub drawn: u64,
    /// Of a playtest, if that should be less than usual.
    pub most_effort: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabAnswer {
    Reveal(Span),
    Complain(String),
    /// Asks for the user's run, to make a test of it.
    Record,
    AddTest(Recording),
    Draw(WayDrawing),
    /// Asks for a run of the draft with this seed to draw on, unless the page shows one.
    VisitDraft(u64),
    VisitSave {
        save: String,
        /// The inputs that follow, as JSON: the page has a reader of those already.
        orders: String,
        subject: Option<String>,
        /// Where to pause. With none, it plays.
        tick: Option<u64>,
        caption: String,
    },
    VisitRun {
        project: Project,
        varied: Project,
        seed: u64,
        tick: u64,
        caption: String,
    },
}

impl Model {
    pub fn brief_lab(&mut self) -> LabBrief {
        let (to_record, is_shown) = (self.lab.to_record.take(), self.view == View::Tests);
        let creatures =
            || self.world().entities().take_while(|_| is_shown).filter(|it| it.is_creature());
        let named = || creatures().filter(|it| !it.name().contains('#'));
        let seer = named().find(|body| !body.is_player());
        let seen = named()
            .filter(|it| Some(it.id()) != seer.map(|seer| seer.id()))
            .max_by_key(|it| it.is_player());
        LabBrief {
            is_shown,
            project: self.draft.project.clone(),
            first_error: self.draft.first_error(),
            file_name: self.file_name().into(),
            has_player: self.player().is_some(),
            seer: seer.map(|it| [it.name().into(), it.kind().into()]),
            seen: seen.map(|it| it.name().into()),
            to_record,
            own_seed: self.own_seed(),
            is_visiting: self.lab.visit.is_some(),
            drawn: self.lab.drawing.stamp,
            most_effort: None,
        }
    }

    pub(in crate::model) fn hear_lab(&mut self, answer: LabAnswer) {
        match answer {
            LabAnswer::Reveal(span) => self.reveal(span),
            LabAnswer::Complain(text) => self.complain(text),
            LabAnswer::Record if !self.shows_drafted_world() => {
                self.complain(
                    "No test made: this moment does not run your latest text. Restart it first."
                        .into(),
                );
            }
            LabAnswer::Record => {
                self.playback.is_playing = false;
                self.lab.to_record = Some(Run::of(&self.timeline, self.selected));
            }
            LabAnswer::AddTest(recording) => self.add_test(&recording),
            LabAnswer::Draw(drawing) => self.lab.drawing = drawing,
            LabAnswer::VisitDraft(_) if self.shows_drafted_world() => {}
            LabAnswer::VisitDraft(seed) => {
                let Ok(program) = Program::compile_project(&self.draft.project) else { return };
                let caption = "a run of your latest text".into();
                self.begin_visit(World::with_seed(&program, seed), caption, None);
                self.playback.is_playing = false;
            }
            LabAnswer::VisitSave { save, orders, subject, tick, caption } => {
                let Ok(world) = World::restore(&save) else { return };
                self.begin_visit(world, caption, None);
                self.timeline.schedule(from_json(&orders).unwrap_or_default());
                self.playback.is_playing = true;
                tick.into_iter().for_each(|tick| self.run_to(tick));
                let subject = subject.and_then(|name| Some(self.world().entity(&name)?.id()));
                subject.into_iter().for_each(|id| self.select(id));
            }
            LabAnswer::VisitRun { project, varied, seed, tick, caption } => {
                let Ok(program) = Program::compile_project(&project) else { return };
                self.begin_visit(World::with_seed(&program, seed), caption, Some(varied));
                self.run_to(tick);
            }
        }
    }

    fn shows_drafted_world(&self) -> bool {
        is_same_world(&self.draft.project, self.world().program().project())
    }

    fn run_to(&mut self, tick: u64) {
        (self.playback.is_playing, self.debugger.until) = (false, Some((Until::Tick, tick)));
    }

    fn add_test(&mut self, Recording { test, left_out }: &Recording) {
        let append = |old: &str| {
            let gap = if old.ends_with('\n') { "\n" } else { "\n\n" };
            let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
            format!("{old}{}", [gap, test].concat().replace('\n', newline))
        };
        if self.lab.visit.is_some() && self.has_unapplied_edits() {
            // Applying it would put the older text into the run that is visited.
            self.amend_draft(&append);
        } else {
            self.amend(&append);
        }
        match left_out {
            None => self.inform("Added a test at the end of the text.".into()),
            Some(what) => self.complain(format!(
                "Added a test, which may fail: this run had {what}, and a test cannot repeat that."
            )),
        }
    }
}
