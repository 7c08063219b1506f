//! Looking for someone by what has not been ruled out.
//!
//! A [`Belief`](crate::world::Belief) spreads from where its quarry was last sensed, and is cleared wherever the seeker
//! would have seen the quarry. Nothing here reads where a quarry truly is.

mod allies;
mod choosing;
mod flood;
mod keeping;
mod recalling;
mod showing;
mod spreading;

pub(crate) use allies::claim_spot;
pub use choosing::likely_spot;
pub(crate) use keeping::update;
pub use showing::{heat, sought, under_way};
