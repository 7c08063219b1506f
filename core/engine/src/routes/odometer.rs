//! Measures many walks on one map. Those that share an end are read off one survey from that end.

use glassmind_lang::base::{EntityId, SortedMap, limits};
use glassmind_lang::map::{Cell, Grid};

use super::Router;
use super::frontier::octile;
use super::route::cells;
use super::steps::is_open;
use super::survey::{Survey, Terminus};

/// How many ends are remembered. The earliest stay, since the end that walks share is among them.
const MOST_ENDS: usize = 64;
/// A survey goes through this many cells before a far place is left to the router, which is quicker
/// for a few. It goes further each time, so that many far places soon share it.
const FIRST_PATIENCE: usize = 4096;
/// A place with no way to it would take the whole map, so it adds only this.
const PATIENCE_PER_DEAD_END: usize = 512;
/// A cell of a survey takes about as long as this many of a route's.
const SURVEY_WEIGHT: usize = 2;

#[derive(Debug, Default)]
pub struct Odometer {
    /// Which of `barriers` is each walker's.
    walkers: SortedMap<Option<EntityId>, usize>,
    /// And that of the one whose walks are being measured.
    closed: usize,
    /// Each different set of closed cells that a walker has had.
    barriers: Vec<Vec<Cell>>,
    /// The earliest first.
    ends: Vec<Origin>,
    /// In cells of a route's search, since it was last taken.
    pub effort: usize,
}

#[derive(Debug)]
struct Origin {
    at: Terminus,
    closed: usize,
    /// Made once a second walk has this end.
    survey: Option<Survey>,
    patience: usize,
}

impl Odometer {
    /// Turns to a walker that it has been set for before, and says whether it has.
    pub fn return_to(&mut self, walker: Option<EntityId>) -> bool {
        self.walkers.get(&walker).map(|&closed| self.closed = closed).is_some()
    }

    /// `closed` is sorted. Walkers that are barred from the same cells share their surveys.
    pub fn set_for(&mut self, walker: Option<EntityId>, closed: Vec<Cell>) {
        self.closed = self.barriers.iter().position(|it| *it == closed).unwrap_or_else(|| {
            self.barriers.push(closed);
            self.barriers.len() - 1
        });
        self.walkers.insert(walker, self.closed);
    }

    pub fn is_open(&self, grid: &Grid, cell: Cell) -> bool {
        is_open(grid, &self.barriers[self.closed], cell)
    }

    /// The length of the cheapest route between two places, in cells.
    pub fn measure(
        &mut self,
        router: &mut Router,
        grid: &Grid,
        ends: [Terminus; 2],
    ) -> Option<f64> {
        let (index, other, is_shared) = self.origin(ends);
        self.effort += other.size() + if is_shared { 0 } else { ends[0].size() };
        let (closed, origin) = (&self.barriers[self.closed], &mut self.ends[index]);
        let surveyed = |origin: &mut Origin, most, effort: &mut usize| {
            let survey = origin.survey.get_or_insert_with(|| Survey::new(grid, closed, origin.at));
            let before = survey.effort;
            let length = survey.length_to(grid, closed, other, most);
            *effort += SURVEY_WEIGHT * (survey.effort - before);
            length
        };
        let patience = origin.patience;
        if is_shared && let Ok(length) = surveyed(origin, patience, &mut self.effort) {
            return length.map(cells);
        }
        let length = match routed(router, grid, closed, ends, &mut self.effort) {
            Some(length) => length,
            None => surveyed(origin, usize::MAX, &mut self.effort).ok()?,
        };
        origin.patience = patience.saturating_add(if length.is_some() {
            patience
        } else {
            PATIENCE_PER_DEAD_END
        });
        length.map(cells)
    }

    /// The end to measure from, the other end, and whether an earlier walk had the first too.
    fn origin(&mut self, ends: [Terminus; 2]) -> (usize, Terminus, bool) {
        let closed = self.closed;
        let place = |end| self.ends.iter().position(|it| it.at == end && it.closed == closed);
        let known = (0..2).filter_map(|side| Some((place(ends[side])?, side)));
        let shared = known.min_by_key(|&(index, _)| (self.ends[index].survey.is_none(), index));
        let (from, to) =
            shared.map_or((ends[0], ends[1]), |(_, side)| (ends[side], ends[1 - side]));
        let has_to = place(to).is_some();
        let fresh = |at| Origin { at, closed, survey: None, patience: FIRST_PATIENCE };
        if let Some((index, _)) = shared {
            if !has_to && self.ends.len() < MOST_ENDS / 2 {
                self.ends.push(fresh(to));
            }
            return (index, to, true);
        }
        self.ends.truncate(MOST_ENDS - 2);
        self.ends.extend([fresh(from), fresh(to)]);
        (self.ends.len() - 2, to, false)
    }
}

/// The router's answer, where that is sure to be a survey's too. It cannot start from several cells,
/// and across water it may take another route of the same cost and a different length.
fn routed(
    router: &mut Router,
    grid: &Grid,
    closed: &[Cell],
    ends: [Terminus; 2],
    effort: &mut usize,
) -> Option<Option<u64>> {
    let (from, to) = (0..2).find_map(|side| match ends[side].areas() {
        [area] if area.min == area.max => Some((area.min, ends[1 - side])),
        _ => None,
    })?;
    if !is_open(grid, closed, from) {
        return Some(None);
    }
    *effort += limits::STEPS_PER_ROUTE as usize * limits::CELLS_PER_STEP;
    let routes = to.areas().iter().filter_map(|&area| router.route(grid, closed, from, area));
    let cheapest =
        routes.inspect(|route| *effort += route.effort).min_by(|a, b| a.cost.total_cmp(&b.cost));
    let Some(route) = cheapest else { return Some(None) };
    let starts = std::iter::once(&from).chain(&route.corners);
    let length = starts.zip(&route.corners).map(|(&start, &end)| octile(start, end)).sum();
    (cells(length) == route.cost).then_some(Some(length))
}
