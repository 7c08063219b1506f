//! Runs a scenario's own `test` blocks.

mod halt;
mod searching;

use crate::timeline::Stamped;
use glassmind::eval::{Running, Unobserved};
use glassmind::explain::evidence;
use glassmind::goals;
use glassmind::sim::Input;
use glassmind::world::Topic;
use glassmind::{Body, Program, World};
use glassmind_lang::base::{Span, Text, Ticks, limits};
use glassmind_lang::program::{
    Expectation, Expr, Instant, Op, OpKind, Target, Test, Trial, Variable,
};
use halt::Halt;
pub use halt::Shortfall;

/// How many of the allowed errors a failure shows.
const ERRORS_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub name: Text,
    /// With the first seed that fails.
    pub failure: Option<Failure>,
    /// How much each `expect no way` tried, with the first seed.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Failure {
    /// The path of the file that the line is in, if the scenario has several.
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
    pub seed: u64,
    pub tick: u64,
    pub shortfall: Shortfall,
    pub message: String,
    /// What the parts of the expectation came to, and any allowed errors on the way.
    pub values: Vec<String>,
    /// The entity to look at: the one that erred, or else the first that the failed code names.
    pub subject: Option<String>,
    /// Those of a way that should not be there. They follow the [`lead_up`].
    pub orders: Vec<Stamped>,
}

pub fn run_tests(program: &Program) -> impl Iterator<Item = Report> {
    (0..program.code().tests.len()).map(|index| run_test(program, index))
}

pub fn run_test(program: &Program, index: usize) -> Report {
    let test = &program.code().tests[index];
    let (mut seeds, mut notes) = (seeds(program, test).iter(), None);
    let failure = seeds.find_map(|&seed| {
        run_case(program, (index, seed)).map(|it| _ = notes.get_or_insert(it)).err()
    });
    Report {
        name: test.name.clone(),
        failure: failure.map(|it| *it),
        notes: notes.unwrap_or_default(),
    }
}

/// The index of a test, and one of its seeds.
pub type Case = (usize, u64);

pub fn cases(program: &Program) -> Vec<Case> {
    let tests = program.code().tests.iter().enumerate();
    tests
        .flat_map(|(index, test)| seeds(program, test).iter().map(move |&seed| (index, seed)))
        .collect()
}

fn seeds<'a>(program: &'a Program, test: &'a Test) -> &'a [u64] {
    if test.seeds.is_empty() { std::slice::from_ref(&program.code().seed) } else { &test.seeds }
}

/// One that passes gives its [notes](Report::notes).
pub fn run_case(program: &Program, case: Case) -> Result<Vec<String>, Box<Failure>> {
    let mut run = TestRun::new(program, case);
    run.through(&program.code().tests[case.0], |_| {}).map(|()| run.notes)
}

/// The world as the test last changed it, and the tick at which the test ended. Running the one to
/// the other shows how a failure came about.
pub fn lead_up(program: &Program, case: Case) -> (World, u64) {
    let mut run = TestRun::new(program, case);
    let mut changed = run.world.clone();
    let result = run.through(&program.code().tests[case.0], |world| changed = world.clone());
    (changed, result.map_or_else(|failure| failure.tick, |()| run.world.tick()))
}

/// The mistakes that the scenario made in the world's last step or input, as sentences.
pub fn run_time_errors(world: &World) -> impl Iterator<Item = String> {
    let errors = world.events().iter().filter(|event| event.topic() == Topic::Error);
    errors.map(|event| world.describe(event))
}

fn changes_world(op: &Op) -> bool {
    match &op.kind {
        OpKind::Instant(
            Instant::Evaluate(_),
            Some(Target { variable: Variable::Local(_), .. }),
        ) => false,
        OpKind::Instant(..) | OpKind::Trial(Trial::Skip(_) | Trial::Restart) => true,
        OpKind::Trial(Trial::Way(trial)) => trial.is_wanted,
        _ => false,
    }
}

/// Errors can come as the world is made, before any statement has run. A test allows those by
/// saying so before it first runs or checks the world.
fn allows_errors_at_once(test: &Test) -> bool {
    let first = test.script.ops.iter().find(|op| matches!(op.kind, OpKind::Trial(_)));
    first.is_some_and(|op| matches!(op.kind, OpKind::Trial(Trial::AllowErrors)))
}

/// Whether a mistake at `place` is in a command that `op` calls, and so is not the test's own.
fn is_in_command(op: &Op, place: Option<Span>) -> bool {
    matches!(op.kind, OpKind::Instant(Instant::Command(_), _))
        && place.is_some_and(|at| {
            at.file != op.span.file || !op.span.bytes().contains(&at.bytes().start)
        })
}

struct TestRun {
    world: World,
    running: Running,
    /// Ticks and statements so far.
    work: u64,
    /// The ticks of its searches.
    searched: u64,
    allows_errors: bool,
    errors: Vec<String>,
    values: Vec<String>,
    notes: Vec<String>,
    orders: Vec<Stamped>,
}

impl TestRun {
    fn new(program: &Program, (test, seed): Case) -> Self {
        let running = Running::new(None, &[], program.code().tests[test].script.slots);
        let world = World::with_seed(program, seed);
        Self {
            world,
            running,
            work: 0,
            searched: 0,
            notes: Vec::new(),
            orders: Vec::new(),
            allows_errors: false,
            errors: Vec::new(),
            values: Vec::new(),
        }
    }

    fn through(
        &mut self,
        test: &Test,
        mut on_change: impl FnMut(&World),
    ) -> Result<(), Box<Failure>> {
        self.check_errors(allows_errors_at_once(test))
            .map_err(|halt| self.failure(&halt, test.span))?;
        let mut index = 0;
        while let Some(op) = test.script.ops.get(index) {
            let next = self.op(op, index);
            if changes_world(op) {
                on_change(&self.world);
            }
            index = next.map_err(|halt| self.failure(&halt, halt.span().unwrap_or(op.span)))?;
        }
        Ok(())
    }

    fn op(&mut self, op: &Op, index: usize) -> Result<usize, Halt> {
        self.count_work()?;
        let next = self.world.on_stage(&mut Unobserved, |stage, _| {
            stage.budget.begin_turn();
            let next = stage.run_op(op, index, &mut self.running).or_else(|fault| {
                if !(self.allows_errors && is_in_command(op, fault.span)) {
                    return Err(fault);
                }
                stage.report(None, &fault);
                Ok(None)
            });
            goals::settle(stage);
            next
        })?;
        self.check_errors(self.allows_errors)?;
        if let OpKind::Trial(trial) = &op.kind {
            self.trial(trial)?;
        }
        Ok(next.unwrap_or(index + 1))
    }

    fn trial(&mut self, trial: &Trial) -> Result<(), Halt> {
        match trial {
            Trial::Run(duration) => (0..self.ticks(duration)?).try_for_each(|_| self.step()),
            Trial::Skip(duration) => {
                let ticks = self.ticks(duration)?;
                Ok(self.world.on_stage(&mut Unobserved, |stage, _| stage.skip(ticks))?)
            }
            Trial::Way(trial) => self.expect_way(trial),
            Trial::AllowErrors => {
                self.allows_errors = true;
                Ok(())
            }
            Trial::Restart => {
                let memories = Input::Memories(self.world.memories());
                self.world = World::with_seed(self.world.program(), self.world.state().seed);
                self.check_errors(self.allows_errors)?;
                self.world.apply(&memories).map_err(Halt::Refused)
            }
            Trial::Expect(condition, Expectation::Now) => self.expect_throughout(condition, 0),
            Trial::Expect(condition, Expectation::For(duration)) => {
                self.expect_throughout(condition, self.ticks(duration)?)
            }
            Trial::Expect(condition, Expectation::Within(duration)) => {
                self.expect_within(condition, self.ticks(duration)?)
            }
        }
    }

    fn expect_throughout(&mut self, condition: &Expr, ticks: Ticks) -> Result<(), Halt> {
        for elapsed in 0..=ticks {
            if elapsed > 0 {
                self.step()?;
            }
            if !self.world.reader().holds(condition, &self.running.scope())? {
                return self.unmet(condition, Halt::Broken(condition.span, elapsed));
            }
        }
        Ok(())
    }

    /// A condition that cannot be worked out yet, like `last_seen(x).x > 3` before x is seen, has
    /// until the end to become so.
    fn expect_within(&mut self, condition: &Expr, ticks: Ticks) -> Result<(), Halt> {
        for _ in 0..ticks {
            if self.world.reader().holds(condition, &self.running.scope()).unwrap_or(false) {
                return Ok(());
            }
            self.step()?;
        }
        if self.world.reader().holds(condition, &self.running.scope())? {
            return Ok(());
        }
        self.unmet(condition, Halt::Late(condition.span, ticks))
    }

    fn unmet(&mut self, condition: &Expr, halt: Halt) -> Result<(), Halt> {
        self.values = evidence(self.world.reader(), condition, &self.running.scope());
        Err(halt)
    }

    fn ticks(&self, duration: &Expr) -> Result<Ticks, Halt> {
        let ticks = self.world.reader().ticks(duration, &self.running.scope())?;
        Ok(ticks)
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.count_work()?;
        self.world.step();
        self.check_errors(self.allows_errors)
    }

    fn count_work(&mut self) -> Result<(), Halt> {
        self.work += 1;
        if self.work > limits::TEST_TICKS {
            return Err(Halt::TooLong);
        }
        Ok(())
    }

    /// Looks through the world's latest events.
    fn check_errors(&mut self, are_allowed: bool) -> Result<(), Halt> {
        let mut errors = run_time_errors(&self.world);
        if !are_allowed {
            return errors.next().map_or(Ok(()), |line| Err(Halt::Erred(line)));
        }
        let (tick, room) = (self.world.tick(), ERRORS_SHOWN - self.errors.len());
        self.errors.extend(errors.take(room).map(|error| format!("at tick {tick}, {error}")));
        Ok(())
    }

    fn failure(&mut self, halt: &Halt, span: Span) -> Failure {
        let at = self.world.program().code().source(span.file).locate(span.start);
        let values = self.values.drain(..).chain(self.errors.drain(..)).collect();
        Failure {
            file: self.world.program().code().files.label(span.file).map(String::from),
            line: at.line,
            column: at.column,
            seed: self.world.state().seed,
            tick: self.world.tick(),
            shortfall: halt.shortfall(),
            message: halt.sentence(self.world.program().code()),
            values,
            orders: std::mem::take(&mut self.orders),
            subject: self.subject(halt, span).map(|body| body.name().into()),
        }
    }

    fn subject(&self, halt: &Halt, span: Span) -> Option<Body<'_>> {
        if let Halt::Erred(_) = halt {
            let error = self.world.events().iter().find(|event| event.topic() == Topic::Error)?;
            return self.world.get(error.entity()?);
        }
        let span = if let Halt::Broken(it, _) | Halt::Late(it, _) | Halt::Way(it, _) = *halt {
            it
        } else {
            span
        };
        let code = &self.world.program().code().source(span.file).text[span.bytes()];
        code.split(|c: char| !c.is_alphanumeric() && c != '_')
            .find_map(|word| self.world.entity(word))
    }
}
