//! Casting conversation scripts. The library goal `play` runs them.

use super::culture::cultures;
use crate::eval::{Eval, Reader, Scope};
use glassmind_lang::base::{EntityId, Sorting};
use glassmind_lang::program::{GoalId, Value};

/// Only this many of the company are tried for the parts.
const MOST_CANDIDATES: usize = 5;

fn plays(reader: Reader, id: EntityId, script: GoalId) -> bool {
    cultures(reader, id).any(|(_, culture)| culture.scripts.contains(&script))
}

/// Each script that `lead` could open with this company, and the first cast that fits it.
pub(crate) fn castings(
    reader: Reader,
    lead: EntityId,
    company: &[EntityId],
) -> Eval<Vec<(GoalId, Vec<EntityId>)>> {
    let mut scripts: Vec<_> =
        cultures(reader, lead).flat_map(|(_, culture)| &culture.scripts).copied().collect();
    scripts.order();
    scripts.dedup();
    let mut found = Vec::new();
    for script in scripts {
        let able =
            company.iter().copied().filter(|&other| other != lead && plays(reader, other, script));
        let mut cast = vec![lead];
        if complete(reader, script, &mut cast, &able.take(MOST_CANDIDATES).collect::<Vec<_>>())? {
            found.push((script, cast));
        }
    }
    Ok(found)
}

fn complete(
    reader: Reader,
    script: GoalId,
    cast: &mut Vec<EntityId>,
    candidates: &[EntityId],
) -> Eval<bool> {
    let goal = &reader.program.goals[script];
    if cast.len() == goal.params.len() {
        let parts: Vec<_> = cast.iter().copied().map(Value::Entity).collect();
        let scope = Scope { locals: &parts, ..Scope::of(cast[0]) };
        return goal
            .casting
            .as_ref()
            .map_or(Ok(true), |when| reader.nested(|| reader.holds(when, &scope)));
    }
    for &candidate in candidates {
        if !cast.contains(&candidate) {
            cast.push(candidate);
            if complete(reader, script, cast, candidates)? {
                return Ok(true);
            }
            cast.pop();
        }
    }
    Ok(false)
}
