//! Choosing where to walk to. The way there is for `routes` to find.

mod lookahead;
mod reaching;
mod steps;

pub use lookahead::{passage_end, way_out};
pub use reaching::{is_within, nearest_reachable, vantage};
