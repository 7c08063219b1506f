//! Typed indices, and the tables that they index.

use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};

use serde::{Deserialize, Serialize};

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares index types.
#[macro_export]
macro_rules! id {
    ($($(#[$attribute:meta])* $name:ident),* $(,)?) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(#[doc(hidden)] pub u32);

        impl $crate::base::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub use id;

id! {
    /// Names a creature or thing. An id is never reused, and survives edits of the scenario.
    #[derive(Serialize, Deserialize)]
    EntityId,
}

impl EntityId {
    /// Is never given out.
    #[doc(hidden)]
    pub const NOBODY: Self = Self(u32::MAX);
}

impl From<EntityId> for u32 {
    fn from(id: EntityId) -> Self {
        id.0
    }
}

/// Any number is safe to use: one that was never given out finds nobody.
impl From<u32> for EntityId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

/// A list that only its own kind of id can index.
#[derive(Clone, Debug)]
pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Table<I, T> {
    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn entries(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.0)
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: I) -> &T {
        self.at(id)
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.at_mut(id)
    }
}

/// Indexing goes through these, or each of the page's hundreds of callers would store its own line
/// and column for the panic.
impl<I: Id, T> Table<I, T> {
    #[inline]
    fn at(&self, id: I) -> &T {
        &self.0[id.index()]
    }

    #[inline]
    fn at_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
