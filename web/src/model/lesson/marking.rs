//! Checking the answers to a challenge. Workers run its tests, since one may be a long search.

use glassmind::save::to_json;
use glassmind::{Input, World};
use glassmind_lang::base::time::stopwatch;
use glassmind_studio::lab::{Job, Outcome};
use glassmind_studio::lessons::{Answers, Exam, Flaw, Step};
use glassmind_studio::testing::Failure;

use super::Study;
use crate::model::{Batch, LabAction, LabAnswer, Slot};

#[derive(Default)]
pub struct Marking {
    /// Of the last check, while the answers are the same.
    pub verdict: Option<Verdict>,
    /// The learner's tests, and then the listed wrong answers' if a reply needs them.
    batch: Option<Batch>,
    replay: Option<Batch>,
    started: u32,
    /// How each listed wrong answer fails, once that is known.
    known: Option<Vec<Option<Flaw>>>,
}

pub struct Verdict {
    pub standing: Result<Marks, Obstacle>,
    pub reply: Option<String>,
}

pub struct Marks {
    pub exam: Exam,
    /// One for each test, once they have all run.
    pub failures: Option<Vec<Option<Failure>>>,
}

/// Why the tests have not run.
pub enum Obstacle {
    Mistake,
    Crash(String),
}

impl Marking {
    pub fn running(&self) -> impl Iterator<Item = &Batch> {
        self.batch.iter().chain(&self.replay)
    }

    /// Whether a reply may yet follow the verdict.
    pub fn awaits_reply(&self) -> bool {
        self.batch.is_some()
    }

    pub(super) fn forget(&mut self) {
        (self.verdict, self.batch, self.replay) = (None, None, None);
    }

    fn start(&mut self, slot: Slot, job: Job) -> Option<Batch> {
        self.started += 1;
        Some(Batch::new(self.started, slot, job))
    }

    pub(super) fn check(&mut self, step: &Step, answers: &Answers) {
        self.forget();
        self.verdict = Some(match step.exam(answers) {
            Ok(exam) => {
                self.batch = self.start(Slot::Tests, job([&exam].into_iter()));
                Verdict { standing: Ok(Marks { exam, failures: None }), reply: None }
            }
            Err(mistake) => {
                let refusal = |wrong| step.exam(&wrong).err().map(|it| Flaw::Refused(it.message));
                let known = Vec::from_iter(step.wrong_answers().map(|it| refusal(it.0)));
                let reply = step.reply_to(answers);
                let reply = reply.or(step.reply_for(&Flaw::Refused(mistake.message), &known));
                Verdict { standing: Err(Obstacle::Mistake), reply: reply.map(String::from) }
            }
        });
    }

    /// Asks for the world in which a test failed.
    pub(super) fn replay(&mut self, test: usize) {
        let Some((exam, failure)) = self.failure(test) else { return };
        let case = (exam.tests.start + test, failure.seed);
        let project = exam.program.project().clone();
        self.replay = self.start(Slot::Errand, Job::Replay { project, case });
    }

    fn marks(&self) -> Option<&Marks> {
        self.verdict.as_ref()?.standing.as_ref().ok()
    }

    fn failure(&self, test: usize) -> Option<(&Exam, &Failure)> {
        let marks = self.marks()?;
        Some((&marks.exam, marks.failures.as_ref()?.get(test)?.as_ref()?))
    }

    pub(super) fn take(
        &mut self,
        news: LabAction,
        step: &Step,
        answers: &Answers,
    ) -> Option<Study> {
        match news {
            LabAction::Report(id, outcomes) => {
                let is_replay = self.replay.as_ref().is_some_and(|batch| batch.id == id);
                let slot = if is_replay { &mut self.replay } else { &mut self.batch };
                slot.as_mut().filter(|batch| batch.id == id)?.take(outcomes);
                let batch = slot.take_if(|batch| !batch.is_running())?;
                match (&*batch.job, batch.outcomes.first()?) {
                    (Job::Replay { case, .. }, Some(Outcome::Replayed(save, _))) => {
                        self.visit(case.0, save, &step.scenario.fill(answers)).map(Study::Show)
                    }
                    _ => self.take_failures(&batch, step, answers).map(Study::Checked),
                }
            }
            LabAction::Crash(_, why) => {
                self.forget();
                self.verdict = Some(Verdict { standing: Err(Obstacle::Crash(why)), reply: None });
                None
            }
            _ => None,
        }
    }

    /// If they are the learner's own, says whether every test passed.
    fn take_failures(&mut self, batch: &Batch, step: &Step, answers: &Answers) -> Option<bool> {
        let failure = |outcome: &Option<Outcome>| match outcome {
            Some(Outcome::Tested(result)) => Some(result.clone().err().map(|it| *it)),
            _ => None,
        };
        let failures: Vec<_> = batch.outcomes.iter().map(failure).collect::<Option<_>>()?;
        let verdict = self.verdict.as_mut()?;
        let marks = verdict.standing.as_mut().ok()?;
        let is_own = marks.failures.is_none();
        let exams = || step.wrong_answers().map(|wrong| step.exam(&wrong.0).ok());
        if is_own {
            marks.failures = Some(failures);
        } else {
            let mut rest = failures.iter().map(Option::as_ref);
            let mut flaw = |exam: Exam| exam.flaw(rest.by_ref().take(exam.tests.len()));
            self.known = Some(exams().map(|exam| exam.and_then(&mut flaw)).collect());
        }
        let Some(flaw) = marks.exam.flaw(marks.failures.iter().flatten().map(Option::as_ref))
        else {
            return Some(true);
        };
        let by_flaw = || step.reply_for(&flaw, self.known.as_ref()?);
        verdict.reply = step.reply_to(answers).or_else(by_flaw).map(String::from);
        if verdict.reply.is_none() && self.known.is_none() {
            let job = job(Vec::from_iter(exams().flatten()).iter());
            self.batch = self.start(Slot::Tests, job).filter(Batch::is_running);
        }
        is_own.then_some(false)
    }

    /// The test's world, running the text without the tests.
    fn visit(&self, test: usize, save: &str, text: &str) -> Option<LabAnswer> {
        let (_, failure) = self.failure(test - self.marks()?.exam.tests.start)?;
        let mut world = World::restore(save).ok()?;
        world.apply(&Input::Edit(text.into())).ok()?;
        Some(LabAnswer::VisitSave {
            save: world.save(),
            orders: to_json(&failure.orders),
            subject: None,
            tick: None,
            caption: format!("the test's world. Watch it at {}", stopwatch(failure.tick)),
        })
    }
}

fn job<'a>(exams: impl Iterator<Item = &'a Exam>) -> Job {
    let (mut projects, mut tests) = (Vec::new(), Vec::new());
    for exam in exams {
        tests.extend(exam.tests.clone().map(|test| (projects.len(), test)));
        projects.push(exam.program.project().clone());
    }
    Job::WholeTests { projects, tests }
}
