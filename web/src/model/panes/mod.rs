//! The small guests: the Debug view, all the inspector's tabs but Goals, and the user's scenarios.
//! Here is what each is told, and what they ask for.

mod debug;
mod memory;
mod own;
mod senses;
mod social;
mod wants;
mod why;

use glassmind::{EntityId, Input};
use glassmind_lang::base::Span;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use debug::{DebugBrief, Series, StatementRow, WarningRow, WatchRow};
pub use memory::MemoryBrief;
pub use own::OwnScenario;
pub use senses::{SensesBrief, SightRow, VisionBrief};
pub use social::{Attitude, Circle, Opinion, SocialBrief};
pub use wants::WantsBrief;
pub use why::{Finding, LineLink, RankTable, WhyBrief};

use super::{Action, Guest, Model, Stop, Until};

impl Model {
    /// The selected entity, if it exists at the tick that is shown.
    pub fn inspected(&self) -> Option<EntityId> {
        self.selected.filter(|&id| self.reader().state.entities.get(id).is_some())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum PaneAction {
    Reveal(Span),
    Seek(u64),
    Select(EntityId),
    ShowAllRanks,
    Remember { owner: String, about: String, key: String, value: Option<String> },
    ClearMemories,
    AddEffect(EntityId, String),
    SetEffect(EntityId, String, bool),
    RollCreature { tier: u32 },
    RunUntil(Until),
    ToggleBreakpoint(Stop),
    RemoveBreakpoint(usize),
    Watch(String),
    Unwatch(usize),
    DrawWatch(Option<String>),
    OpenOwn(String),
    Rename { id: String, title: String },
    Duplicate(String),
    Delete(String),
    Complain(String),
}

impl From<PaneAction> for Action {
    fn from(action: PaneAction) -> Self {
        match action {
            PaneAction::Reveal(span) => Self::Reveal(span),
            PaneAction::Seek(tick) => Self::Seek(tick),
            PaneAction::Select(id) => Self::Select(id),
            PaneAction::ShowAllRanks => Self::ShowAllRanks,
            PaneAction::Remember { owner, about, key, value } => {
                Self::Input(Input::Remember { owner, about, key, value })
            }
            PaneAction::ClearMemories => Self::ClearMemories,
            PaneAction::AddEffect(id, rule) => Self::AddEffect(id, rule),
            PaneAction::SetEffect(id, name, has) => Self::SetEffect(id, name, has),
            PaneAction::RollCreature { tier } => Self::RollCreature { tier },
            PaneAction::RunUntil(it) => Self::RunUntil(it),
            PaneAction::ToggleBreakpoint(it) => Self::ToggleBreakpoint(it),
            PaneAction::RemoveBreakpoint(it) => Self::RemoveBreakpoint(it),
            PaneAction::Watch(it) => Self::Watch(it),
            PaneAction::Unwatch(it) => Self::Unwatch(it),
            PaneAction::DrawWatch(it) => Self::DrawWatch(it),
            PaneAction::OpenOwn(id) => Self::OpenOwn(id),
            PaneAction::Rename { id, title } => Self::Rename { id, title },
            PaneAction::Duplicate(id) => Self::Duplicate(id),
            PaneAction::Delete(id) => Self::Delete(id),
            PaneAction::Complain(it) => Self::Complain(it),
        }
    }
}

pub struct Pane<Brief> {
    /// None while nothing is inspected.
    pub brief: Option<Brief>,
    answers: Vec<PaneAction>,
}

impl<Brief> Default for Pane<Brief> {
    fn default() -> Self {
        Self { brief: None, answers: Vec::new() }
    }
}

impl<Brief: DeserializeOwned + 'static> Guest for Pane<Brief> {
    type Brief = Option<Brief>;
    type Action = PaneAction;
    type Answer = PaneAction;

    fn hear(&mut self, brief: Self::Brief) {
        self.brief = brief;
    }

    fn update(&mut self, action: PaneAction) {
        self.answers.push(action);
    }

    fn take_answers(&mut self) -> Vec<PaneAction> {
        std::mem::take(&mut self.answers)
    }
}
