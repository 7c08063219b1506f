//! Runs a scenario with some of its numbers changed, and measures each run.

use serde::{Deserialize, Serialize};

use super::numbers::{Number, numbers};
use crate::debug::Probe;
use crate::testing::run_time_errors;
use glassmind::{Program, Project, World};
use glassmind_lang::base::words::{did_you_mean, fold};
use glassmind_lang::base::{Severity, Sorting, Ticks, limits, time};
use glassmind_lang::program::Value;

/// A *point* is one value of each knob. Every point is run with every seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    pub project: Project,
    pub knobs: Vec<Knob>,
    pub seeds: Vec<u64>,
    /// How long a run lasts, at the most.
    pub ticks: Ticks,
    pub measure: Measure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knob {
    /// Of one of the scenario's [`numbers`].
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    /// An expression, at the end of the run.
    Value(String),
    /// The seconds until a condition first holds.
    Until(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub reading: Reading,
    /// When it was taken.
    pub tick: Ticks,
    /// The first run-time error on the way there.
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reading {
    Number(f64),
    Truth(bool),
    /// The expression gave `none`, or the condition never held.
    Nothing,
    /// Why the run could not be made or measured.
    Unmeasured(String),
}

impl Reading {
    pub fn why_unmeasured(&self) -> Option<&str> {
        if let Self::Unmeasured(why) = self { Some(why) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Truth(holds) => Some(u8::from(holds).into()),
            _ => None,
        }
    }
}

impl Experiment {
    /// Says what is wrong with it, as far as that shows without running it.
    pub fn check(&self) -> Result<(), String> {
        let mut sizes = self.knobs.iter().map(|knob| knob.values.len());
        let runs = sizes.try_fold(self.seeds.len(), usize::checked_mul);
        if !runs.is_some_and(|runs| (1..=limits::EXPERIMENT_RUNS).contains(&runs)) {
            return Err(format!("an experiment has from 1 to {} runs", limits::EXPERIMENT_RUNS));
        }
        let program = compile(&self.project)?;
        self.varied_numbers()?;
        self.measure
            .probe()
            .check(&World::new(&program))
            .map_err(|why| format!("what is measured has a mistake: {}", why.sentence("it")))
    }

    pub fn points(&self) -> usize {
        self.knobs.iter().map(|knob| knob.values.len()).product()
    }

    /// Runs are numbered point by point, and within a point seed by seed.
    pub fn runs(&self) -> usize {
        self.points() * self.seeds.len()
    }

    pub fn point_and_seed(&self, run: usize) -> (usize, u64) {
        (run / self.seeds.len(), self.seeds[run % self.seeds.len()])
    }

    /// The value of each knob. The first changes fastest from one point to the next.
    pub fn values(&self, mut point: usize) -> Vec<f64> {
        let next = |knob: &Knob| {
            let index = point % knob.values.len();
            point /= knob.values.len();
            knob.values[index]
        };
        self.knobs.iter().map(next).collect()
    }

    /// The scenario with a point's values written into it.
    pub fn project_at(&self, point: usize) -> Result<Project, String> {
        let mut changes: Vec<_> =
            self.varied_numbers()?.into_iter().zip(self.values(point)).collect();
        let mut project = self.project.clone();
        changes.order_by_key(|(number, _)| std::cmp::Reverse(number.bytes.start));
        for (mut number, value) in changes {
            number.value = value;
            let mut text = project.get(&number.place.path).unwrap_or_default().to_owned();
            text.replace_range(number.bytes.clone(), &number.written());
            project = project.with(&number.place.path, &text);
        }
        Ok(project)
    }

    pub fn program_at(&self, point: usize) -> Result<Program, String> {
        compile(&self.project_at(point)?)
    }

    fn varied_numbers(&self) -> Result<Vec<Number>, String> {
        let (all, mut varied) = (numbers(&self.project), Vec::new());
        for Knob { name, .. } in &self.knobs {
            let key = fold(name);
            let number = all.iter().find(|number| fold(&number.name) == key).ok_or_else(|| {
                let hint = did_you_mean(name, all.iter().map(|number| &*number.name));
                let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                format!("the scenario has no number called `{name}`{hint}")
            })?;
            if varied.contains(number) {
                return Err(format!("`{name}` is varied twice"));
            }
            varied.push(number.clone());
        }
        Ok(varied)
    }
}

pub(super) fn compile(project: &Project) -> Result<Program, String> {
    Program::compile_project(project).map_err(|refusal| {
        let error = refusal.diagnostics().iter().find(|found| found.severity() == Severity::Error);
        error.map(|it| format!("{}: {}", it.place(), it.message())).unwrap_or_default()
    })
}

impl Measure {
    pub fn title(&self) -> String {
        match self {
            Self::Value(expression) => expression.trim().into(),
            Self::Until(condition) => format!("seconds until {}", condition.trim()),
        }
    }

    pub(super) fn probe(&self) -> Probe {
        let (Self::Value(text) | Self::Until(text)) = self;
        Probe::new(text)
    }

    pub(super) fn take(&self, probe: &Probe, mut world: World, ticks: Ticks) -> Sample {
        // As in `expect … within`, what cannot be worked out yet has until the end to become so.
        let is_met = |world: &World| {
            matches!(self, Self::Until(_)) && probe.read(world, None) == Ok(Value::Bool(true))
        };
        let first_error = |world: &World| {
            let error = run_time_errors(world).next()?;
            Some(format!("at {}, {error}", time::stopwatch(world.tick())))
        };
        let mut error = first_error(&world);
        while world.tick() < ticks && !is_met(&world) {
            world.step();
            error = error.or_else(|| first_error(&world));
        }
        let refuse = |wanted, found: Value| {
            Reading::Unmeasured(format!("expected {wanted}, found {}", found.type_name()))
        };
        let reading = match (self, probe.read(&world, None)) {
            (_, Err(why)) => Reading::Unmeasured(why),
            (Self::Until(_), Ok(Value::Bool(true))) => Reading::Number(time::seconds(world.tick())),
            (Self::Until(_), Ok(Value::Bool(false))) => Reading::Nothing,
            (Self::Until(_), Ok(other)) => refuse("true or false", other),
            (_, Ok(Value::Number(number))) => Reading::Number(number),
            (_, Ok(Value::Bool(holds))) => Reading::Truth(holds),
            (_, Ok(Value::None)) => Reading::Nothing,
            (_, Ok(other)) => refuse("a number, true or false", other),
        };
        Sample { reading, tick: world.tick(), error }
    }
}
