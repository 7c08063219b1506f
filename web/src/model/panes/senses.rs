//! What the Senses tab is told.

use glassmind::EntityId;
use glassmind::senses::Verdict;
use glassmind_lang::base::words::number;
use glassmind_lang::program::Stat;
use glassmind_studio::views::{self, Because, SightView, Vision};
use serde::{Deserialize, Serialize};

use super::{Finding, LineLink};
use crate::model::{Line, Model};

const MOST_ROWS: usize = 30;
const MOST_SOUNDS: usize = 4;
/// How long a sound stays in the list.
const SOUND_TICKS: u64 = 300;

#[derive(Default, Serialize, Deserialize)]
pub struct SensesBrief {
    pub vision: Option<VisionBrief>,
    /// How far it hears speech, if it has ears.
    pub hearing: Option<f64>,
    /// What each finds.
    pub feelers: Vec<String>,
    pub sounds: Vec<Finding>,
}

#[derive(Serialize, Deserialize)]
pub struct VisionBrief {
    pub cone: String,
    pub line: Option<LineLink>,
    pub changes: Vec<Finding>,
    /// Its `night_vision`, in a scenario that has darkness.
    pub night_vision: Option<String>,
    pub notice_time: f64,
    pub calm_time: f64,
    pub is_of_last_look: bool,
    /// Those that it sees and then the rest, each with the closest first.
    pub sights: Vec<SightRow>,
    pub left_out: usize,
}

#[derive(Serialize, Deserialize)]
pub struct SightRow {
    pub who: EntityId,
    pub name: String,
    pub is_seen: bool,
    /// In a word: seen, or the check that it fails.
    pub check: String,
    /// Empty, as is `how`, if it has yet to look at this one.
    pub distance: String,
    pub how: String,
    /// Of the thing that hides it.
    pub screen: Option<LineLink>,
    pub details: Vec<Finding>,
}

impl Model {
    pub fn brief_senses(&self) -> Option<SensesBrief> {
        let (reader, id) = (self.reader(), self.inspected()?);
        let (entity, kind) = (reader.entity(id), reader.kind(id));
        if !entity.is_alive() || !(kind.has_sight || kind.has_hearing) {
            return Some(SensesBrief::default());
        }
        let stat = |stat| reader.stat(entity, stat);
        let has_darkness = !reader.program.daylight.is_empty();
        let vision = |vision: Vision| VisionBrief {
            cone: vision.cone,
            line: self.link_to(vision.span),
            changes: self.findings(vision.changes),
            night_vision: has_darkness.then(|| number(stat(Stat::NightVision))),
            notice_time: stat(Stat::NoticeTime),
            calm_time: stat(Stat::CalmTime),
            is_of_last_look: vision.is_of_last_look,
            sights: vision.sights.iter().map(|sight| self.sight_row(id, sight)).collect(),
            left_out: vision.left_out,
        };
        Some(SensesBrief {
            vision: views::vision(reader, id, self.trace.as_ref(), |_| true, MOST_ROWS).map(vision),
            hearing: kind.has_hearing.then(|| stat(Stat::Hearing)),
            feelers: views::feelers(reader, id).map(|(_, content)| content.name().into()).collect(),
            sounds: self.findings(self.latest_sounds(id)),
        })
    }

    fn sight_row(&self, viewer: EntityId, sight: &SightView) -> SightRow {
        let (reader, judgement) = (self.reader(), sight.judgement.as_ref());
        let check = match judgement.map(|it| it.verdict) {
            _ if sight.is_seen => "seen",
            Some(Verdict::OutOfRange) => "range",
            Some(Verdict::OutsideCone | Verdict::OutsideHeight) => "cone",
            Some(Verdict::Hidden { .. }) => "wall",
            Some(Verdict::InTheDark) => "dark",
            Some(Verdict::Unnoticed) => "noticing",
            _ => "not yet",
        };
        let screen = judgement.filter(|it| matches!(it.verdict, Verdict::Hidden { .. }));
        let (distance, how) =
            judgement.map(|it| (it.distance.clone(), it.how.clone())).unwrap_or_default();
        SightRow {
            who: sight.who,
            name: reader.entity(sight.who).name.to_string(),
            is_seen: sight.is_seen,
            check: check.into(),
            distance,
            how,
            screen: self.link_to(screen.and_then(|it| it.span)),
            details: self.findings(sight.because(reader, viewer).details),
        }
    }

    /// Those that it heard, or that were muffled away, each told once.
    fn latest_sounds(&self, listener: EntityId) -> Vec<Because> {
        let (now, mut told) = (self.world().tick(), Vec::<Because>::new());
        for Line { tick, line, .. } in
            self.journal.lines(now).take_while(|it| it.tick + SOUND_TICKS > now)
        {
            let is_new = || told.iter().all(|it| it.text != line.sentence);
            if line.entity == Some(listener)
                && line.is_heard.is_some()
                && told.len() < MOST_SOUNDS
                && is_new()
            {
                let fact = Because::fact(line.sentence.clone(), None);
                told.push(Because { is_yes: line.is_heard, tick: Some(*tick), ..fact });
            }
        }
        told
    }
}
