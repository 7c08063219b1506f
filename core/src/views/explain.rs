//! The views that a game is promised: an actor's mind as text, and its cone as an outline.

use super::{ScoreView, StackView, Status, caption, cone, sight, stacks};
use crate::api::World;
use crate::base::{EntityId, Point};
use crate::eval::Verdict;
use crate::senses::{Eye, Sightlines};

const MOST_SIGHTS: usize = 6;

impl World {
    /// What an actor is doing, in a word or two, such as `hunt · searching`. The wording may change.
    pub fn activity(&self, id: EntityId) -> Option<String> {
        caption(self.read(), self.get(id)?.id())
    }

    /// An entity's mind in lines of English: each stack with the terms of its score as things stand,
    /// and why it does or does not see those closest to it. The wording may change.
    pub fn explain(&self, id: EntityId) -> Option<String> {
        let (body, reader) = (self.get(id)?, self.read());
        let life = if body.is_alive() { "is" } else { "lies dead" };
        let mut lines = vec![format!("{} {life} at {}.", body.name(), body.position())];
        let stacks = stacks(reader, id, None);
        let is_running = |stack: &&StackView| stack.status == Status::Running;
        let others = stacks.iter().filter(|stack| !is_running(stack));
        for stack in stacks.iter().filter(is_running).chain(others) {
            tell_stack(stack, &mut lines);
        }
        let sees = body.is_alive() && body.is_creature();
        for other in if sees { sight(reader, id, MOST_SIGHTS) } else { Vec::new() } {
            let verb = if other.verdict == Verdict::Seen { "sees" } else { "does not see" };
            lines.push(format!(
                "It {verb} {}, {:.1} cells away: {}.",
                other.name, other.distance, other.why
            ));
        }
        Some(lines.join("\n"))
    }

    /// The outline of all that a living creature can see, clipped by what blocks its sight.
    pub fn cone(&self, id: EntityId) -> Option<Vec<Point>> {
        let body = self.get(id).filter(|body| body.is_alive() && body.is_creature())?;
        let reader = self.read();
        let lines = Sightlines::new(reader, |_, _| {});
        Some(cone(&Eye::of(reader, reader.entity(id)), body.position(), &lines))
    }
}

fn tell_stack(stack: &StackView, lines: &mut Vec<String>) {
    let status = match &stack.status {
        Status::Running => "runs".into(),
        Status::Interrupted => "is interrupted".into(),
        Status::Asleep(left) => format!("sleeps for {left} more"),
        Status::Waiting => "waits".into(),
    };
    let score =
        |score: &ScoreView| format!(", scoring {} from priority {}", score.total, score.priority);
    lines.push(format!(
        "{} {status}{}.",
        stack.title,
        stack.score.as_ref().map(score).unwrap_or_default()
    ));
    for term in stack.score.iter().flat_map(|score| &score.terms) {
        let given = if term.is_given { "given" } else { "not given" };
        let condition = term.condition.as_ref().map(|condition| format!(": {condition}"));
        lines.push(format!("  {} {given}{}", term.amount, condition.unwrap_or_default()));
    }
    for level in &stack.levels {
        let state = level.state.as_ref().map(|state| format!(", {state}")).unwrap_or_default();
        let timer = level.timer.as_ref().map(|timer| format!(" ({timer})")).unwrap_or_default();
        let line = format!("{}{state}{timer}", level.title);
        lines.extend((line != stack.title).then(|| format!("  > {line}")));
    }
}
