//! The numbers that every entity has.

use std::ops::{Index, IndexMut};

macro_rules! stats {
    ($($stat:ident $name:literal = $default:literal, $doc:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Stat { $($stat),* }

        impl Stat {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$stat),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn default(self) -> f64 {
                [$($default),*][self as usize]
            }

            pub fn doc(self) -> &'static str {
                [$($doc),*][self as usize]
            }
        }
    };
}

stats! {
    Hp "hp" = 10.0, "Health. At 0 it dies.";
    Damage "damage" = 1.0, "What one blow takes.";
    Ap "ap" = 3.0, "Action points for each second.";
    Speed "speed" = 2.0, "Cells a second.";
    Turn "turn" = 360.0, "Degrees a second.";
    Reach "reach" = 1.5, "How far its blows reach; never less than 1.5.";
    Hearing "hearing" = 8.0, "How far it hears speech. At 0 it hears no noise either.";
    VisionWidth "vision_width" = 120.0, "The cone's full width in degrees.";
    VisionHeight "vision_height" = 60.0, "The cone's full height in degrees.";
    VisionRange "vision_range" = 20.0, "How far it sees.";
    Visibility "visibility" = 1.0, "The share of a viewer's range within which it is seen, 0 to 1.";
    Elevation "elevation" = 0.0, "Its height above the ground, in cells.";
    Hands "hands" = 2.0, "It has a free hand while it carries fewer items than this.";
    Capacity "capacity" = 10.0, "How many items make its inventory 100% full. It can carry more.";
    Tracks "tracks" = 64.0, "How many past sightings of strangers it keeps.";
    Memory "memory" = 200.0, "How many facts it keeps about each subject.";
}

impl Stat {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stat| stat.name() == name)
    }
}

#[derive(Clone, Debug)]
pub struct Stats([f64; Stat::ALL.len()]);

impl Default for Stats {
    fn default() -> Self {
        Self(Stat::ALL.map(Stat::default))
    }
}

impl Index<Stat> for Stats {
    type Output = f64;
    fn index(&self, stat: Stat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}
