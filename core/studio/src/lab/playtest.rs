//! A search from the start of a scenario, for conditions as they are typed.

use serde::{Deserialize, Serialize};

use super::experiment::compile;
use crate::debug::Probe;
use crate::testing::run_time_errors;
use crate::ways::{Aim, Ban, Effort, Seeker, Way};
use glassmind::{Project, World};
use glassmind_lang::base::Ticks;
use glassmind_lang::program::{OpKind, Trial, Value};
use glassmind_lang::syntax::{Syntax, parse};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playtest {
    pub project: Project,
    pub seed: u64,
    pub until: String,
    pub avoid: Option<String>,
    pub within: Ticks,
}

/// Without comments and on one line, so that it can stand in the middle of another.
fn inline(condition: &str) -> String {
    let tokens = parse(condition).root.descendants_with_tokens().filter_map(|it| it.into_token());
    let words =
        tokens.filter(|token| token.kind() != Syntax::Comment).map(|token| match token.kind() {
            Syntax::Space => " ".to_owned(),
            _ => token.text().to_owned(),
        });
    words.collect::<String>().trim().into()
}

impl Playtest {
    pub fn new(project: Project, seed: u64, until: &str, avoid: &str, within: Ticks) -> Self {
        let avoid = Some(inline(avoid)).filter(|avoid| !avoid.is_empty());
        Self { project, seed, until: inline(until), avoid, within }
    }

    /// The world that it starts from and what it looks for, or else what is wrong with it.
    pub fn prepare(&self) -> Result<(World, Aim), String> {
        let world = World::with_seed(&compile(&self.project)?, self.seed);
        if let Some(error) = run_time_errors(&world).next() {
            return Err(format!("the world starts with a run-time error: {error}"));
        }
        for (what, text) in
            [("the aim", Some(&self.until)), ("what is avoided", self.avoid.as_ref())]
        {
            let Some(probe) = text.map(|text| Probe::new(text)) else { continue };
            probe
                .check(&world)
                .map_err(|why| format!("{what} has a mistake: {}", why.sentence("it")))?;
            match probe.read(&world, None) {
                Ok(Value::Bool(_)) => {}
                Ok(other) => {
                    return Err(format!(
                        "{what} must be true or false, and is {}",
                        other.type_name()
                    ));
                }
                // An aim has until the end to become something that can be worked out.
                Err(_) if text == Some(&self.until) => {}
                Err(why) => return Err(format!("{what} cannot be worked out: {why}")),
            }
        }
        self.compile_aim()
    }

    /// Compiles the scenario again with one more test at its end, which leaves every id as it was.
    fn compile_aim(&self) -> Result<(World, Aim), String> {
        let avoiding =
            self.avoid.as_ref().map(|avoid| format!("avoiding ({avoid})")).unwrap_or_default();
        let test = format!("test \"\" {{ expect way to ({}) {avoiding} within 1s }}", self.until);
        let program =
            compile(&self.project.with_text(&format!("{}\n{test}", self.project.text())))?;
        let op = program.code().tests.last().and_then(|test| test.script.ops.first());
        let Some(OpKind::Trial(Trial::Way(trial))) = op.map(|op| &op.kind) else {
            return Err("the aim must be one condition".into());
        };
        let (until, avoid) = (trial.until.clone(), trial.avoid.clone());
        let aim = Aim {
            until,
            avoid,
            locals: Vec::new(),
            deadline: self.within,
            allows_errors: false,
            ban: None,
        };
        Ok((World::with_seed(&program, self.seed), aim))
    }

    pub(super) fn seeker(&self, effort: Ticks, ban: Option<Ban>) -> Result<Seeker, String> {
        let (world, aim) = self.prepare()?;
        Ok(Seeker::new(&world, Aim { ban, ..aim }, Effort::exactly(effort)))
    }

    pub fn test_of(&self, way: &Way) -> String {
        way.test(self.seed, &self.until, self.avoid.as_deref())
    }
}
