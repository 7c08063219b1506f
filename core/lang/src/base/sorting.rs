//! Stable sorting that is compiled once. The standard library's is compiled again for each type and
//! comparison, and those copies were a fourteenth of the WebAssembly.

use std::cmp::Ordering;

/// So many are quickest to insert one by one.
const FEW: usize = 10;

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
        if self.len() > 1 {
            sort(self.len(), &mut (self, compare));
        }
    }
}

/// Items of any type, by their places.
trait Items {
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, Compare: Fn(&T, &T) -> Ordering> Items for (&mut [T], Compare) {
    fn compare(&self, a: usize, b: usize) -> Ordering {
        (self.1)(&self.0[a], &self.0[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline(never)]
fn sort(len: usize, items: &mut dyn Items) {
    if len > FEW {
        return sort_many(len, items);
    }
    for mut place in 1..len {
        while place > 0 && items.compare(place - 1, place).is_gt() {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

fn sort_many(len: usize, items: &mut dyn Items) {
    let mut sources: Vec<_> = (0..len).collect();
    sources.sort_unstable_by(|&a, &b| items.compare(a, b).then(a.cmp(&b)));
    // Where each item is, and which item is at each place, after the swaps so far.
    let mut places: Vec<_> = (0..len).collect();
    let mut occupants = places.clone();
    for (place, item) in sources.into_iter().enumerate() {
        let (source, displaced) = (places[item], occupants[place]);
        (occupants[source], places[displaced]) = (displaced, source);
        items.swap(place, source);
    }
}
