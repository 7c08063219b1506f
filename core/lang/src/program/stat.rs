//! The numbers that every entity has.

use std::ops::{Index, IndexMut, RangeInclusive};

use crate::base::words::number;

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
    Radius "radius" = 0.3, "How much room a living creature takes, up to 0.5. At 0 it passes through others.";
    Reach "reach" = 1.5, "How far its blows reach; never less than 1.5.";
    Hearing "hearing" = 8.0, "How far it hears speech. At 0 it hears no noise either.";
    Footsteps "footsteps" = 0.0, "The range of the noise that it makes twice a second as it walks.";
    VisionWidth "vision_width" = 120.0, "The cone's full width in degrees.";
    VisionHeight "vision_height" = 60.0, "The cone's full height in degrees.";
    VisionRange "vision_range" = 20.0, "How far it sees.";
    Visibility "visibility" = 1.0, "The share of a viewer's range within which it is seen, 0 to 1.";
    Glow "glow" = 0.0, "How far it lights: 1 at itself, falling evenly to 0 at this many cells.";
    NightVision "night_vision" = 0.2, "The share of its range at which it sees in the dark, 0 to 1.";
    NoticeTime "notice_time" = 0.0, "Seconds to notice a creature at the edge of its sight; a quarter of that close by. At 0 it sees at once.";
    CalmTime "calm_time" = 5.0, "Seconds for its awareness of someone out of view to fall from 1 to 0.";
    Elevation "elevation" = 0.0, "Its height above the ground, in cells.";
    Hands "hands" = 2.0, "It has a free hand while it carries fewer items than this.";
    Capacity "capacity" = 10.0, "How many items make its inventory 100% full. It can carry more.";
    Tracks "tracks" = 64.0, "How many past sightings of strangers it keeps.";
    Memory "memory" = 200.0, "How many facts it keeps about each subject.";
}

impl Stat {
    /// The values that it may be given.
    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Elevation => f64::MIN..=f64::MAX,
            Self::Radius => 0.0..=0.5,
            _ => 0.0..=f64::MAX,
        }
    }

    /// What is wrong with a value outside its range.
    pub fn complaint(self, value: f64) -> String {
        match value < 0.0 {
            true => format!("`{}` cannot be negative", self.name()),
            false => {
                format!("`{}` cannot be more than {}", self.name(), number(*self.range().end()))
            }
        }
    }

    /// Whether more of it is better. None if it is neither.
    pub fn is_good(self) -> Option<bool> {
        (!matches!(self, Self::Elevation | Self::Radius | Self::Glow))
            .then_some(!matches!(self, Self::Visibility | Self::Footsteps | Self::NoticeTime))
    }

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
    #[inline]
    fn index(&self, stat: Stat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}
