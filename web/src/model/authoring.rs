//! Changes that the page makes to the scenario's text on the user's behalf.

use glassmind::unstable::base::fingerprint;
use glassmind::unstable::effects::generate::roll_creature;
use glassmind::{EntityId, Input, InputError};

use super::Model;
use glassmind::unstable::edit::Stroke;

impl Model {
    /// Declares an effect that the user has typed, and gives it to an entity.
    pub(super) fn add_effect(&mut self, id: EntityId, rule: &str) {
        let taken = format!("{}{}", self.world().program().text(), self.draft.text).to_lowercase();
        let name = (1..)
            .map(|number| format!("new_effect_{number}"))
            .find(|name| !taken.contains(name))
            .unwrap_or_default();
        if self.append(&format!("effect {name}: {rule}\n")) {
            self.input(Input::Grant(id, name));
        }
    }

    pub(super) fn roll_creature(&mut self, tier: u32) {
        let seed = fingerprint(&(self.world().tick(), self.world().program().text()));
        let Some((text, name)) = roll_creature(self.reader().program, seed, tier) else {
            return self.complain("There is no open cell for a new creature.".into());
        };
        if self.append(&text) {
            self.world().entity(&name).map(|body| body.id()).inspect(|&id| self.select(id));
            self.inform(format!("Rolled {name}. Its text is at the end of the scenario."));
        }
    }

    /// Adds declarations to the running text, and to the draft, whose own changes stay unapplied.
    fn append(&mut self, declarations: &str) -> bool {
        let extended = |text: &str| format!("{}\n\n{declarations}", text.trim_end());
        match self.try_input(Input::Edit(extended(self.world().program().text()))) {
            Ok(()) => {
                self.draft.change(&extended(&self.draft.text), Stroke::Whole);
                self.trace = None;
                return true;
            }
            Err(InputError::Invalid(found)) => {
                let mut errors =
                    found.iter().filter(|found| found.severity() == glassmind::Severity::Error);
                let told = errors.next().map(|error| {
                    format!("Not added: {}. {}", error.message(), error.hint().unwrap_or_default())
                });
                self.complain(told.unwrap_or_default());
            }
            Err(error) => self.complain(error.to_string()),
        }
        false
    }
}
