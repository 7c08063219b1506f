//! Stable sorting that is compiled once. The standard library's is compiled again for each type and
//! comparison, and those copies were a fourteenth of the WebAssembly.

use std::cmp::Ordering;

use smallvec::SmallVec;

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() < 2 {
            return;
        }
        let swaps = swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.iter().enumerate().for_each(|(place, &other)| self.swap(place, other));
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps_that_sort(
    len: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> SmallVec<[usize; 16]> {
    let mut sources: SmallVec<_> = (0..len).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    // Where each item is, and which item is at each place, after the swaps so far.
    let mut places: SmallVec<[usize; 16]> = (0..len).collect();
    let mut items = places.clone();
    for (place, source) in sources.iter_mut().enumerate() {
        *source = places[*source];
        let displaced = items[place];
        (items[*source], places[displaced]) = (displaced, *source);
    }
    sources
}
