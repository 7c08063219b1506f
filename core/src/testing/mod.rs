//! Runs a scenario's own `test` blocks.

mod evidence;

pub use evidence::evidence;

use crate::api::{Program, World};
use crate::base::{Span, Text, Ticks, limits, time};
use crate::eval::{Eval, Running, Unobserved, fault};
use crate::goals;
use crate::program::{Expectation, Expr, Op, OpKind, Test, Trial};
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

#[derive(Clone, Debug, PartialEq)]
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
    program.0.tests.iter().map(|test| {
        let own_seed = [program.0.seed];
        let seeds = if test.seeds.is_empty() { &own_seed } else { &*test.seeds };
        Report {
            name: test.name.clone(),
            failure: seeds.iter().find_map(|&seed| run(program, test, seed).err()),
        }
    })
}

fn run(program: &Program, test: &Test, seed: u64) -> Result<(), Failure> {
    let running = Running::new(None, &[], test.script.slots);
    let mut run = Run {
        world: World::with_seed(program, seed),
        running,
        work: 0,
        errors: Vec::new(),
        values: Vec::new(),
    };
    run.note_errors();
    let mut index = 0;
    while let Some(op) = test.script.ops.get(index) {
        index = run
            .op(op, index)
            .map_err(|fault| run.failure(fault.message, fault.span.unwrap_or(op.span)))?;
    }
    Ok(())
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
