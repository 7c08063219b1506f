//! The grid, and the geometry of walking and seeing across it.

mod cell;
mod grid;
pub mod line;
mod rows;

pub use cell::{Area, Cell};
pub use grid::{Content, Grid, Terrain};
pub use rows::read_rows;
