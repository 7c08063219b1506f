//! Tests and experiments: the guest behind the Tests view. Its jobs run elsewhere, and report back
//! through actions. `link.rs` and `visit.rs` are the page's side.

mod batch;
mod form;
mod link;
mod visit;

use std::rc::Rc;

use glassmind::{Program, World};
use glassmind_lang::base::{Span, time};
use glassmind_studio::lab::{Job, Outcome};
use glassmind_studio::testing::{Case, cases};

pub use batch::{Batch, Slot};
pub use form::{Form, Range};
pub use link::{LabAnswer, LabBrief, LabLink};

use super::Guest;

#[derive(Default)]
pub struct Lab {
    pub brief: LabBrief,
    /// By [`Slot`].
    batches: [Option<Rc<Batch>>; 3],
    started: u32,
    pub shows_experiment: bool,
    /// None until the user has touched it.
    pub form: Option<Form>,
    /// Why the form was last refused.
    pub refusal: Option<String>,
    answers: Vec<LabAnswer>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LabAction {
    ShowExperiment(bool),
    RunTests,
    OpenFailure(Case),
    Record,
    Reveal(Span),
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

impl Guest for Lab {
    type Brief = LabBrief;
    type Action = LabAction;
    type Answer = LabAnswer;

    fn hear(&mut self, mut brief: LabBrief) {
        brief
            .to_record
            .take()
            .into_iter()
            .for_each(|run| self.start(Slot::Errand, Job::Record(run)));
        self.brief = brief;
    }

    fn update(&mut self, action: LabAction) {
        match action {
            LabAction::ShowExperiment(shows) => self.shows_experiment = shows,
            LabAction::RunTests => self.run_tests(),
            LabAction::OpenFailure(case) => {
                self.start(Slot::Errand, Job::Replay { project: self.brief.project.clone(), case });
            }
            LabAction::Record => self.answers.push(LabAnswer::Record),
            LabAction::Reveal(span) => self.answers.push(LabAnswer::Reveal(span)),
            LabAction::Fill(form) => self.form = Some(form),
            LabAction::RunExperiment(form) => {
                let read = form.read(&self.brief.project);
                (self.form, self.refusal) = (Some(form), read.as_ref().err().cloned());
                read.into_iter().for_each(|it| self.start(Slot::Experiment, Job::Experiment(it)));
            }
            LabAction::OpenRun(run) => self.answers.extend(self.visit_to_run(run)),
            LabAction::Stop(slot) => self.stop(slot),
            LabAction::Report(id, outcomes) => {
                let answer = self.take_outcomes(id, outcomes);
                self.answers.extend(answer);
            }
            LabAction::Crash(slot, why) => {
                self.stop(slot);
                self.answers.push(LabAnswer::Complain(format!("The work has stopped: {why}.")));
            }
        }
    }

    fn take_answers(&mut self) -> Vec<LabAnswer> {
        std::mem::take(&mut self.answers)
    }
}

impl Lab {
    /// The tests' batch, unless the text has changed since it started.
    pub fn test_batch(&self) -> Option<&Rc<Batch>> {
        let is_current =
            |job: &Job| matches!(job, Job::Tests { project, .. } if *project == self.brief.project);
        self.batch(Slot::Tests).filter(|batch| is_current(&batch.job))
    }

    /// Whether the experiment's results are of a text that has been edited since.
    pub fn is_experiment_outdated(&self) -> bool {
        let results = self.batch(Slot::Experiment).and_then(|batch| batch.results());
        results.is_some_and(|it| it.experiment.project != self.brief.project)
    }

    fn run_tests(&mut self) {
        if let Ok(program) = Program::compile_project(&self.brief.project) {
            let job = Job::Tests { project: program.project().clone(), cases: cases(&program) };
            self.start(Slot::Tests, job);
        }
    }

    fn take_outcomes(&mut self, id: u32, outcomes: Vec<(usize, Outcome)>) -> Option<LabAnswer> {
        Rc::make_mut(self.batches.iter_mut().flatten().find(|it| it.id == id)?).take(outcomes);
        let errand = self.batches[Slot::Errand as usize].take_if(|it| it.id == id)?;
        match (&*errand.job, errand.outcomes.first()?.clone()?) {
            (Job::Replay { case, .. }, Outcome::Replayed(save, tick)) => {
                self.visit_to_failure(*case, save, tick)
            }
            (_, Outcome::Recorded(recording)) => Some(LabAnswer::AddTest(recording)),
            (_, Outcome::Refused(why)) => Some(LabAnswer::Complain(format!("Not done: {why}."))),
            _ => None,
        }
    }

    fn visit_to_failure(&self, case: Case, save: String, tick: u64) -> Option<LabAnswer> {
        let world = World::restore(&save).ok()?;
        let failure = self.test_batch().and_then(|batch| batch.cases().find(|it| it.0 == case)?.1);
        let name = &world.program().code().tests[case.0].name;
        let caption = format!("the test “{name}” with seed {}, at tick {tick}", case.1);
        let subject = failure.and_then(|it| it.subject.clone());
        Some(LabAnswer::VisitFailure { save, subject, tick, caption })
    }

    fn visit_to_run(&self, run: usize) -> Option<LabAnswer> {
        let results = self.batch(Slot::Experiment)?.results()?;
        let (experiment, tick) = (results.experiment, results.sample(run)?.tick);
        let (point, seed) = experiment.point_and_seed(run);
        let knobs = experiment.knobs.iter().zip(experiment.values(point));
        let values: String =
            knobs.map(|(knob, value)| format!("`{}` = {value}, ", knob.name)).collect();
        let earlier = if self.is_experiment_outdated() { " on an earlier text" } else { "" };
        let when = time::stopwatch(tick);
        let caption = format!("a run of the experiment{earlier}: {values}seed {seed}, at {when}");
        Some(match experiment.program_at(point) {
            Ok(program) => LabAnswer::VisitRun {
                project: program.project().clone(),
                varied: experiment.project.clone(),
                seed,
                tick,
                caption,
            },
            Err(why) => LabAnswer::Complain(format!("That run cannot start: {why}.")),
        })
    }
}
