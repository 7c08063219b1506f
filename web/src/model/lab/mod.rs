//! Tests and experiments. Their jobs run elsewhere, and report back through actions.

mod batch;
mod form;
mod visit;

use std::rc::Rc;

use glassmind::unstable::lab::{Job, Outcome, Recording, Run};
use glassmind::unstable::testing::{Case, cases};

pub use batch::{Batch, Slot};
pub use form::{Form, Range};
use visit::Visit;

use super::{Action, Model};

#[derive(Default)]
pub struct Lab {
    /// By [`Slot`].
    batches: [Option<Rc<Batch>>; 3],
    started: u32,
    pub shows_experiment: bool,
    /// None until the user has touched it.
    pub form: Option<Form>,
    /// Why the form was last refused.
    pub refusal: Option<String>,
    pub visit: Option<Visit>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LabAction {
    ShowExperiment(bool),
    RunTests,
    OpenFailure(Case),
    Record,
    Fill(Form),
    RunExperiment(Form),
    OpenRun(usize),
    Stop(Slot),
    /// Parts of the batch with this id, each with its outcome.
    Report(u32, Vec<(usize, Outcome)>),
    Crash(Slot, String),
}

impl Lab {
    pub fn batch(&self, slot: Slot) -> Option<&Rc<Batch>> {
        self.batches[slot as usize].as_ref()
    }

    pub fn running(&self) -> impl Iterator<Item = &Rc<Batch>> {
        self.batches.iter().flatten().filter(|batch| batch.is_running())
    }

    fn start(&mut self, slot: Slot, job: Job) {
        self.started += 1;
        self.batches[slot as usize] = Some(Batch::new(self.started, slot, job).into());
    }

    fn stop(&mut self, slot: Slot) {
        self.batches[slot as usize].iter_mut().for_each(|it| Rc::make_mut(it).is_stopped = true);
    }
}

impl Model {
    pub(super) fn update_lab(&mut self, action: LabAction) {
        match action {
            LabAction::ShowExperiment(shows) => self.lab.shows_experiment = shows,
            LabAction::RunTests => self.run_tests(),
            LabAction::OpenFailure(case) => {
                self.lab
                    .start(Slot::Errand, Job::Replay { text: self.draft.text.to_string(), case });
            }
            LabAction::Record if !self.is_applied() => {
                self.complain("No test made: the world is not running your latest text.".into());
            }
            LabAction::Record => {
                self.playback.is_playing = false;
                self.lab.start(Slot::Errand, Job::Record(Run::of(&self.timeline, self.selected)));
            }
            LabAction::Fill(form) => self.lab.form = Some(form),
            LabAction::RunExperiment(form) => {
                let read = form.read(&self.draft.text);
                (self.lab.form, self.lab.refusal) = (Some(form), read.as_ref().err().cloned());
                read.into_iter()
                    .for_each(|it| self.lab.start(Slot::Experiment, Job::Experiment(it)));
            }
            LabAction::OpenRun(run) => self.visit_run(run),
            LabAction::Stop(slot) => self.lab.stop(slot),
            LabAction::Report(id, outcomes) => self.take_outcomes(id, outcomes),
            LabAction::Crash(slot, why) => {
                self.lab.stop(slot);
                self.complain(format!("The work has stopped: {why}."));
            }
        }
    }

    /// The tests' batch, unless the text has changed since it started.
    pub fn test_batch(&self) -> Option<&Rc<Batch>> {
        let is_current =
            |job: &Job| matches!(job, Job::Tests { text, .. } if **text == *self.draft.text);
        self.lab.batch(Slot::Tests).filter(|batch| is_current(&batch.job))
    }

    fn run_tests(&mut self) {
        if let Some(program) = self.draft.check() {
            let job = Job::Tests { text: program.text().into(), cases: cases(&program) };
            self.lab.start(Slot::Tests, job);
        }
    }

    fn take_outcomes(&mut self, id: u32, outcomes: Vec<(usize, Outcome)>) {
        let Some(batch) = self.lab.batches.iter_mut().flatten().find(|it| it.id == id) else {
            return;
        };
        Rc::make_mut(batch).take(outcomes);
        let Some(errand) = self.lab.batches[Slot::Errand as usize].take_if(|it| it.id == id) else {
            return;
        };
        match (&*errand.job, errand.outcomes.first().and_then(Option::as_ref)) {
            (Job::Replay { case, .. }, Some(Outcome::Replayed(save, tick))) => {
                self.visit_failure(*case, save, *tick);
            }
            (_, Some(Outcome::Recorded(recording))) => self.add_test(recording),
            (_, Some(Outcome::Refused(why))) => self.complain(format!("Not done: {why}.")),
            _ => {}
        }
    }

    fn add_test(&mut self, Recording { test, left_out }: &Recording) {
        let old = &self.draft.text;
        let (gap, newline) = (
            if old.ends_with('\n') { "\n" } else { "\n\n" },
            if old.contains("\r\n") { "\r\n" } else { "\n" },
        );
        self.update(Action::Rewrite(format!(
            "{old}{}",
            [gap, test].concat().replace('\n', newline)
        )));
        match left_out {
            None => self.inform("Added a test of this moment at the end of the text.".into()),
            Some(what) => self.complain(format!(
                "Added a test, which may fail: this run had {what}, and a test cannot repeat that."
            )),
        }
    }
}
