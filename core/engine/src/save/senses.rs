//! What the senses keep in its saved form, in both directions.

use super::capture::Capture;
use super::model as saved;
use super::restore::Binder;
use crate::world::{Sighting, Sound, SoundKind};
use glassmind_lang::base::{EntityId, Sorting};

impl Capture<'_> {
    /// By id, since their order in the world is the spatial index's.
    pub fn sightings(self, in_sight: &[Sighting]) -> Vec<saved::Sighting> {
        let mut saved: Vec<_> =
            in_sight.iter().map(|seen| (seen.who, seen.at, seen.when, seen.alive)).collect();
        saved.order_by_key(|seen| seen.0);
        saved
    }

    pub fn sound(self, sound: &Sound) -> saved::Sound {
        let kind = match sound.kind {
            SoundKind::Speech { to, ref value, ref purport } => {
                saved::SoundKind::Speech { to, value: self.value(value), purport: purport.clone() }
            }
            SoundKind::Noise { range } => saved::SoundKind::Noise { range },
            SoundKind::Footsteps { range } => saved::SoundKind::Footsteps { range },
        };
        saved::Sound { from: sound.from, at: sound.at, text: sound.text.clone(), kind }
    }
}

impl Binder<'_> {
    pub fn sightings(&self, saved: &[saved::Sighting], next_id: EntityId) -> Vec<Sighting> {
        let known = saved.iter().filter(|seen| seen.0 < next_id);
        known.map(|&(who, at, when, alive)| Sighting { who, at, when, alive }).collect()
    }

    pub fn sound(&self, sound: &saved::Sound) -> Sound {
        let kind = match sound.kind {
            saved::SoundKind::Speech { to, ref value, ref purport } => {
                SoundKind::Speech { to, value: self.value(value), purport: purport.clone() }
            }
            saved::SoundKind::Noise { range } => SoundKind::Noise { range },
            saved::SoundKind::Footsteps { range } => SoundKind::Footsteps { range },
        };
        Sound { from: sound.from, at: sound.at, text: sound.text.clone(), kind }
    }
}
