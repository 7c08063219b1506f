//! The inspector's Wants tab, which is a guest: what it is told, and what it asks for.

use glassmind::EntityId;
use glassmind::effects::points_left;
use glassmind_lang::base::{Span, Text};
use glassmind_studio::views::{self, StatView, WantsView};
use serde::{Deserialize, Serialize};

use super::{Action, Guest, Model};

#[derive(Serialize, Deserialize)]
pub struct WantsBrief {
    pub id: EntityId,
    pub view: WantsView,
    /// Where each action is declared, in words. None if that line has been deleted.
    pub places: Vec<Option<String>>,
    pub points_left: f64,
    pub stats: Vec<StatView>,
    /// The names of all the scenario's effects.
    pub declared: Vec<Text>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum WantsAction {
    Reveal(Span),
    AddEffect(EntityId, String),
    SetEffect(EntityId, String, bool),
    RollCreature { tier: u32 },
}

impl From<WantsAction> for Action {
    fn from(action: WantsAction) -> Self {
        match action {
            WantsAction::Reveal(span) => Self::Reveal(span),
            WantsAction::AddEffect(id, rule) => Self::AddEffect(id, rule),
            WantsAction::SetEffect(id, name, has) => Self::SetEffect(id, name, has),
            WantsAction::RollCreature { tier } => Self::RollCreature { tier },
        }
    }
}

impl Model {
    pub fn brief_wants(&self) -> Option<WantsBrief> {
        let reader = self.reader();
        let id = self.selected.filter(|&id| reader.state.entities.get(id).is_some())?;
        let view = views::wants(reader, id);
        Some(WantsBrief {
            id,
            places: view.actions.iter().map(|action| self.place_of(action.span)).collect(),
            view,
            points_left: points_left(reader, id),
            stats: views::stat_sheet(reader, id),
            declared: reader.program.effects.iter().map(|effect| effect.name.clone()).collect(),
        })
    }
}

#[derive(Default)]
pub struct WantsTab {
    pub brief: Option<WantsBrief>,
    answers: Vec<WantsAction>,
}

impl Guest for WantsTab {
    type Brief = Option<WantsBrief>;
    type Action = WantsAction;
    type Answer = WantsAction;

    fn hear(&mut self, brief: Self::Brief) {
        self.brief = brief;
    }

    fn update(&mut self, action: WantsAction) {
        self.answers.push(action);
    }

    fn take_answers(&mut self) -> Vec<WantsAction> {
        std::mem::take(&mut self.answers)
    }
}
