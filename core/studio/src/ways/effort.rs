//! How much a search may do.

use glassmind::World;
use glassmind_lang::base::Ticks;

/// The usual effort for a world of up to `USUAL_CAST` creatures. A larger one's ticks cost more.
const USUAL_EFFORT: Ticks = 3_000_000;
const USUAL_CAST: usize = 12;
const LEAST_EFFORT: Ticks = 50_000;

/// How many ticks a search may simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// After this many, it stops once two thirds of its ticks have gone by without a discovery.
    pub(super) least: Ticks,
    pub most: Ticks,
}

impl Effort {
    pub fn exactly(ticks: Ticks) -> Self {
        Self { least: ticks, most: ticks }
    }

    pub fn usual(world: &World) -> Self {
        let cast = world.entities().filter(|body| body.is_creature()).count().max(USUAL_CAST);
        Self::exactly((USUAL_EFFORT * USUAL_CAST as u64 / cast as u64).max(LEAST_EFFORT))
    }

    /// The same, but it may give up sooner where there is little ground and little time.
    pub fn fitting(world: &World, within: Ticks) -> Self {
        let (grid, most) = (&world.state().grid, Self::usual(world).most);
        let cells = grid.area().cells().filter(|&cell| grid.is_walkable(cell)).count() as u64;
        Self { least: within.saturating_mul(10 * cells).clamp(LEAST_EFFORT, most), most }
    }
}
