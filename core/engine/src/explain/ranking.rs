//! Each latest `best` of the running goal, as a ranked table.

use crate::eval::Reader;
use crate::world::{Ranking, Standing};
use glassmind_lang::base::words::number;
use glassmind_lang::base::{EntityId, Sorting, Span};
use glassmind_lang::program::Value;

/// One of the body has no goal to end with, so it is shown for this many ticks.
const RECENT: u64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct RankingView {
    pub source: String,
    pub span: Option<Span>,
    pub tick: u64,
    /// Best first, and then those that were left out.
    pub rows: Vec<RankView>,
    /// How many more there were with a score, and without one.
    pub more: [usize; 2],
    /// How many candidates were not kept, since they were too many.
    pub forgotten: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RankView {
    pub candidate: String,
    /// Its score, or why it was left out, with `backticks` round code.
    pub score: Result<String, String>,
}

/// Those of the running goal, of each of its companions and then of the body; each one's latest first.
pub fn rankings<'a>(reader: Reader<'a>, actor: EntityId) -> impl Iterator<Item = &'a Ranking> {
    let mind = &reader.entity(actor).mind;
    let stacks = mind.stacks.iter().filter(|stack| Some(stack.host()) == mind.spender);
    let is_current = move |it: &&Ranking| {
        it.stack.is_some() || reader.state.step.saturating_sub(it.tick) <= RECENT
    };
    let makers = stacks.map(|stack| Some(stack.id)).chain([None]);
    makers
        .flat_map(|by| mind.rankings.iter().rev().filter(move |it| it.stack == by))
        .filter(is_current)
}

impl RankingView {
    /// With at most `most` rows that have a score, and as many that have none.
    pub fn of(reader: Reader, ranking: &Ranking, most: usize) -> Self {
        let mut entries = Vec::from_iter(ranking.entries.iter());
        entries.order_by(|a, b| a.1.rank(&b.1));
        let (scored, left_out) =
            entries.split_at(entries.partition_point(|it| it.1.score().is_some()));
        // Each reason is shown once before any is shown again.
        let mut reasons = Vec::new();
        let (first, again): (Vec<_>, Vec<_>) = left_out.iter().partition(|it| {
            let (Standing::Failed(part, _) | Standing::MetNone(part)) = &it.1 else { return false };
            let reason = (part, matches!(it.1, Standing::MetNone(_)));
            (!reasons.contains(&reason)).then(|| reasons.push(reason)).is_some()
        });
        let shown = scored.iter().take(most).chain(first.into_iter().chain(again).take(most));
        let row = |(candidate, standing): &&(Value, Standing)| RankView {
            candidate: reader.describe().literal(candidate),
            score: match standing {
                Standing::Scored(score) => Ok(number(*score)),
                Standing::Failed(test, None) => Err(format!("`{test}` does not hold")),
                Standing::Failed(test, Some(found)) => {
                    Err(format!("`{test}` does not hold, at {}", number(*found)))
                }
                Standing::MetNone(part) => Err(format!("`{part}` meets `none`")),
            },
        };
        Self {
            source: ranking.source.to_string(),
            span: ranking.span,
            tick: ranking.tick,
            rows: shown.map(row).collect(),
            more: [scored, left_out].map(|all| all.len().saturating_sub(most)),
            forgotten: ranking.count.saturating_sub(entries.len()),
        }
    }

    /// What the rows leave unsaid, if anything.
    pub fn remainder(&self) -> Option<String> {
        let counts = [
            (self.more[0], "with a lower score"),
            (self.more[1], "left out"),
            (self.forgotten, "not kept"),
        ];
        let parts = Vec::from_iter(
            counts.iter().filter(|it| it.0 > 0).map(|(n, how)| format!("{n} more {how}")),
        );
        match parts.is_empty() {
            true => self.rows.is_empty().then(|| "There was nothing to choose from.".into()),
            false => Some(format!("And {}.", parts.join(", "))),
        }
    }
}
