//! A map and a set that are sorted lists. They iterate and serialise as `BTreeMap` and `BTreeSet` do,
//! whose code is compiled again for each type, and is several times as large.
//!
//! Inserting moves all that comes later. So where a scenario can add many thousands of keys one by
//! one and out of order, use a B-tree.

mod map;
mod set;

pub use map::SortedMap;
pub use set::SortedSet;
