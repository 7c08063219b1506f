//! What is drawn over the map.

use glassmind::eval::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Cones,
    Feelers,
    Routes,
    Ghosts,
    Speech,
    Sound,
    Labels,
    Rooms,
    Grid,
    Scores,
    Art,
    Light,
    Suspicion,
    Search,
    Legend,
}

impl Overlay {
    pub const ALL: [(Self, &str); 15] = [
        (Self::Cones, "Cones"),
        (Self::Feelers, "Feelers"),
        (Self::Routes, "Routes"),
        (Self::Ghosts, "Last seen"),
        (Self::Speech, "Speech"),
        (Self::Sound, "Sound"),
        (Self::Labels, "Labels"),
        (Self::Rooms, "Rooms"),
        (Self::Grid, "Grid"),
        (Self::Scores, "Scores"),
        (Self::Art, "Artwork"),
        (Self::Light, "Light"),
        (Self::Suspicion, "Suspicion"),
        (Self::Search, "Search"),
        (Self::Legend, "Legend"),
    ];

    /// Those of stealth are offered only in a scenario that has a use for them.
    pub fn is_of_use(self, reader: Reader) -> bool {
        match self {
            Self::Light => !reader.program.daylight.is_empty(),
            Self::Suspicion => reader.caches.optics.may_notice_slowly(),
            Self::Search => reader.program.has_searches,
            _ => true,
        }
    }
}

/// All are on at first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    hidden: [bool; Overlay::ALL.len()],
}

impl Overlays {
    pub fn shows(self, overlay: Overlay) -> bool {
        !self.hidden[overlay as usize]
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.hidden[overlay as usize] ^= true;
    }
}
