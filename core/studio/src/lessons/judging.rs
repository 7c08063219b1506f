//! Putting answers to a challenge's tests, and finding the reply to a wrong one.

use std::ops::Range;

use glassmind::Program;
use glassmind_lang::base::words::fold;
use glassmind_lang::syntax::{self, Syntax};

use super::template::line_ends;
use super::{Answers, Mistake, Step};
use crate::testing::{Failure, Report, run_test};

/// A step's scenario as some answers fill it, with tests of the lesson's at its end.
#[derive(Clone)]
pub struct Exam {
    pub program: Program,
    /// Those that are not the scenario's own.
    pub tests: Range<usize>,
    /// How many lines of the program come before them, and the lesson's line that they start on.
    scenario_lines: u32,
    tests_line: u32,
}

/// How an answer fails. Two with the same flaw earn the same reply.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// It does not compile, with this message.
    Refused(String),
    /// For each test, the lesson's line and column at which it fails, if it does.
    Fails(Vec<Option<(u32, u32)>>),
}

impl Exam {
    pub(super) fn new(
        step: &Step,
        answers: &Answers,
        tests: &str,
        tests_line: u32,
    ) -> Result<Self, Mistake> {
        let plain = step.compile(answers)?;
        let program = step.compile_with(answers, tests, tests_line)?;
        let tests = plain.code().tests.len()..program.code().tests.len();
        Ok(Self { program, tests, scenario_lines: line_ends(plain.text()), tests_line })
    }

    pub fn run(&self) -> Vec<Report> {
        self.tests.clone().map(|test| run_test(&self.program, test)).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.program.code().tests[self.tests.clone()].iter().map(|test| &*test.name)
    }

    /// The lesson's line, unless the failure is in the scenario or the library.
    pub(super) fn line_of(&self, failure: &Failure) -> Option<u32> {
        let below = failure.line.checked_sub(self.scenario_lines + 1);
        below.filter(|_| failure.file.is_none()).map(|below| self.tests_line + below)
    }

    /// From the failure of each of its tests. None if they all pass.
    pub fn flaw<'a>(&self, failures: impl Iterator<Item = Option<&'a Failure>>) -> Option<Flaw> {
        let place = |it: &Failure| self.line_of(it).map_or((0, 0), |line| (line, it.column));
        let places = Vec::from_iter(failures.map(|failure| failure.map(place)));
        places.iter().any(Option::is_some).then_some(Flaw::Fails(places))
    }
}

impl Step {
    /// With the challenge's tests.
    pub fn exam(&self, answers: &Answers) -> Result<Exam, Mistake> {
        let (tests, line) =
            self.challenge.as_ref().map_or(("", 0), |it| (&it.tests, it.tests_line));
        Exam::new(self, answers, tests, line)
    }

    /// Runs the challenge's tests. None if the answers pass them.
    pub fn flaw(&self, answers: &Answers) -> Option<Flaw> {
        match self.exam(answers) {
            Ok(exam) => exam.flaw(exam.run().iter().map(|report| report.failure.as_ref())),
            Err(mistake) => Some(Flaw::Refused(mistake.message)),
        }
    }

    /// Each wrong answer that the challenge lists, in full, with its reply.
    pub fn wrong_answers(&self) -> impl Iterator<Item = (Answers, &str)> {
        let listed = self.challenge.iter().flat_map(|challenge| &challenge.wrong_answers);
        listed.map(|wrong| (self.with(&wrong.changes), &*wrong.words))
    }

    /// The reply to just these answers, if they are listed.
    pub fn reply_to(&self, answers: &Answers) -> Option<&str> {
        let own = gist(answers);
        self.wrong_answers().find(|wrong| gist(&wrong.0) == own).map(|wrong| wrong.1)
    }

    /// The reply that all the listed answers with this flaw share. `known` has the flaw of each.
    pub fn reply_for(&self, flaw: &Flaw, known: &[Option<Flaw>]) -> Option<&str> {
        let alike = self.wrong_answers().zip(known).filter(|it| it.1.as_ref() == Some(flaw));
        let mut replies = alike.map(|((_, reply), _)| reply);
        replies.next().filter(|&first| replies.all(|reply| reply == first))
    }
}

/// The words and signs of each answer, so that spacing, comments and letter case do not count.
pub(super) fn gist(answers: &Answers) -> Vec<Vec<String>> {
    let tokens = |answer: &String| {
        let parts = syntax::parse(answer).root.descendants_with_tokens();
        let tokens = parts.filter_map(|part| part.into_token());
        let kept = tokens.filter(|it| !it.kind().is_trivia() && it.kind() != Syntax::End);
        kept.map(|it| fold(it.text())).collect()
    };
    answers.values().map(tokens).collect()
}
