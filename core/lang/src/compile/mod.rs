//! From checked text to a [`Compiled`], in small passes. The checker says what each name means, and
//! each pass reports what keeps it from writing its part.

mod bodies;
mod calls;
mod cast;
mod compiler;
mod constants;
mod daylight;
mod declare;
mod effects;
mod expressions;
mod goals;
mod kinds;
mod looks;
mod names;
mod queries;
mod scripts;
mod setting;
mod society;
mod statements;
mod writer;

use crate::base::DiagnosticCode::OverLimit;
use crate::base::{Diagnostic, Files, Project, Span, limits};
use crate::program::{Attribute, Compiled, Modifier, Output};
use compiler::Compiler;

const PASSES: &[fn(&mut Compiler)] = &[
    declare::all,
    setting::compile,
    kinds::inherit,
    goals::declare,
    effects::compile,
    bodies::compile,
    society::compile,
    cast::place,
    goals::compile,
    scripts::compile,
    daylight::compile,
    calls::note_searches,
    calls::forbid_hidden_draws,
    note_what_is_used,
];

/// Lets a tick skip what the scenario has no use for.
fn note_what_is_used(compiler: &mut Compiler) {
    let program = &mut compiler.program;
    for goal in program.goals.items_mut() {
        goal.has_boosts = goal.sections.iter().any(|section| !section.boosts.is_empty());
        let handlers = goal.sections.iter().flat_map(|section| &section.handlers);
        goal.periods = handlers.filter_map(|handler| handler.trigger.period()).collect();
    }
    program.has_meanwhile = program.goals.iter().any(|goal| goal.has_meanwhile);
    for output in program.effects.iter().flat_map(|it| &it.rule.outputs).flat_map(Output::leaves) {
        if let Output::Modify(Modifier { attribute: Attribute::Stat(stat), .. }, _) = *output {
            program.is_modified[stat as usize] = true;
        }
    }
}

/// On failure, gives the errors and the warnings in the order of the text.
pub fn compile(project: &Project, library: &str) -> Result<Compiled, Vec<Diagnostic>> {
    let refuse = |message: String| {
        let blank = Files::of(&Project::default(), "");
        Err(vec![Diagnostic::error(OverLimit, Span::default(), message).located(&blank)])
    };
    if project.bytes().max(library.len()) > limits::FILE_BYTES {
        return refuse(format!("a scenario may be at most {} MB", limits::FILE_BYTES >> 20));
    } else if project.files().len() > limits::FILES {
        return refuse(format!("a scenario may have at most {} files", limits::FILES));
    }
    let mut compiler = Compiler::new(Files::of(project, library));
    PASSES.iter().for_each(|pass| pass(&mut compiler));
    compiler.finish()
}
