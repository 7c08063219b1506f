//! Why, and why not, in plain sentences. Scores and verdicts are those of the tick's own trace.

use super::senses::explain;
use crate::base::words::{number, signed};
use crate::base::{EntityId, Sorting, Span, time};
use crate::debug::{Chronicle, EventKind};
use crate::eval::{Reader, Scope, Verdict};
use crate::memory;
use crate::program::builtins::Function;
use crate::program::{Attribute, Expr, ExprKind, Stat, Value};
use crate::senses::{Body, Eye};
use crate::testing::evidence;
use crate::timeline::{Score, Term, Timeline, Trace};
use crate::world::{Stack, Subject};

const MOST_FAILURES: usize = 4;
const MOST_SIGHTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Because {
    /// With `backticks` round code.
    pub text: String,
    pub is_yes: bool,
    pub span: Option<Span>,
    /// The tick of the sighting, memory or failure behind it.
    pub tick: Option<u64>,
    pub details: Vec<Because>,
}

/// Questions about one actor in the tick that a timeline is at.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub timeline: &'a Timeline,
    pub chronicle: &'a Chronicle,
    pub trace: &'a Trace,
}

impl<'a> Inquiry<'a> {
    fn reader(self) -> Reader<'a> {
        self.timeline.world().read()
    }

    /// The stack that runs, and then each that does not.
    pub fn stacks(self) -> Vec<Because> {
        let mind = &self.reader().entity(self.trace.actor).mind;
        let winner =
            mind.running().and_then(|stack| Some((stack, self.trace.scores.get(&stack.id)?)));
        let live = mind.stacks.iter().enumerate().filter(|(_, stack)| !stack.dropped);
        let mut answers: Vec<_> =
            live.map(|(index, stack)| self.stack(index, stack, winner)).collect();
        answers.order_by_key(|answer| !answer.is_yes);
        answers
    }

    fn stack(self, index: usize, stack: &Stack, winner: Option<(&Stack, &Score)>) -> Because {
        let (reader, score) = (self.reader(), self.trace.scores.get(&stack.id));
        let name = |stack: &Stack| reader.program.callee_name(stack.root);
        let is_yes = winner.is_some_and(|(winner, _)| winner.id == stack.id);
        let verdict = match (score, winner, stack.wakes_at(reader.state.clock)) {
            (Some(own), ..)
                if is_yes && self.trace.scores.values().any(|other| other.total > own.total) =>
            {
                format!(
                    "runs with {}, because the stacks above it slept or ended",
                    number(own.total)
                )
            }
            (Some(own), ..) if is_yes => {
                format!("runs, because no stack scores more than its {}", number(own.total))
            }
            (.., Some(wakes)) => format!(
                "does not run, because it sleeps for {} more",
                time::duration(wakes - reader.state.clock)
            ),
            (None, ..) => "did not run, because it was added or woke only after the choice".into(),
            (Some(own), Some((other, best)), _) if own.total < best.total => {
                format!(
                    "does not run, because its {} is below the {} of `{}`",
                    number(own.total),
                    number(best.total),
                    name(other)
                )
            }
            (Some(own), Some((other, best)), _) if own.total == best.total => format!(
                "does not run: it ties with `{}` at {}, and a tie goes to the one that is not idle, that ran last, or that is older",
                name(other),
                number(own.total)
            ),
            _ => "had its turn, and let it pass".into(),
        };
        let priority = score.map(|score| Because {
            text: format!("Its priority is {}.", number(score.priority)),
            is_yes: true,
            span: self.line_of(stack),
            ..Because::default()
        });
        let terms = score
            .into_iter()
            .flat_map(|score| &score.terms)
            .map(|term| self.term(index, stack, term));
        let span = stack.frames.first().map(|frame| reader.program.goals[frame.goal].span);
        Because {
            text: format!("`{}` {verdict}.", name(stack)),
            is_yes,
            span,
            tick: None,
            details: priority.into_iter().chain(terms).collect(),
        }
    }

    /// The `pursue` line of a starting goal.
    fn line_of(self, stack: &Stack) -> Option<Span> {
        let mut starters = self.reader().kind(self.trace.actor).starters.iter();
        starters
            .find(|line| stack.reason == crate::world::Reason::Starter(line.fingerprint))
            .map(|line| line.call.span)
    }

    fn term(self, index: usize, stack: &Stack, term: &Term) -> Because {
        let (reader, quote) = (self.reader(), |span| self.reader().program.quote(span));
        let mut text = match (term.given, term.condition) {
            (Some(given), Some(when)) => {
                format!("It gets {}, because `{}` held", signed(given), quote(when))
            }
            (Some(given), None) => {
                format!("It gets {} from `{}`", signed(given), quote(term.amount))
            }
            (None, Some(when)) => format!(
                "It does not get `{}`, because `{}` did not hold",
                quote(term.amount),
                quote(when)
            ),
            (None, None) => {
                format!("It does not get `{}`, which has no value yet", quote(term.amount))
            }
        };
        // The line is found again in the stack, to show what its parts come to as the tick ends.
        let found = stack.frames.iter().enumerate().find_map(|(depth, frame)| {
            let mut boosts = reader.program.goals[frame.goal]
                .sections
                .iter()
                .flat_map(|section| &section.boosts);
            let scope = Scope {
                me: Some(self.trace.actor),
                locals: &frame.locals,
                frame: Some((index, depth)),
            };
            boosts
                .find(|boost| boost.amount.span == term.amount)
                .map(|boost| (boost.when.as_ref().unwrap_or(&boost.amount), scope))
        });
        let values = found.map(|(expr, scope)| evidence(reader, expr, &scope)).unwrap_or_default();
        if !values.is_empty() {
            text += &format!(". Now {}", values.join("; "));
        }
        let tick = found.and_then(|(expr, scope)| self.ground(expr, &scope));
        Because {
            text: text + ".",
            is_yes: term.given.is_some(),
            span: Some(term.amount),
            tick,
            details: Vec::new(),
        }
    }

    /// The tick of the latest sighting or memory that an expression reads.
    fn ground(self, expr: &Expr, scope: &Scope) -> Option<u64> {
        let (reader, me) = (self.reader(), self.trace.actor);
        let call = match &expr.kind {
            ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Field(inner, _) => {
                return self.ground(inner, scope);
            }
            ExprKind::Binary(_, sides) => {
                return sides.iter().filter_map(|side| self.ground(side, scope)).max();
            }
            ExprKind::Function(call) => call,
            _ => return None,
        };
        let arg = |index: usize| reader.eval(call.args.get(index)?, scope).ok();
        let dossier = || memory::dossier(reader, me.into(), Subject::of(&arg(0)?)?);
        let own = match (call.target, arg(1)) {
            _ if call.receiver.is_some() => None,
            (
                Function::Sees
                | Function::Nearest
                | Function::Seen
                | Function::Near
                | Function::LastSeen
                | Function::SinceSeen,
                _,
            ) => {
                let wanted = arg(0)?;
                let known = super::tracks(reader, me)
                    .into_iter()
                    .find(|track| reader.matches(track.who, &wanted));
                known.and_then(|track| self.sensed_at(track.who))
            }
            (Function::Recall, Some(Value::Text(key))) => {
                let key = crate::base::words::fold(&key);
                dossier()?
                    .facts
                    .iter()
                    .find(|fact| *fact.key == key)
                    .and_then(|fact| self.timeline.tick_at(fact.written))
            }
            (Function::Like | Function::Trust, _) => {
                self.timeline.tick_at(dossier()?.records.iter().map(|record| record.at).max()?)
            }
            _ => None,
        };
        call.args.iter().filter_map(|arg| self.ground(arg, scope)).chain(own).max()
    }

    /// When someone in sight came into it, or else was last sensed.
    fn sensed_at(self, who: EntityId) -> Option<u64> {
        let (reader, me) = (self.reader(), self.trace.actor);
        let mut marks = self.chronicle.marks(me, reader.state.step);
        let came = marks
            .find(|mark| mark.other == Some(who))
            .filter(|mark| mark.kind == EventKind::Sighting);
        came.map(|mark| mark.tick)
            .or_else(|| self.timeline.tick_at(memory::last_sensed(reader, me, who)?.when))
    }

    /// For players and the closest other creatures.
    pub fn sight(self) -> Vec<Because> {
        let (reader, viewer) = (self.reader(), self.reader().entity(self.trace.actor));
        let eye = Eye::of(reader, viewer);
        let rank = |id: EntityId| {
            (
                reader.entity(id).role != crate::world::Role::Player,
                (1e3 * eye.at.distance(reader.entity(id).position)) as u64,
            )
        };
        let mut judged: Vec<_> = self
            .trace
            .sight
            .iter()
            .filter(|(id, _)| reader.kind(*id).is_creature() && reader.entity(*id).is_present())
            .collect();
        judged.sort_by_cached_key(|(id, _)| rank(*id));
        let answer = |&(id, verdict): &(EntityId, Verdict)| {
            let (other, is_yes) = (reader.entity(id), verdict == Verdict::Seen);
            let (how, distance) = (
                explain(reader, &eye, &Body::of(reader, other), verdict),
                eye.at.distance(other.position),
            );
            let stat = if matches!(verdict, Verdict::OutOfRange { .. }) {
                Stat::VisionRange
            } else {
                Stat::VisionWidth
            };
            let line = reader
                .kind(viewer.id)
                .settings
                .iter()
                .find(|setting| setting.0 == Attribute::Stat(stat));
            let text = format!(
                "It {} {}, who is {distance:.1} cells away, {how}.",
                if is_yes { "sees" } else { "does not see" },
                other.name
            );
            Because {
                text,
                is_yes,
                span: line.map(|line| line.1.value.span),
                tick: self.sensed_at(id),
                details: Vec::new(),
            }
        };
        judged.into_iter().take(MOST_SIGHTS).map(answer).collect()
    }

    /// The latest first.
    pub fn failures(self) -> Vec<Because> {
        let marks = self
            .chronicle
            .marks(self.trace.actor, self.reader().state.step)
            .filter(|mark| mark.kind == EventKind::Failure);
        let because = |mark: &crate::debug::Mark| Because {
            text: format!("{}.", mark.sentence),
            span: mark.span.filter(|_| self.chronicle.is_about(self.reader())),
            tick: Some(mark.tick),
            ..Because::default()
        };
        marks.take(MOST_FAILURES).map(because).collect()
    }
}
