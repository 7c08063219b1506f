//! What the Wants tab is told.

use glassmind::EntityId;
use glassmind::effects::points_left;
use glassmind_lang::base::Text;
use glassmind_studio::views::{self, StatView, WantsView};
use serde::{Deserialize, Serialize};

use crate::model::Model;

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

impl Model {
    pub fn brief_wants(&self) -> Option<WantsBrief> {
        let (reader, id) = (self.reader(), self.inspected()?);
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
