//! Changes that the page makes to the scenario's text on the user's behalf.

use glassmind::{EntityId, Input, InputError, Program, Project, Severity};
use glassmind_ide::edit::{Edit, OpenScenario, Stroke};
use glassmind_lang::syntax::{Node, Syntax};

use super::Model;
use super::title::with_setting;

/// A change to the body of an entity, if there is one to make.
type BodyEdit<'a> = &'a dyn Fn(&OpenScenario, &Node) -> Option<Edit>;

impl Model {
    /// Declares an effect that the user has typed, and gives it to an entity.
    pub(super) fn add_effect(&mut self, id: EntityId, rule: &str) {
        let files = self.applied.project().files().chain(self.draft.project.files());
        let taken: String = files.map(|(_, text)| text.to_lowercase()).collect();
        let name = (1..)
            .map(|number| format!("new_effect_{number}"))
            .find(|name| !taken.contains(name))
            .unwrap_or_default();
        let (owner, declaration) = (self.name_of(id), format!("effect {name}: {rule}\n"));
        let is_added = self.edit_texts(&|project| {
            let declared = appended(project, &declaration);
            let give =
                |scenario: &OpenScenario, body: &Node| Some(scenario.give_effect(body, &name));
            with_body_edit(&declared, &owner, &give).unwrap_or(declared)
        });
        if is_added {
            self.set_effect_in_run(id, &name, true);
        }
    }

    /// Gives or takes an effect in the text, or else in this run alone.
    pub(super) fn set_effect(&mut self, id: EntityId, effect: &str, has_it: bool) {
        let owner = self.name_of(id);
        let edit = |scenario: &OpenScenario, body: &Node| match has_it {
            true => Some(scenario.give_effect(body, effect)),
            false => scenario.take_effect(body, effect),
        };
        let changes = |project: &Project| with_body_edit(project, &owner, &edit);
        if self.starts_with_effect(id, effect) == has_it
            || changes(self.applied.project()).is_none()
            || self.edit_texts(&|project| changes(project).unwrap_or_else(|| project.clone()))
        {
            self.set_effect_in_run(id, effect, has_it);
        }
    }

    fn set_effect_in_run(&mut self, id: EntityId, effect: &str, has_it: bool) {
        let reader = self.reader();
        let mut own = reader.entity(id).powers.effects.iter();
        if own.any(|&own| *reader.program.effects[own].name == *effect) != has_it {
            let change = if has_it { Input::Grant } else { Input::Revoke };
            if !self.input(change(id, effect.into())) {
                return;
            }
        }
        let (owner, verb) = (self.name_of(id), if has_it { "given to" } else { "taken from" });
        self.inform(if self.starts_with_effect(id, effect) == has_it {
            format!("`{effect}` is {verb} {owner}, as the text says.")
        } else {
            let kind = &self.reader().kind(id).name;
            format!("`{effect}` is {verb} {owner} for this run only. To keep that, edit the kind `{kind}`.")
        });
    }

    fn starts_with_effect(&self, id: EntityId, effect: &str) -> bool {
        let reader = self.reader();
        reader.kind(id).effects.iter().any(|&own| *reader.program.effects[own].name == *effect)
    }

    fn name_of(&self, id: EntityId) -> String {
        self.reader().entity(id).name.to_string()
    }

    pub(super) fn take_creature(&mut self, rolled: Result<[String; 2], &str>) {
        let [creature, name] = match (self.wanted_tier.take(), rolled) {
            // It was asked for in a scenario that has since been left.
            (None, _) => return,
            (_, Err(why)) => return self.complain(why.into()),
            (_, Ok(rolled)) => rolled,
        };
        if self.edit_texts(&|project| appended(project, &creature)) {
            self.world().entity(&name).map(|body| body.id()).inspect(|&id| self.select(id));
            self.inform(format!("Rolled {name}. Its text is at the end of the scenario."));
        }
    }

    /// Writes the seed of this run into the text.
    pub(super) fn keep_seed(&mut self) {
        let seed = self.seed().to_string();
        self.amend(&|text| with_setting(text, Syntax::Seed, &seed));
        self.inform(format!("The text now says `seed {seed}`."));
    }

    /// Changes the applied text, and the draft, whose own edits stay unapplied. Says whether it did.
    fn edit_texts(&mut self, change: &dyn Fn(&Project) -> Project) -> bool {
        if self.has_unapplied_edits() && self.draft.check().is_none() {
            self.complain("Not changed: first mend the errors in the text.".into());
            return false;
        }
        match self.try_input(Input::EditProject(change(self.applied.project()))) {
            Ok(()) => {
                self.draft.change(&change(&self.draft.project), Stroke::Whole);
                return true;
            }
            Err(InputError::Invalid(found)) => {
                let mut errors = found.iter().filter(|found| found.severity() == Severity::Error);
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

fn appended(project: &Project, declarations: &str) -> Project {
    project.with_text(&format!("{}\n\n{declarations}", project.text().trim_end()))
}

/// None if the entity has no declaration of its own, as in a crowd.
fn with_body_edit(project: &Project, entity: &str, edit: BodyEdit) -> Option<Project> {
    let scenario = OpenScenario::new(Program::compile_project(project).ok()?);
    Some(scenario.edited(&edit(&scenario, &scenario.declaration(entity)?.node)?))
}
