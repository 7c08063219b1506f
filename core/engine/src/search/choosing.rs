//! Where to look next: the most belief for the least walking.

use super::flood::Flood;
use super::recalling::{belief, claim, heard, weight};
use crate::eval::{Eval, Reader};
use crate::world::Belief;
use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::{EntityId, Point, limits};
use glassmind_lang::map::{Area, Cell};

/// A look at a cell takes in about this many more on each side.
const AROUND: i32 = 2;
/// What any errand costs, and what turning right round adds, in cells walked.
const OVERHEAD: f64 = 2.0;
const ABOUT_TURN: f64 = 2.0;
/// A cell is worth less within this distance of an ally's claim, down to this share at the claim itself.
const APART: f64 = 12.0;
const LEAST_SHARE: f64 = 0.02;

/// The best place to look next. None if the quarry was never sensed, or nowhere is left.
pub fn likely_spot(reader: Reader, seeker: EntityId, quarry: EntityId) -> Eval<Option<Point>> {
    belief(reader, seeker, quarry)?.map_or(Ok(None), |belief| best_spot(reader, &belief))
}

/// None if no fresh cell is left that the seeker could walk to.
pub fn best_spot(reader: Reader, belief: &Belief) -> Eval<Option<Point>> {
    let (grid, seeker) = (&reader.state.grid, reader.entity(belief.seeker));
    let (start, bounds) = (Cell::of(seeker.position), belief.bounds(grid));
    if belief.patches.is_empty() {
        return Ok(Some(belief.origin));
    } else if !belief.patches.iter().any(|patch| patch.is_fresh()) {
        return Ok(None);
    } else if !bounds.contains(start) {
        return Ok(Some(belief.origin));
    }
    let allies = heard(reader, belief.seeker, belief.quarry)?;
    let claims: Vec<_> = allies.into_iter().filter_map(|ally| claim(reader, ally)).collect();
    let ahead = direction(seeker.heading);
    let score = |cell: Cell, steps: u32| {
        let patches = Area::around(cell, AROUND).cells().map(|near| belief.patch(near));
        let found: f64 = patches.filter(|patch| patch.is_fresh()).map(weight).sum();
        let way = cell.centre() - seeker.position;
        let turn = (1.0 - way.dot(ahead) / way.length().max(0.1)) / 2.0;
        let walk = f64::from(steps).max(way.length()) + ABOUT_TURN * turn + OVERHEAD;
        let share = |claim: &Point| {
            let gap = (claim.distance(cell.centre()) / APART).min(1.0);
            (gap * gap).max(LEAST_SHARE)
        };
        found * claims.iter().map(share).product::<f64>() / walk
    };
    let most = f64::from((2 * AROUND + 1).pow(2));
    let closed = reader.closed_cells(seeker.id, bounds)?;
    let (mut flood, mut best) = (Flood::new(grid, bounds, &closed, start), (0.0, None));
    for (cell, steps) in &mut flood {
        if most / (f64::from(steps) + OVERHEAD) <= best.0 {
            break;
        } else if belief.patch(cell).is_fresh() {
            let score = score(cell, steps);
            best = if score > best.0 { (score, Some(cell.centre())) } else { best };
        }
    }
    reader.spend(limits::STEPS_PER_ROUTE as usize + flood.effort() / 16)?;
    Ok(best.1)
}
