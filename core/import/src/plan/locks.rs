//! Finds each door's key.

use std::collections::BTreeMap;

use super::places::{Planner, Remark};
use super::roster::{Calling, label};
use crate::clues::{self, Role, loosely};
use crate::properties::{Datum, member};

/// The level's items, by what a door might call them. Each is an index into the roster.
#[derive(Default)]
struct Items {
    by_name: BTreeMap<String, Vec<usize>>,
    /// The kind of each class.
    by_class: BTreeMap<String, String>,
    /// By a value such as that of `type = RedKey`.
    by_value: BTreeMap<String, Vec<usize>>,
    by_door: BTreeMap<usize, usize>,
    /// What each label has been found to mean.
    known: BTreeMap<String, String>,
}

impl Planner<'_> {
    /// What each door `needs`, by its index in the roster.
    pub fn locks(&mut self) -> BTreeMap<usize, String> {
        let mut items = self.items();
        let doors: Vec<_> = self.placed_as(Role::Door).collect();
        doors.into_iter().filter_map(|door| Some((door, self.key_of(door, &mut items)?))).collect()
    }

    fn placed_as(&self, role: Role) -> impl Iterator<Item = usize> {
        let is_wanted = move |&at: &usize| self.roster.members[at].calling == Calling::Entity(role);
        (0..self.entities.len()).filter(is_wanted).filter(|&at| self.entities[at].is_some())
    }

    fn items(&self) -> Items {
        let mut items = Items::default();
        for index in self.placed_as(Role::Item) {
            let object = self.roster.members[index].object;
            items.by_name.entry(loosely(&object.name)).or_default().push(index);
            let kind = self.entities[index].map(|at| self.plan.entities[at].kind.clone());
            items.by_class.extend(kind.map(|kind| (loosely(&object.class), kind)));
            for (name, value) in &object.properties {
                let can_label = matches!(value, Datum::Text(_))
                    || clues::is_key(member(name))
                    || loosely(name) == "id";
                if let Some(label) = label(value).filter(|_| can_label) {
                    items.by_value.entry(label).or_default().push(index);
                } else if clues::OPENS.is_in(name) {
                    let doors = value.items().iter().filter_map(|it| self.roster.referred_by(it));
                    items.by_door.extend(doors.map(|door| (door, index)));
                }
            }
        }
        items
    }

    fn key_of(&mut self, door: usize, items: &mut Items) -> Option<String> {
        let roster = self.roster;
        let given =
            roster.members[door].object.properties.iter().filter(|it| clues::is_key(member(it.0)));
        if roster.members[door].object.properties.iter().any(|it| is_unlocked(it.0, it.1)) {
            return None;
        }
        let values = || given.clone().flat_map(|it| it.1.items());
        let is_item = |&at: &usize| roster.members[at].calling == Calling::Entity(Role::Item);
        let referred = values().filter_map(|it| roster.referred_by(it)).find(is_item);
        if let Some(name) =
            referred.or(items.by_door.get(&door).copied()).and_then(|it| self.called[it].first())
        {
            return Some(name.clone());
        }
        let is_locked = given.clone().any(|(name, value)| {
            value.switch() == Some(!loosely(member(name)).contains("unlock"))
                || matches!(value, Datum::Reference(_))
        });
        let (label, word) = match values().find_map(|value| Some((label(value)?, value))) {
            Some((label, Datum::Text(text))) if text.contains(char::is_alphabetic) => {
                (label, text.to_string())
            }
            Some((label, _)) => (label.clone(), format!("key {label}")),
            None if is_locked => ("key".into(), "key".into()),
            None => return None,
        };
        // `key = gold` may mean the `gold key`, even where there is also gold.
        let is_item =
            |it: &String| items.by_name.contains_key(it) || items.by_class.contains_key(it);
        let label = [format!("{label}key"), format!("key{label}")]
            .into_iter()
            .find(is_item)
            .unwrap_or(label);
        if !items.known.contains_key(&label) {
            let key = self.key_called(&label, &word, items);
            items.known.insert(label.clone(), key);
        }
        items.known.get(&label).cloned()
    }

    /// An item, or a kind that is made for those items which answer to a label.
    fn key_called(&mut self, label: &str, word: &str, items: &Items) -> String {
        let entity = |index: &usize| self.entities[*index];
        let all: Vec<_> =
            match (items.by_name.get(label).map(|it| &**it), items.by_class.get(label)) {
                (_, Some(kind)) => return kind.clone(),
                (Some([only]), _) => return self.called[*only][0].clone(),
                (named, _) => named
                    .or(items.by_value.get(label).map(|it| &**it))
                    .unwrap_or_default()
                    .iter()
                    .filter_map(entity)
                    .collect(),
            };
        let parent =
            all.first().map_or("item".into(), |&first| self.plan.entities[first].kind.clone());
        let own = self.declared.kind(word).filter(|kind| kind.role == Some(Role::Item));
        let kind = own.map_or_else(|| self.add_kind(word, &parent), |own| own.name.clone());
        if all.is_empty() {
            self.remark(Remark::Keyless, word);
        }
        for at in all {
            self.plan.entities[at].kind.clone_from(&kind);
        }
        kind
    }
}

/// Whether a property says that a door is not locked, whatever key it has.
fn is_unlocked(name: &str, value: &Datum) -> bool {
    match &*loosely(member(name)) {
        "locked" | "islocked" => value.switch() == Some(false),
        "unlocked" | "isunlocked" => value.switch() == Some(true),
        _ => false,
    }
}
