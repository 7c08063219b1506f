//! The quick checks: that each step's world starts, and has whatever the step names.

use super::{Challenge, Control, Mistake, Search, Step, Widget};
use crate::debug::Probe;
use crate::lab::{Playtest, read_duration};
use glassmind::{Body, World};
use glassmind_lang::base::words::fold;

pub(super) fn names(step: &Step) -> Vec<Mistake> {
    if step.scenario.is_empty() {
        return vec![Mistake::new(step.line, "no scenario is given yet; add a `glass` code block")];
    }
    let world = match step.compile(&step.given) {
        Ok(program) => World::new(&program),
        Err(mistake) => return vec![mistake],
    };
    let selected = step.staging.selected.iter().map(|it| (it.1, body(&world, &it.0).map(drop)));
    let controls = step.controls().map(|control| (control.line, fits(control, step, &world)));
    (selected.chain(controls))
        .filter_map(|(line, result)| Some(Mistake::new(line, result.err()?)))
        .chain(step.challenge.as_ref().and_then(|challenge| is_whole(challenge, step).err()))
        .collect()
}

fn is_whole(challenge: &Challenge, step: &Step) -> Result<(), Mistake> {
    let is_locked = |blank: &&String| step.controls().all(|it| it.blank() != Some(blank));
    let why = if step.exam(&step.given)?.tests.is_empty() {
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

fn body<'a>(world: &'a World, name: &str) -> Result<Body<'a>, String> {
    world.entity(name).ok_or(format!("the scenario has nobody called `{name}`"))
}

fn fits(control: &Control, step: &Step, world: &World) -> Result<(), String> {
    let given = control.blank().map_or("", |blank| &step.given[blank]);
    let code = world.program().code();
    let why = match &control.widget {
        Widget::Slider { .. } | Widget::Choice { .. } if !control.offers(given) => {
            format!("the blank starts as `{given}`, which this control does not offer")
        }
        Widget::Drag { body: name, .. } => return body(world, name).map(drop),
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
        Widget::Chart { goal } if code.goals.iter().all(|it| fold(&it.name) != fold(goal)) => {
            format!("the scenario has no goal called `{goal}`")
        }
        Widget::Mind { actor } if !body(world, actor)?.is_creature() => {
            format!("`{actor}` is not a creature, and so has no mind")
        }
        Widget::Heat { expression } => {
            let probe = Probe::watch(expression);
            probe.check(world)?;
            return (probe.is_of_place(world).then_some(()))
                .ok_or("a heat map needs an expression that names `place`".into());
        }
        Widget::Playtest { until, avoid, within } => {
            let (project, within) = (world.program().project().clone(), read_duration(within)?);
            return Playtest::new(project, code.seed, until, avoid, within).prepare().map(drop);
        }
        _ => return Ok(()),
    };
    Err(why)
}
