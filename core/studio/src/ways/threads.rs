//! Work that is shared among the cores, where there are threads.

/// The results are in the order of their numbers, however many threads there are.
#[cfg(not(target_family = "wasm"))]
pub fn each<T: Send>(count: u64, work: impl Fn(u64) -> T + Send + Sync) -> Vec<T> {
    use rayon::prelude::*;
    (0..count as usize).into_par_iter().map(|number| work(number as u64)).collect()
}

#[cfg(target_family = "wasm")]
pub fn each<T>(count: u64, work: impl Fn(u64) -> T) -> Vec<T> {
    (0..count).map(work).collect()
}
