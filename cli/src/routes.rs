//! `glassmind routes`

use std::io::Write;
use std::path::Path;

use glassmind::routes::Router;
use glassmind_import::moving_ai::read_trips;
use glassmind_lang::base::limits;
use glassmind_lang::map::Area;

use crate::{Stop, files, import};

/// How far a published length may be from the exact one.
const TOLERANCE: f64 = 0.01;

pub fn routes(map: &Path, scen: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let grid = import::guessed_grid(map)?;
    let name = scen.display().to_string();
    let trips = read_trips(&name, &files::read(scen, limits::MAP_BYTES)?, &grid)?;
    let size = (grid.width(), grid.height());
    if let Some((width, height)) =
        trips.iter().filter_map(|trip| trip.map_size).find(|&own| own != size)
    {
        eprintln!(
            "{name}: warning: it is for a map of {width} by {height}, not {} by {}",
            size.0, size.1
        );
    }
    let (mut router, mut differing) = (Router::default(), 0);
    for trip in &trips {
        let route = router.route(&grid, &[], trip.from, Area::between(trip.to, trip.to));
        let length = route.filter(|_| grid.is_walkable(trip.from)).map(|route| route.cost);
        differing += usize::from(length.is_none_or(|own| (own - trip.length).abs() > TOLERANCE));
        match length {
            Some(length) => writeln!(out, "{length:.4}")?,
            None => writeln!(out, "none")?,
        }
    }
    if differing > 0 {
        eprintln!(
            "{name}: warning: {differing} of {} lengths differ from those it gives",
            trips.len()
        );
    }
    Ok(())
}
