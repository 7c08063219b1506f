//! Tests, playtests and experiments: the guest behind the Tests view. Its jobs run elsewhere, and report back
//! through actions. `link.rs`, `visit.rs` and `drawing.rs` are the page's side.

mod batch;
mod drawing;
mod form;
mod link;
mod playtest;
mod visit;

use std::rc::Rc;

use glassmind::save::to_json;
use glassmind::{Program, World};
use glassmind_lang::base::{Span, time};
use glassmind_studio::lab::{Job, Outcome};
use glassmind_studio::testing::{Case, cases};

pub use batch::{Batch, Slot};
pub use drawing::{Shading, Trail, WayDrawing};
pub use form::{Form, Range};
pub use link::{LabAnswer, LabBrief, LabLink};
pub use playtest::{FoundWay, Question, Suggestions, Survey};

use super::Guest;

#[derive(Default)]
pub struct Lab {
    pub brief: LabBrief,
    /// By [`Slot`].
    batches: [Option<Rc<Batch>>; 4],
    started: u32,
    pub tab: LabTab,
    /// None until the user has touched it.
    pub form: Option<Form>,
    /// Why the form was last refused.
    pub refusal: Option<String>,
    /// The same two for the playtest.
    pub question: Option<Question>,
    pub unasked: Option<String>,
    pub survey: Option<Survey>,
    /// Whether the run that the page last visited was a way.
    has_shown_way: bool,
    answers: Vec<LabAnswer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LabTab {
    #[default]
    Tests,
    Playtest,
    Experiment,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LabAction {
    Show(LabTab),
    RunTests,
    OpenFailure(Case),
    Record,
    Reveal(Span),
    Fill(Form),
    RunExperiment(Form),
    OpenRun(usize),
    Ask(Question),
    Playtest(Question),
    ChooseWay(usize),
    WatchWay(usize),
    KeepWay(usize),
    ShowHeat(Shading),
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
        self.survey.iter_mut().for_each(|survey| survey.follow(&brief.project));
        self.brief = brief;
    }

    fn update(&mut self, action: LabAction) {
        match action {
            LabAction::Show(tab) => self.tab = tab,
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
            LabAction::Ask(question) => self.question = Some(question),
            LabAction::Playtest(question) => self.playtest(question),
            LabAction::ChooseWay(way) => self.survey.iter_mut().for_each(|it| it.chosen = way),
            LabAction::WatchWay(way) => {
                self.answers.extend(self.survey.as_mut().and_then(|it| it.watch(way, &self.brief)));
            }
            LabAction::KeepWay(way) => {
                self.answers.extend(self.survey.as_mut().and_then(|it| it.keep(way, &self.brief)));
            }
            LabAction::ShowHeat(map) => self.survey.iter_mut().for_each(|it| it.heat = Some(map)),
            LabAction::Stop(slot) => self.stop(slot),
            LabAction::Report(id, outcomes)
                if self.batch(Slot::Playtest).is_some_and(|it| it.id == id) =>
            {
                self.take_search(outcomes);
            }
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
        for answer in &self.answers {
            match answer {
                LabAnswer::VisitSave { tick, .. } => self.has_shown_way = tick.is_none(),
                LabAnswer::VisitRun { .. } => self.has_shown_way = false,
                _ => {}
            }
        }
        let drawing = self.new_drawing().map(LabAnswer::Draw);
        std::mem::take(&mut self.answers).into_iter().chain(drawing).collect()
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

    fn playtest(&mut self, question: Question) {
        let begun = Survey::begin(self.started, &question, &self.brief);
        (self.question, self.unasked) = (Some(question), begun.as_ref().err().cloned());
        if let Ok((survey, job)) = begun {
            // Unfinished tests would share the cores with it. They run again when they are shown.
            self.batches[Slot::Tests as usize].take_if(|tests| tests.is_running());
            self.answers.push(LabAnswer::VisitDraft(survey.playtest.seed));
            self.survey = Some(survey);
            self.start(Slot::Playtest, job);
        }
    }

    fn take_search(&mut self, mut outcomes: Vec<(usize, Outcome)>) {
        let (Some(survey), Some(batch)) =
            (&mut self.survey, &mut self.batches[Slot::Playtest as usize])
        else {
            return;
        };
        let batch = Rc::make_mut(batch);
        if let Job::SeekOthers(_, _, bans) = &*batch.job.clone() {
            batch.take(outcomes);
            survey.take_others(bans, &batch.outcomes);
            batch.is_stopped |= survey.has_enough();
            return;
        }
        // Each slice tells all that those before it did, so the batch only counts them.
        let slices = outcomes.iter_mut().map(|it| std::mem::replace(&mut it.1, Outcome::Passed));
        let next = slices.fold(None, |next, slice| survey.take_slice(slice).or(next));
        batch.take(outcomes);
        batch.is_stopped |= survey.is_settled;
        next.into_iter().for_each(|job| self.start(Slot::Playtest, job));
    }

    /// None if the page has what it should draw.
    fn new_drawing(&mut self) -> Option<WayDrawing> {
        let is_open = self.brief.is_shown && self.tab == LabTab::Playtest;
        let is_watched = !is_open && self.brief.is_visiting && self.has_shown_way;
        let survey = self.survey.as_ref().filter(|_| is_open || is_watched);
        let stamp = survey.map_or(0, |it| it.stamp(is_watched));
        let is_new = std::mem::replace(&mut self.brief.drawn, stamp) != stamp;
        is_new.then(|| survey.map(|it| it.drawing(is_watched)).unwrap_or_default())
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
        let orders = to_json(&failure.map(|it| &it.orders[..]).unwrap_or_default());
        Some(LabAnswer::VisitSave { save, orders, subject, tick: Some(tick), caption })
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
