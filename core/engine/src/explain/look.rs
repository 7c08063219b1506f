//! All that went into one viewer's look round, so that it can be gone through after bodies move.

use super::breakdown::Breakdown;
use crate::eval::Reader;
use crate::senses::{Eye, Figure, Lighting, Sightlines, Verdict};
use glassmind_lang::base::EntityId;
use glassmind_lang::program::Stat;

/// The stats that sight reads of the viewer, and of what it looks at.
const OF_VIEWER: [Stat; 6] = [
    Stat::VisionRange,
    Stat::VisionWidth,
    Stat::VisionHeight,
    Stat::Elevation,
    Stat::NightVision,
    Stat::NoticeTime,
];
const OF_TARGET: [Stat; 2] = [Stat::Visibility, Stat::Elevation];

#[derive(Clone, Debug)]
pub struct Look {
    pub viewer: EntityId,
    pub eye: Eye,
    lines: Sightlines,
    /// The others on the map, by id.
    figures: Vec<Figure>,
    /// The viewer's stats, and those of the others that are not at their defaults.
    stats: Vec<Breakdown>,
}

impl Look {
    pub fn new(reader: Reader, viewer: EntityId, lines: Sightlines) -> Self {
        let mut stats = Vec::from(OF_VIEWER.map(|stat| Breakdown::of(reader, viewer, stat)));
        let mut figures = Vec::new();
        let lighting =
            Lighting::within(reader.aside(), reader.state.grid.area()).unwrap_or_default();
        for other in
            reader.state.entities.all().iter().filter(|it| it.is_on_map() && it.id != viewer)
        {
            let unusual =
                OF_TARGET.into_iter().filter(|&it| reader.stat(other, it) != it.default());
            stats.extend(unusual.map(|stat| Breakdown::of(reader, other.id, stat)));
            let light = lighting.at(other.position, &lines);
            figures.push(Figure { light, ..Figure::of(reader, other) });
        }
        Self { viewer, eye: Eye::of(reader, reader.entity(viewer)), lines, figures, stats }
    }

    /// The look that it would take as things stand.
    pub fn now(reader: Reader, viewer: EntityId) -> Self {
        Self::new(reader, viewer, Sightlines::new(reader, |_, _| {}))
    }

    /// None for one that was not on the map.
    pub fn judge(&self, who: EntityId) -> Option<(&Figure, Verdict)> {
        let figure = &self.figures[self.figures.binary_search_by_key(&who, |it| it.id).ok()?];
        Some((figure, self.eye.judge(figure, &self.lines)))
    }

    pub fn stat(&self, owner: EntityId, stat: Stat) -> Option<&Breakdown> {
        self.stats.iter().find(|it| it.owner == owner && it.stat == stat)
    }
}
