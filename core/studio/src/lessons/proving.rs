//! The slow checks, which run a lesson's worlds: of its settings, claims and challenges.

use glassmind_lang::base::SortedMap;
use glassmind_lang::base::words::number;

use super::claims::account;
use super::judging::gist;
use super::{Answers, Challenge, Control, Flaw, Lesson, Mistake, Step, Supposition, Widget};

#[derive(Debug, Default, PartialEq)]
pub struct Proof {
    pub mistakes: Vec<Mistake>,
    /// What is allowed, but may not be meant.
    pub notes: Vec<Mistake>,
}

impl Lesson {
    /// Every setting of a control must compile, and every claim hold. Each challenge must fail as
    /// given and with its wrong answers, and pass with its solution.
    pub fn prove(&self) -> Proof {
        let mut proof = Proof::default();
        for step in &self.steps {
            proof.mistakes.extend(step.controls().flat_map(|it| bad_settings(it, step)));
            proof.take_claims(step);
            if let Some(challenge) = &step.challenge {
                proof.take_solution(challenge, step);
                proof.take_wrong_answers(challenge, step);
            }
        }
        Proof { mistakes: Mistake::in_order(proof.mistakes), ..proof }
    }
}

impl Proof {
    fn refuse(&mut self, line: u32, why: impl Into<String>) {
        self.mistakes.push(Mistake::new(line, why));
    }

    /// Whether a learner could make these changes. If not, that is a mistake.
    fn can_reach(&mut self, step: &Step, Supposition { line, changes, .. }: &Supposition) -> bool {
        let known = self.mistakes.len();
        for (blank, value) in changes.iter() {
            let mut controls = step.controls().filter(|it| it.blank() == Some(blank)).peekable();
            if controls.peek().is_none() {
                self.refuse(*line, format!("this step has no control for `{blank}`"));
            } else if !controls.any(|control| control.offers(value)) {
                self.refuse(*line, format!("the control for `{blank}` does not offer `{value}`"));
            }
        }
        self.mistakes.len() == known
    }

    fn take_claims(&mut self, step: &Step) {
        for claim in &step.claims {
            let Supposition { line, words, .. } = &claim.supposition;
            if !claim.is_quoted_from(step) {
                self.refuse(*line, format!("this step's text does not say \"{words}\""));
            }
            if self.can_reach(step, &claim.supposition) {
                self.mistakes.extend(claim.check(step).err());
            }
        }
    }

    fn take_solution(&mut self, challenge: &Challenge, step: &Step) {
        let (solved, line) = (step.with(&challenge.solution), step.line);
        for control in step.controls() {
            if let Some(blank) = control.blank().filter(|&it| !control.offers(&solved[it])) {
                self.refuse(line, format!("the control for `{blank}` does not offer the solution"));
            }
        }
        if step.flaw(&step.given).is_none() {
            self.refuse(line, "this challenge passes as it is given");
        }
        let exam = match step.exam(&solved) {
            Ok(exam) => exam,
            Err(why) => {
                return self
                    .refuse(line, format!("the solution does not compile: {}", why.message));
            }
        };
        for report in exam.run() {
            if let Some(failure) = &report.failure {
                let why = format!("the solution fails \"{}\"{}", report.name, account(failure));
                self.refuse(exam.line_of(failure).unwrap_or(line), why);
            }
        }
    }

    fn take_wrong_answers(&mut self, challenge: &Challenge, step: &Step) {
        let (mut lines, mut earlier) = (SortedMap::new(), Vec::<(Flaw, &Supposition)>::new());
        for wrong in &challenge.wrong_answers {
            let (answers, line) = (step.with(&wrong.changes), wrong.line);
            if !self.can_reach(step, wrong) {
                continue;
            } else if let Some(twin) = lines.insert(gist(&answers), line) {
                self.refuse(line, format!("this is the same answer as on line {twin}"));
                continue;
            }
            let Some(flaw) = step.flaw(&answers) else {
                self.refuse(line, "this wrong answer passes every test");
                continue;
            };
            // A slip in writing it would otherwise pass for its being wrong.
            if let Flaw::Refused(why) = &flaw {
                self.notes.push(Mistake::new(line, format!("this does not compile: {why}")));
            }
            let rival = earlier.iter().find(|it| it.0 == flaw && it.1.words != wrong.words);
            if let Some((_, Supposition { line: other, .. })) = rival {
                let why = format!(
                    "this fails in the same way as the answer on line {other}, which has another \
                     reply, so an unlisted answer that fails in that way gets neither"
                );
                self.notes.push(Mistake::new(line, why));
            }
            earlier.push((flaw, wrong));
        }
    }
}

/// The options and slider ends that do not compile.
fn bad_settings(control: &Control, step: &Step) -> Vec<Mistake> {
    let (blank, values) = match &control.widget {
        Widget::Slider { blank, low, high, .. } => (blank, vec![number(*low), number(*high)]),
        Widget::Choice { blank, options } => {
            (blank, options.iter().map(|option| option.1.clone()).collect())
        }
        _ => return Vec::new(),
    };
    let mistake = |value: String| {
        let answers = step.with(&Answers::from_iter([(blank.clone(), value.clone())]));
        let why = step.compile(&answers).err()?.message;
        Some(Mistake::new(control.line, format!("with `{value}`: {why}")))
    };
    values.into_iter().filter_map(mistake).collect()
}
