//! The views that a game is promised: an actor's mind as text, and its cone and route as lines.

use super::World;
use crate::explain::{
    Because, RankingView, ScoreView, StackView, Status, caption, cone, cooldowns, rankings, route,
    stacks, vision,
};
use crate::senses::{Eye, Sightlines};
use glassmind_lang::base::{EntityId, Point};

const MOST_SIGHTS: usize = 6;
const MOST_RANKINGS: usize = 3;
const MOST_RANKS: usize = 5;

impl World {
    /// What an actor is doing, in a word or two, such as `hunt · searching`. The wording may change.
    pub fn activity(&self, id: EntityId) -> Option<String> {
        caption(self.reader(), self.get(id)?.id())
    }

    /// An entity's mind in lines of English: each stack with the terms of its score as things stand
    /// and what runs `meanwhile`, its cooldowns, how each latest `best` of the running goal came out,
    /// and whether it sees those closest to it, as `sees` would say, and why. The wording may change.
    pub fn explain(&self, id: EntityId) -> Option<String> {
        let (body, reader) = (self.get(id)?, self.reader());
        let life = if body.is_alive() { "is" } else { "lies dead" };
        let mut lines =
            vec![reader.describe().person(id).does(&format!("{life} at {}.", body.position()))];
        let stacks = stacks(reader, id, None);
        let is_running = |stack: &&StackView| stack.status == Status::Running;
        let others = stacks.iter().filter(|stack| !is_running(stack));
        for stack in stacks.iter().filter(is_running).chain(others) {
            tell_stack(stack, &mut lines);
        }
        for cooldown in cooldowns(reader, id) {
            lines.push(format!("{} is on cooldown for {} more.", cooldown.goal, cooldown.left));
        }
        for ranking in rankings(reader, id).take(MOST_RANKINGS) {
            tell_ranking(&RankingView::of(reader, ranking, MOST_RANKS), &mut lines);
        }
        if let Some(vision) = vision(reader, id, None, |_| true, MOST_SIGHTS) {
            let sights = vision.sights.iter().map(|sight| sight.because(reader, id));
            vision.changes.into_iter().chain(sights).for_each(|it| tell(&it, 0, &mut lines));
        }
        Some(lines.join("\n"))
    }

    /// The outline of all that a living creature could see in full light, clipped by what blocks its sight.
    pub fn cone(&self, id: EntityId) -> Option<Vec<Point>> {
        let body = self.get(id).filter(|body| body.is_alive() && body.is_creature())?;
        let reader = self.reader();
        let lines = Sightlines::new(reader, |_, _| {});
        Some(cone(&Eye::of(reader, reader.entity(id)), body.position(), &lines))
    }

    /// The points that an actor is about to walk through. There are none unless it is walking.
    pub fn route(&self, id: EntityId) -> Vec<Point> {
        self.get(id).map_or_else(Vec::new, |body| route(self.reader(), body.id()))
    }
}

fn tell(because: &Because, depth: usize, lines: &mut Vec<String>) {
    lines.push("  ".repeat(depth) + &because.text);
    because.details.iter().for_each(|detail| tell(detail, depth + 1, lines));
}

fn tell_ranking(ranking: &RankingView, lines: &mut Vec<String>) {
    lines.push(format!("At tick {}, `{}`:", ranking.tick, ranking.source));
    lines.extend((1..).zip(&ranking.rows).map(|(rank, row)| match &row.score {
        Ok(score) => format!("  {rank}. {} scores {score}", row.candidate),
        Err(why) => format!("  {} is left out: {why}", row.candidate),
    }));
    lines.extend(ranking.remainder().map(|rest| format!("  {rest}")));
}

fn tell_stack(stack: &StackView, lines: &mut Vec<String>) {
    let status = match &stack.status {
        Status::Running => "runs".into(),
        Status::Interrupted => "is interrupted".into(),
        Status::Asleep(left) => format!("sleeps for {left} more"),
        Status::Cooling(left) => format!("waits {left} more for its cooldown"),
        Status::Waiting => "waits".into(),
        Status::Ended => "has ended".into(),
    };
    let score = |score: &ScoreView| {
        format!(", scoring {} from priority {} as things stand", score.total, score.priority)
    };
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
    for companion in &stack.companions {
        let first = lines.len();
        tell_stack(companion, lines);
        lines[first].insert_str(0, "Meanwhile, ");
        lines[first..].iter_mut().for_each(|line| line.insert_str(0, "  "));
    }
}
