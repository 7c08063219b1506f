//! Runs a scenario's own `test` blocks.

mod evidence;

pub use evidence::evidence;

use crate::api::{Program, World};
use crate::base::{Span, Text, Ticks, limits, time};
use crate::eval::{Eval, Running, Unobserved, fault};
use crate::goals;
use crate::program::{Expectation, Expr, Instant, Op, OpKind, Target, Test, Trial, Variable};
use crate::sim::Input;
use crate::world::Topic;

/// How many of the scenario's runtime errors a failure shows.
const ERRORS_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub name: Text,
    /// With the first seed that fails.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Failure {
    pub line: u32,
    pub column: u32,
    pub seed: u64,
    pub tick: u64,
    pub message: String,
    /// What the parts of the expectation came to, and any errors that the run met on the way.
    pub values: Vec<String>,
}

pub fn run_tests(program: &Program) -> impl Iterator<Item = Report> {
    program.0.tests.iter().enumerate().map(|(index, test)| Report {
        name: test.name.clone(),
        failure: seeds(program, test)
            .iter()
            .find_map(|&seed| run_case(program, (index, seed)).err()),
    })
}

/// The index of a test, and one of its seeds.
pub type Case = (usize, u64);

pub fn cases(program: &Program) -> Vec<Case> {
    let tests = program.0.tests.iter().enumerate();
    tests
        .flat_map(|(index, test)| seeds(program, test).iter().map(move |&seed| (index, seed)))
        .collect()
}

fn seeds<'a>(program: &'a Program, test: &'a Test) -> &'a [u64] {
    if test.seeds.is_empty() { std::slice::from_ref(&program.0.seed) } else { &test.seeds }
}

pub fn run_case(program: &Program, case: Case) -> Result<(), Failure> {
    Run::new(program, case).through(&program.0.tests[case.0], |_| {})
}

/// The world as the test last changed it, and the tick at which the test ended. Running the one to
/// the other shows how a failure came about.
pub fn lead_up(program: &Program, case: Case) -> (World, u64) {
    let mut run = Run::new(program, case);
    let mut changed = run.world.clone();
    let result = run.through(&program.0.tests[case.0], |world| changed = world.clone());
    (changed, result.map_or_else(|failure| failure.tick, |()| run.world.tick()))
}

fn changes_world(op: &Op) -> bool {
    match &op.kind {
        OpKind::Instant(
            Instant::Evaluate(_),
            Some(Target { variable: Variable::Local(_), .. }),
        ) => false,
        OpKind::Instant(..) | OpKind::Trial(Trial::Skip(_) | Trial::Restart) => true,
        _ => false,
    }
}

struct Run {
    world: World,
    running: Running,
    /// Ticks and statements so far.
    work: u64,
    errors: Vec<String>,
    values: Vec<String>,
}

impl Run {
    fn new(program: &Program, (test, seed): Case) -> Self {
        let running = Running::new(None, &[], program.0.tests[test].script.slots);
        let world = World::with_seed(program, seed);
        Self { world, running, work: 0, errors: Vec::new(), values: Vec::new() }
    }

    fn through(&mut self, test: &Test, mut on_change: impl FnMut(&World)) -> Result<(), Failure> {
        self.note_errors();
        let mut index = 0;
        while let Some(op) = test.script.ops.get(index) {
            let next = self.op(op, index);
            if changes_world(op) {
                on_change(&self.world);
            }
            index =
                next.map_err(|fault| self.failure(fault.message, fault.span.unwrap_or(op.span)))?;
        }
        Ok(())
    }

    fn op(&mut self, op: &Op, index: usize) -> Eval<usize> {
        self.count_work()?;
        let next = self.world.on_stage(&mut Unobserved, |stage, _| {
            stage.state.budget.begin_turn();
            let next = stage.run_op(op, index, &mut self.running);
            goals::settle(stage);
            next
        })?;
        self.note_errors();
        if let OpKind::Trial(trial) = &op.kind {
            self.trial(trial)?;
        }
        Ok(next.unwrap_or(index + 1))
    }

    fn trial(&mut self, trial: &Trial) -> Eval<()> {
        match trial {
            Trial::Run(duration) => (0..self.ticks(duration)?).try_for_each(|_| self.step()),
            Trial::Skip(duration) => {
                let ticks = self.ticks(duration)?;
                self.world.on_stage(&mut Unobserved, |stage, _| stage.skip(ticks))
            }
            Trial::Restart => {
                let memories = Input::Memories(self.world.memories());
                self.world = World::with_seed(self.world.program(), self.world.state.seed);
                self.world.apply(&memories).or_else(|error| fault(error.to_string()))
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

    fn expect_throughout(&mut self, condition: &Expr, ticks: Ticks) -> Eval<()> {
        for elapsed in 0..=ticks {
            if elapsed > 0 {
                self.step()?;
            }
            if !self.world.read().holds(condition, &self.running.scope())? {
                let when = if elapsed > 0 {
                    format!("stopped holding after {}", time::duration(elapsed))
                } else {
                    "does not hold".into()
                };
                return self.unmet(condition, &when);
            }
        }
        Ok(())
    }

    /// A condition that cannot be worked out yet, like `last_seen(x).x > 3` before x is seen, has
    /// until the end to become so.
    fn expect_within(&mut self, condition: &Expr, ticks: Ticks) -> Eval<()> {
        for _ in 0..ticks {
            if self.world.read().holds(condition, &self.running.scope()).unwrap_or(false) {
                return Ok(());
            }
            self.step()?;
        }
        if self.world.read().holds(condition, &self.running.scope())? {
            return Ok(());
        }
        self.unmet(condition, &format!("did not come true within {}", time::duration(ticks)))
    }

    fn unmet(&mut self, condition: &Expr, how: &str) -> Eval<()> {
        self.values = evidence(self.world.read(), condition, &self.running.scope());
        fault(format!("`{}` {how}", self.world.program.0.quote(condition.span)))
    }

    fn ticks(&self, duration: &Expr) -> Eval<Ticks> {
        let ticks = self.world.read().ticks(duration, &self.running.scope())?;
        Ok(ticks)
    }

    fn step(&mut self) -> Eval<()> {
        self.count_work()?;
        self.world.step();
        self.note_errors();
        Ok(())
    }

    fn count_work(&mut self) -> Eval<()> {
        self.work += 1;
        if self.work > limits::TEST_TICKS {
            return fault(format!(
                "a test may run at most {} ticks and statements; `skip` passes long times",
                limits::TEST_TICKS
            ));
        }
        Ok(())
    }

    fn note_errors(&mut self) {
        for event in self.world.events().iter().filter(|event| event.topic() == Topic::Error) {
            if self.errors.len() < ERRORS_SHOWN {
                self.errors.push(format!(
                    "at tick {}, {}",
                    self.world.tick(),
                    self.world.describe(event)
                ));
            }
        }
    }

    fn failure(&mut self, message: String, span: Span) -> Failure {
        let at = self.world.program.0.source(span.origin).locate(span.start);
        let values = self.values.drain(..).chain(self.errors.drain(..)).collect();
        Failure {
            line: at.line,
            column: at.column,
            seed: self.world.state.seed,
            tick: self.world.tick(),
            message,
            values,
        }
    }
}
