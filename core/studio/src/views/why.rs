//! The Why tab: the engine's reasons, with the moments of the run that lie behind them.

use crate::debug::{Chronicle, EventKind, Mark};
use crate::timeline::Timeline;
use glassmind::eval::{Reader, Scope};
use glassmind::explain::{Because, ScoreTerm, SightView, Trace, Vision, choice, vision};
use glassmind::memory;
use glassmind::world::{Stack, Subject};
use glassmind_lang::base::EntityId;
use glassmind_lang::program::builtins::Function;
use glassmind_lang::program::{Expr, ExprKind, Value};

const MOST_FAILURES: usize = 4;
const MOST_SIGHTS: usize = 8;

/// Questions about one actor in the tick that a timeline is at.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub timeline: &'a Timeline,
    pub chronicle: &'a Chronicle,
    pub actor: EntityId,
    /// None if that tick cannot be gone through again.
    pub trace: Option<&'a Trace>,
}

impl<'a> Inquiry<'a> {
    fn reader(self) -> Reader<'a> {
        self.timeline.world().reader()
    }

    /// The stack that runs, and then each that does not.
    pub fn stacks(self) -> Vec<Because> {
        choice(self.reader(), self.actor, self.trace, |stack, term| self.behind(stack, term))
    }

    /// The tick of the latest sighting or memory that a `boost` reads.
    fn behind(self, stack: &Stack, term: &ScoreTerm) -> Option<u64> {
        stack.frames.iter().find_map(|frame| {
            let sections = self.reader().program.goals[frame.goal].in_force(frame.state);
            let boost =
                sections.flat_map(|it| &it.boosts).find(|it| it.amount.span == term.amount)?;
            let scope = Scope { locals: &frame.locals, ..Scope::of(self.actor) };
            self.ground(boost.when.as_ref().unwrap_or(&boost.amount), &scope)
        })
    }

    /// The tick of the latest sighting or memory that an expression reads.
    fn ground(self, expr: &Expr, scope: &Scope) -> Option<u64> {
        let (reader, me) = (self.reader(), self.actor);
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
                let key = glassmind_lang::base::words::fold(&key);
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
        let (reader, me) = (self.reader(), self.actor);
        let mut marks = self.chronicle.marks(me, reader.state.step);
        let came = marks
            .find(|mark| mark.other == Some(who))
            .filter(|mark| mark.kind == EventKind::Sighting);
        came.map(|mark| mark.tick)
            .or_else(|| self.timeline.tick_at(memory::last_sensed(reader, me, who)?.when))
    }

    /// For players, and the creatures that it sees or that are closest.
    pub fn sight(self) -> Vec<Because> {
        let reader = self.reader();
        let is_creature = |id| reader.kind(id).is_creature();
        let Some(Vision { changes, sights, left_out, .. }) =
            vision(reader, self.actor, self.trace, is_creature, MOST_SIGHTS)
        else {
            return Vec::new();
        };
        let answer = |sight: &SightView| Because {
            tick: self.sensed_at(sight.who),
            ..sight.because(reader, self.actor)
        };
        let rest = (left_out > 0).then(|| Because::fact(format!("And {left_out} more."), None));
        changes.into_iter().chain(sights.iter().map(answer)).chain(rest).collect()
    }

    /// The latest first.
    pub fn failures(self) -> Vec<Because> {
        let marks = self
            .chronicle
            .marks(self.actor, self.reader().state.step)
            .filter(|mark| mark.kind == EventKind::Failure);
        let because = |mark: &Mark| Because {
            text: format!("{}.", mark.sentence),
            span: mark.span.filter(|_| self.chronicle.is_about(self.reader())),
            is_yes: Some(false),
            tick: Some(mark.tick),
            ..Because::default()
        };
        marks.take(MOST_FAILURES).map(because).collect()
    }
}
