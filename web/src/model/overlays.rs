//! What is drawn over the map.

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
}

impl Overlay {
    pub const ALL: [(Self, &str); 11] = [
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
    ];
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
