//! What the Why tab is told.

use glassmind::EntityId;
use glassmind_lang::base::{Span, time};
use glassmind_studio::views::{self, Because, Inquiry, RankingView, Sway};
use serde::{Deserialize, Serialize};

use crate::model::{Line, Model};

const MOST_TURNS: usize = 3;
const MOST_PROMPTS: usize = 3;
const MOST_RANKINGS: usize = 3;
const MOST_RANKS: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct WhyBrief {
    pub name: String,
    /// Whether the figures are those that decided the tick.
    pub is_traced: bool,
    pub stacks: Vec<Finding>,
    pub search: Vec<Finding>,
    pub turns: Vec<Finding>,
    pub rankings: Vec<RankTable>,
    pub sight: Vec<Finding>,
    pub failures: Vec<Finding>,
}

/// A [`Because`], with its line as the user knows it.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub text: String,
    pub is_yes: Option<bool>,
    pub line: Option<LineLink>,
    pub tick: Option<u64>,
    pub details: Vec<Finding>,
}

#[derive(Serialize, Deserialize)]
pub struct LineLink {
    pub span: Span,
    /// In words. None if that line has been deleted.
    pub place: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct RankTable {
    pub source: String,
    pub line: Option<LineLink>,
    pub tick: u64,
    /// Each candidate, with its score or why it was left out.
    pub rows: Vec<(String, Result<String, String>)>,
    pub remainder: Option<String>,
    pub has_more: bool,
}

impl Model {
    pub fn brief_why(&self) -> Option<WhyBrief> {
        let (reader, actor, trace) = (self.reader(), self.inspected()?, self.trace.as_ref());
        let inquiry =
            Inquiry { timeline: &self.timeline, chronicle: &self.debugger.chronicle, actor, trace };
        let most = if self.inspection.shows_all_ranks { usize::MAX } else { MOST_RANKS };
        let table = |ranking| {
            let view = RankingView::of(reader, ranking, most);
            RankTable {
                remainder: view.remainder(),
                has_more: view.more != [0, 0],
                line: self.link_to(view.span),
                tick: view.tick,
                source: view.source,
                rows: view.rows.into_iter().map(|row| (row.candidate, row.score)).collect(),
            }
        };
        Some(WhyBrief {
            name: reader.entity(actor).name.to_string(),
            is_traced: trace.is_some(),
            stacks: self.findings(inquiry.stacks()),
            search: self.findings(inquiry.search()),
            turns: self.findings(self.latest_turns(actor)),
            rankings: views::rankings(reader, actor).take(MOST_RANKINGS).map(table).collect(),
            sight: self.findings(inquiry.sight()),
            failures: self.findings(inquiry.failures()),
        })
    }

    pub(super) fn findings(&self, answers: Vec<Because>) -> Vec<Finding> {
        let finding = |Because { text, is_yes, span, tick, details }| Finding {
            text,
            is_yes,
            line: self.link_to(span),
            tick,
            details: self.findings(details),
        };
        answers.into_iter().map(finding).collect()
    }

    pub(super) fn link_to(&self, span: Option<Span>) -> Option<LineLink> {
        span.map(|span| LineLink { span, place: self.place_of(span) })
    }

    /// When it took up another goal or state, and what befell it just before. The latest is first.
    fn latest_turns(&self, actor: EntityId) -> Vec<Because> {
        let own = |until| self.journal.lines(until).filter(move |it| it.line.entity == Some(actor));
        let fact = |text| Because::fact(text, None);
        let (mut turns, mut lines) = (Vec::new(), own(self.world().tick()));
        while turns.len() < MOST_TURNS
            && let Some(Line { tick, clock, line }) =
                lines.find(|it| matches!(it.line.sway, Some(Sway::Turn(_))))
        {
            let mut details = Vec::new();
            if let Some(Sway::Turn(Some(taken))) = &line.sway {
                details.push(fact(format!("By the line `{taken}`.")));
            }
            // What came before an earlier turn is told with that one.
            let mut prompts = 0;
            for before in own(*tick).skip_while(|it| !std::ptr::eq(&it.line, line)).skip(1) {
                match before.line.sway {
                    _ if before.tick + 1 < *tick || prompts == MOST_PROMPTS => break,
                    Some(Sway::Turn(_)) => break,
                    Some(Sway::Prompt) => {
                        prompts += 1;
                        details.push(fact(format!("Just before: {}.", before.line.sentence)));
                    }
                    None => {}
                }
            }
            let text = format!("At {}, {}.", time::stopwatch(*clock), line.sentence);
            turns.push(Because { tick: Some(*tick), details, ..fact(text) });
        }
        turns
    }
}
