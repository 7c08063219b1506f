//! Finds the mistakes that a lesson's author would otherwise leave for a learner to meet.

use super::{Answers, Challenge, Control, Lesson, Mistake, Search, Step, Widget};
use crate::debug::Probe;
use glassmind::World;
use glassmind_lang::base::words::number;

impl Lesson {
    /// The slower checks: every setting of a control compiles, and each challenge fails as given
    /// and passes with its solution.
    pub fn prove(&self) -> Vec<Mistake> {
        self.steps.iter().flat_map(prove).collect()
    }
}

/// Whether the step's world starts, and has whatever the step names.
pub(super) fn names(step: &Step) -> Result<(), Mistake> {
    if step.scenario.is_empty() {
        return Err(Mistake::new(step.line, "no scenario is given yet; add a `glass` code block"));
    }
    let world = World::new(&step.compile(&step.given)?);
    if let Some((name, line)) = &step.staging.selected {
        has_entity(&world, name).map_err(|why| Mistake::new(*line, why))?;
    }
    for control in step.controls() {
        fits(control, step, &world).map_err(|why| Mistake::new(control.line, why))?;
    }
    let Some(challenge) = &step.challenge else { return Ok(()) };
    let tests = step.compile_with(&step.given, &challenge.tests)?.code().tests.len();
    let is_locked = |blank: &&String| step.controls().all(|it| it.blank() != Some(blank));
    let why = if tests == world.program().code().tests.len() {
        "this challenge has no tests; add a `tests` code block".into()
    } else if challenge.solution.is_empty() {
        "this challenge has no `@solution`".into()
    } else if let Some(blank) = challenge.solution.keys().find(is_locked) {
        format!("the solution changes `{blank}`, which this step has no control for")
    } else {
        return Ok(());
    };
    Err(Mistake::new(step.line, why))
}

fn has_entity(world: &World, name: &str) -> Result<(), String> {
    world.entity(name).map(drop).ok_or(format!("the scenario has nobody called `{name}`"))
}

fn fits(control: &Control, step: &Step, world: &World) -> Result<(), String> {
    let given = control.blank().map_or("", |blank| &step.given[blank]);
    let code = world.program().code();
    let why = match &control.widget {
        Widget::Slider { .. } | Widget::Choice { .. } if !offers(control, given) => {
            format!("the blank starts as `{given}`, which this control does not offer")
        }
        Widget::Drag { body, .. } => return has_entity(world, body),
        Widget::Paint { .. } if !code.grid.rows().eq(given.lines()) => {
            "the blank must hold all the rows of the map".into()
        }
        Widget::Button { command } if code.commands.iter().all(|it| *it.name != **command) => {
            format!("the scenario has no command called `{command}`")
        }
        Widget::Button { .. } if !world.entities().any(|body| body.is_player()) => {
            "a button needs a `player` to run its command".into()
        }
        Widget::Watch { expression } => return Ok(Probe::new(expression).check(world)?),
        Widget::Search { expression } => {
            return Search::asked(&Probe::new(expression), world).map(drop);
        }
        Widget::Code { opening } if control.excerpt(code.project().text()).is_none() => {
            format!("no declaration in the scenario starts with `{opening}`")
        }
        _ => return Ok(()),
    };
    Err(why)
}

/// Whether a learner could set the control to this.
fn offers(control: &Control, answer: &str) -> bool {
    match &control.widget {
        Widget::Slider { low, high, step, .. } => answer.parse().is_ok_and(|value: f64| {
            let notches = (value - low) / step;
            (*low..=*high).contains(&value) && (notches - notches.round()).abs() < 1e-6
        }),
        Widget::Choice { options, .. } => options.iter().any(|option| option.1 == answer),
        _ => true,
    }
}

fn prove(step: &Step) -> Vec<Mistake> {
    let mut mistakes: Vec<_> = step.controls().flat_map(|it| bad_settings(it, step)).collect();
    mistakes.extend(step.challenge.iter().flat_map(|challenge| unsound(challenge, step)));
    mistakes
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

fn unsound(challenge: &Challenge, step: &Step) -> Vec<Mistake> {
    let (solved, mut whys) = (step.with(&challenge.solution), Vec::new());
    for control in step.controls() {
        if let Some(blank) = control.blank().filter(|&blank| !offers(control, &solved[blank])) {
            whys.push(format!("the control for `{blank}` does not offer the solution"));
        }
    }
    if step.judge(&step.given).is_ok_and(|all| all.iter().all(|test| test.failure.is_none())) {
        whys.push("this challenge passes as it is given".into());
    }
    match step.judge(&solved) {
        Err(mistake) => whys.push(format!("the solution does not compile: {}", mistake.message)),
        Ok(reports) => whys.extend(reports.into_iter().filter_map(|report| {
            let failure = report.failure?;
            let lines: Vec<_> = [failure.message].into_iter().chain(failure.values).collect();
            Some(format!("the solution fails \"{}\": {}", report.name, lines.join("; ")))
        })),
    }
    whys.into_iter().map(|why| Mistake::new(step.line, why)).collect()
}
