//! Signs of a bug in a scenario, each with a hint.

use super::{Chronicle, EventKind, Lane};
use glassmind::eval::Reader;
use glassmind::explain::look_faults;
use glassmind_lang::base::{EntityId, FileId, Person, Span, Text, time};

/// So many changes between the same two goals within so many ticks is dithering.
const FLIPS: (usize, u64) = (8, 50);
/// The same failure so many times within so many ticks.
const FAILURES: (usize, u64) = (5, 150);
/// Ticks spent trying to move without getting anywhere.
const STUCK: u64 = 50;
/// How long a world must have run before what has not is worth a word.
const LONG_ENOUGH: u64 = 600;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub entity: Option<EntityId>,
    /// When it began.
    pub tick: Option<u64>,
    pub span: Option<Span>,
    pub text: String,
    pub hint: &'static str,
}

/// For each actor, the latest case of each sign; then what has never run.
pub fn warnings(reader: Reader, chronicle: &Chronicle) -> Vec<Warning> {
    let mut found = Vec::new();
    for (&id, lane) in &chronicle.lanes {
        let who = reader.describe().person(id);
        let flips = flipping(who, lane);
        // Dithering on the spot gets nowhere too, but nothing is in the way.
        let began = flips.as_ref().and_then(|flips| flips.tick);
        let signs = [flips, stuck(who, lane).filter(|stuck| began < stuck.tick), failing(lane)];
        found.extend(signs.into_iter().flatten().map(|warning| Warning {
            entity: Some(id),
            span: warning.span.filter(|_| chronicle.is_about(reader)),
            ..warning
        }));
    }
    found.extend(undrawn(reader));
    if chronicle.ticks >= LONG_ENOUGH {
        found.extend(never_run(reader, chronicle));
    }
    found
}

fn flipping(who: Person, lane: &Lane) -> Option<Warning> {
    let holders: Vec<_> =
        lane.holders.iter().filter_map(|(tick, goal)| Some((*tick, goal.as_ref()?))).collect();
    let is_flipping = |run: &&[(u64, &Text)]| {
        run[FLIPS.0 - 1].0 - run[0].0 <= FLIPS.1
            && run[0].1 != run[1].1
            && run.iter().zip(&run[2..]).all(|(a, b)| a.1 == b.1)
    };
    let run = holders.windows(FLIPS.0).rev().find(is_flipping)?;
    Some(Warning {
        entity: None,
        tick: Some(run[0].0),
        span: None,
        text: who.does(&format!("flips between `{}` and `{}`", run[0].1, run[1].1)),
        hint: "Their scores are close, and each undoes the reason for the other. `boost 5 when running` makes a goal stick.",
    })
}

fn stuck(who: Person, lane: &Lane) -> Option<Warning> {
    let (at, since, trying) = lane.rut;
    let tried = format!("has tried to move for {}", time::duration(trying));
    (trying >= STUCK).then(|| Warning {
        entity: None,
        tick: Some(since),
        span: None,
        text: format!("{}: {} and {} still at {at}", who.does("is stuck"), who.it_does(&tried), who.agreeing("is")),
        hint: "`walk`, `forward` and `steer` go straight at what is in the way, where `go_to` finds a route. Check its `speed` too.",
    })
}

fn failing(lane: &Lane) -> Option<Warning> {
    let failures: Vec<_> =
        lane.marks.iter().filter(|mark| mark.kind == EventKind::Failure).collect();
    // From the end, so that of a goal and the sub-goal that failed it, the outer one is named.
    let (last, first) = failures.iter().enumerate().rev().find_map(|(index, last)| {
        let recent =
            failures[..=index].iter().rev().take_while(|mark| last.tick - mark.tick <= FAILURES.1);
        Some((last, recent.filter(|mark| mark.sentence == last.sentence).nth(FAILURES.0 - 1)?))
    })?;
    Some(Warning {
        entity: None,
        tick: Some(first.tick),
        span: last.span,
        text: format!("Again and again, {}", last.sentence),
        hint: "A starting goal is given again as soon as it fails. Mend the cause, or give the `do` an `else` that waits or tries something else.",
    })
}

/// Each `colour` or `show` line that cannot be worked out just now, for the first who has it.
fn undrawn(reader: Reader) -> Vec<Warning> {
    let mut found: Vec<Warning> = Vec::new();
    for body in reader.state.entities.present() {
        for fault in look_faults(reader, body.id) {
            if found.iter().all(|earlier| earlier.span != fault.span) {
                found.push(Warning {
                    entity: Some(body.id),
                    tick: None,
                    span: fault.span,
                    text: format!("A line cannot be drawn for {}: {fault}", body.name),
                    hint: "The run is not affected. A `colour` or `show` line may give `none` while it has nothing to show.",
                });
            }
        }
    }
    found
}

fn never_run(reader: Reader, chronicle: &Chronicle) -> Vec<Warning> {
    let warning =
        |span, text, hint| Warning { entity: None, tick: None, span: Some(span), text, hint };
    let (mut found, so_far) = (Vec::new(), time::duration(chronicle.ticks));
    for goal in reader.program.goals.iter().filter(|goal| goal.span.file != FileId::LIBRARY) {
        let mut unrun = goal
            .sections
            .iter()
            .filter(|state| {
                !chronicle.goals_run.contains_key(&(goal.name.clone(), state.name.clone()))
            })
            .peekable();
        if unrun.peek().is_some_and(|first| first.name.is_empty()) {
            let hint = "Nothing has pursued it yet, or another stack always outscores it.";
            found.push(warning(
                goal.span,
                format!("The goal `{}` has not run in {so_far}", goal.name),
                hint,
            ));
            continue;
        }
        found.extend(unrun.map(|state| {
            let text = format!("The state `{}.{}` has not run in {so_far}", goal.name, state.name);
            warning(
                state.ops.first().map_or(goal.span, |op| op.span),
                text,
                "No `goto` or `when` has led to it yet. Watch the condition that should.",
            )
        }));
    }
    let idle = reader
        .program
        .effects
        .iter()
        .filter(|effect| !chronicle.effects_run.contains_key(&effect.name));
    found.extend(idle.map(|effect| {
        let hint = "Nobody has it, its predicate has never held, or it has won no raffle. The Wants tab says which.";
        warning(effect.span, format!("The effect `{}` has not run in {so_far}", effect.name), hint)
    }));
    found
}
