//! Why one stack runs and each other does not, and where each came from.

use super::because::Because;
use super::trace::{Score, ScoreTerm, Trace};
use crate::eval::{Claim, Reader, Turn};
use crate::world::{Activity, Owner, PursueLine, Pursuer, Reason, Stack, pursue_lines};
use glassmind_lang::base::words::{number, signed, told_apart};
use glassmind_lang::base::{EntityId, Sorting, Span, time};
use glassmind_lang::program::{PLAN, Starter, Trigger};

/// The stack that got the tick, and then each other. `tick_of` finds the moment behind a `boost`.
/// Without the tick's trace there are no scores to tell of.
pub fn choice(
    reader: Reader,
    actor: EntityId,
    trace: Option<&Trace>,
    tick_of: impl Fn(&Stack, &ScoreTerm) -> Option<u64>,
) -> Vec<Because> {
    let trace = trace.filter(|trace| trace.actor == actor);
    let choice = Choice { reader, actor, trace, lines: pursue_lines(reader.program) };
    let scored = choice.scores().map(|score| {
        let is_yes = score.turn == Some(Turn::Spent);
        let mut answer = choice.answer(&score.stack, is_yes, &choice.outcome(score));
        let boost = |term| Because { tick: tick_of(&score.stack, term), ..boost(reader, term) };
        answer.details.extend(score.terms.iter().flatten().map(boost));
        let erred = "A `boost` of its erred, so none counts.";
        answer.details.extend(score.terms.is_none().then(|| Because::fact(erred.into(), None)));
        (score.stack.id, answer)
    });
    let mind = &reader.entity(actor).mind;
    let is_unscored = |stack: &&Stack| trace.is_none_or(|it| !it.scores.contains_key(&stack.id));
    let unscored = mind.pursued().filter(is_unscored).map(|stack| {
        let has_run = trace.is_none() && mind.spender == Some(stack.id);
        let outcome = match choice.sleep(stack) {
            _ if has_run => "ran in the last tick".into(),
            Some(sleep) => format!("does not run, because it {sleep}"),
            None if trace.is_none() => "waits for the next choice".into(),
            None => "did not run, because it was added or woke only after the choice".into(),
        };
        (stack.id, choice.answer(stack, has_run, &outcome))
    });
    let mut answers: Vec<_> = scored.chain(unscored).collect();
    answers.order_by_key(|(id, answer)| (answer.is_yes != Some(true), *id));
    answers.into_iter().map(|(_, answer)| answer).collect()
}

struct Choice<'a> {
    reader: Reader<'a>,
    actor: EntityId,
    trace: Option<&'a Trace>,
    lines: Vec<PursueLine>,
}

impl<'a> Choice<'a> {
    fn scores(&self) -> impl Iterator<Item = &'a Score> + use<'a> {
        self.trace.into_iter().flat_map(|trace| trace.scores.values())
    }

    fn title(&self, stack: &Stack) -> String {
        self.reader.describe().call(stack.root, &stack.args)
    }

    fn answer(&self, stack: &Stack, is_yes: bool, outcome: &str) -> Because {
        Because {
            text: format!("`{}` {outcome}.", self.title(stack)),
            is_yes: Some(is_yes),
            span: stack.frames.first().map(|frame| self.reader.program.goals[frame.goal].span),
            tick: None,
            details: [self.start(stack), self.priority(stack)]
                .into_iter()
                .chain(self.companions(stack))
                .collect(),
        }
    }

    fn companions(&self, host: &Stack) -> impl Iterator<Item = Because> {
        let mind = &self.reader.entity(self.actor).mind;
        mind.stacks.iter().filter(|stack| stack.host() == host.id).filter_map(|stack| {
            let (call, _) = mind.line_at(self.reader.program, stack.post()?)?;
            let doing = match self.sleep(stack) {
                _ if stack.dropped => "has ended, and is not started again".into(),
                Some(sleep) => sleep,
                None => "runs whenever this does".into(),
            };
            Some(Because::fact(
                format!("Meanwhile, `{}` {doing}.", self.title(stack)),
                Some(call.span),
            ))
        })
    }

    /// What keeps a stack from being scored, if anything.
    fn sleep(&self, stack: &Stack) -> Option<String> {
        let now = self.reader.state.clock;
        if let Some(left) = self.reader.entity(self.actor).mind.holds_back(stack, now) {
            return Some(format!("is on cooldown for {} more", time::duration(left)));
        }
        stack.wakes_at(now).map(|wakes| format!("sleeps for {} more", time::duration(wakes - now)))
    }

    fn outcome(&self, own: &Score) -> String {
        let live = self.reader.entity(self.actor).mind.live().find(|it| it.id == own.stack.id);
        let winner = self.scores().find(|score| score.turn == Some(Turn::Spent));
        let total = number(own.total);
        match (own.turn, live, winner) {
            (Some(Turn::Spent), None, _) => {
                format!("got the tick with {total}, and has since ended")
            }
            (Some(Turn::Spent), ..) if self.scores().any(|other| other.total > own.total) => {
                format!("runs with {total}, because the stacks above it slept or ended")
            }
            (Some(Turn::Spent), ..) => {
                format!("runs, because no stack scores more than its {total}")
            }
            (Some(Turn::GivenUp), None, _) => format!("had its turn with {total}, and ended"),
            (Some(Turn::GivenUp), Some(stack), _) => {
                let sleep = self.sleep(stack).unwrap_or_else(|| "went to sleep".into());
                format!("had its turn with {total}, and {sleep}")
            }
            (None, None, _) => "got no turn, and has ended".into(),
            (None, Some(_), Some(best)) => self.defeat(own, best),
            (None, Some(_), None) => "got no turn".into(),
        }
    }

    fn defeat(&self, own: &Score, best: &Score) -> String {
        let (other, [total, to_beat]) =
            (self.title(&best.stack), told_apart([own.total, best.total]));
        if own.total < best.total {
            return format!(
                "does not run, because its {total} is below the {to_beat} of `{other}`"
            );
        }
        let rule = match (own.claim, best.claim) {
            (own, best) if own == best => "is older",
            (_, Claim::RanLastTick) => "ran last",
            _ => "is not idle",
        };
        format!("does not run: it ties at {total} with `{other}`, which {rule}")
    }

    fn start(&self, stack: &Stack) -> Because {
        let by = match stack.reason {
            Reason::Ordered => "the user's order".into(),
            Reason::Meanwhile(_) => "a `meanwhile`".into(),
            Reason::Pursued(pursuer) => self.name(pursuer),
            Reason::Starter(_) => match self.starter(stack).and_then(|line| line.during.as_ref()) {
                Some(during) => {
                    format!(
                        "the body's `pursue`, while `{}`",
                        self.reader.program.quote(during.span)
                    )
                }
                None => "the body's `pursue`".into(),
            },
        };
        let span = match stack.reason {
            Reason::Pursued(pursuer) => pursuer.line(),
            _ => self.starter(stack).map(|line| line.call.span),
        };
        Because::fact(format!("It was started by {by}."), span)
    }

    fn starter(&self, stack: &Stack) -> Option<&'a Starter> {
        let mut starters = self.reader.kind(self.actor).starters.iter().map(|line| &**line);
        starters.find(|line| stack.reason == Reason::Starter(line.fingerprint))
    }

    fn priority(&self, stack: &Stack) -> Because {
        let (by, span) = match (self.call_with_priority(stack), stack.repursued_by) {
            (Some(call), _) => (", while it waits on a `do` that says so".into(), Some(call)),
            (None, Some(pursuer)) => {
                (format!(", as last set by {}", self.name(pursuer)), pursuer.line())
            }
            (None, None) => (String::new(), None),
        };
        Because::fact(format!("Its priority is {}{by}.", number(stack.base_priority())), span)
    }

    /// The innermost `do … priority N` that is under way.
    fn call_with_priority(&self, stack: &Stack) -> Option<Span> {
        let mut frames = stack.frames.iter().rev();
        let frame =
            frames.find(|it| matches!(it.activity, Activity::Calling { priority: Some(_), .. }))?;
        Some(self.reader.program.goals[frame.goal].sections[frame.state].ops.get(frame.op)?.span)
    }

    fn name(&self, pursuer: Pursuer) -> String {
        let line = self.lines.iter().find(|line| Some(line.call) == pursuer.line());
        let Some(&PursueLine { owner, trigger, .. }) = line else {
            return match pursuer {
                Pursuer::Outside => "the user or the game",
                Pursuer::Story => "the telling of a story of several lines",
                _ => "a line that has since been edited, or that an older save did not record",
            }
            .into();
        };
        let program = self.reader.program;
        let handler = trigger.map(|trigger| match trigger {
            Trigger::Every(period) => format!("`every {}`", time::duration(period)),
            event => format!("`on {}`", event.name()),
        });
        let within = match owner {
            Owner::Kind(_) => None,
            Owner::Goal(goal, PLAN) => Some(format!("the goal `{}`", program.goals[goal].name)),
            Owner::Goal(goal, state) => {
                let goal = &program.goals[goal];
                Some(format!("the state `{}.{}`", goal.name, goal.sections[state].name))
            }
            Owner::Command(id) => Some(format!("the command `{}`", program.commands[id].name)),
            Owner::Test(index) => Some(format!("the test \"{}\"", program.tests[index].name)),
        };
        handler.into_iter().chain(within).collect::<Vec<_>>().join(" in ")
    }
}

fn boost(reader: Reader, term: &ScoreTerm) -> Because {
    let quote = |span| reader.program.quote(span);
    let (amount, condition) = (quote(term.amount), term.condition.map(quote));
    let verdict = match (term.given, &condition) {
        (Some(given), Some(when)) => format!("It gets {}, because `{when}` holds", signed(given)),
        (Some(given), None) => format!("It gets {} from `{amount}`", signed(given)),
        (None, Some(when)) if !term.is_premature => {
            format!("It does not get `{amount}`, because `{when}` does not hold")
        }
        (None, _) => {
            format!("It does not get `{amount}`, as a variable in that line has no value yet")
        }
    };
    let colon = if term.evidence.is_empty() { "" } else { ": " };
    let text = format!("{verdict}{colon}{}.", term.evidence.join("; "));
    Because { is_yes: Some(term.given.is_some()), ..Because::fact(text, Some(term.amount)) }
}
