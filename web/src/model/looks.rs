//! How an entity is drawn, wherever it appears.

use std::borrow::Cow;

use glassmind::EntityId;
use glassmind::eval::Reader;
use glassmind::world::Role;
use glassmind_lang::base::fingerprint;
use glassmind_lang::program::Root;
use glassmind_studio::views;

/// For kinds with no `colour`. Each takes white lines, and reads on both themes.
pub const COLOURS: [&str; 8] =
    ["#1c7ed6", "#d9480f", "#2b8a3e", "#9c36b5", "#0c8599", "#c2255c", "#a67c00", "#5f3dc4"];

#[derive(Clone, Debug, PartialEq)]
pub struct Appearance<'a> {
    /// The name of a drawn icon, or else text to show in its place.
    pub icon: &'a str,
    pub colour: Cow<'a, str>,
}

impl<'a> Appearance<'a> {
    pub fn of(reader: Reader<'a>, id: EntityId) -> Self {
        let (entity, kind) = (reader.entity(id), reader.kind(id));
        let usual_icon = match kind.root {
            Root::Creature if entity.role == Role::Player => "star",
            Root::Creature => "person",
            Root::Item => "gem",
            Root::Furniture => "box",
        };
        let is_dead = kind.is_creature() && !entity.is_alive();
        let usual_colour = || {
            let name = if entity.role == Role::Player { &entity.name } else { &kind.name };
            COLOURS[(fingerprint(name) % COLOURS.len() as u64) as usize]
        };
        Self {
            icon: if is_dead { "skull" } else { kind.looks.icon.as_deref().unwrap_or(usual_icon) },
            colour: match kind.looks.plain_colour() {
                _ if !entity.is_alive() => "#7b828a".into(),
                Some(plain) => plain.into(),
                None => (views::colour(reader, id).unwrap_or_default())
                    .map_or_else(|| usual_colour().into(), |it| it.to_string().into()),
            },
        }
    }
}
