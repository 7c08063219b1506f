//! A value with a note that saves working something out about it again.

use std::ops::{Deref, DerefMut};

/// Borrowing the value to change it wipes the note, so that a note is never stale.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Noted<T, N: Copy> {
    value: T,
    note: Option<N>,
}

impl<T, N: Copy> Noted<T, N> {
    pub fn note(&self) -> Option<&N> {
        self.note.as_ref()
    }

    /// For a change that the note does not depend on.
    pub fn keeping_note(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn set_note(&mut self, note: N) {
        self.note = Some(note);
    }
}

impl<T, N: Copy> From<T> for Noted<T, N> {
    fn from(value: T) -> Self {
        Self { value, note: None }
    }
}

impl<T: Default, N: Copy> Default for Noted<T, N> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T, N: Copy> Deref for Noted<T, N> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T, N: Copy> DerefMut for Noted<T, N> {
    fn deref_mut(&mut self) -> &mut T {
        self.note = None;
        &mut self.value
    }
}

impl<'a, T, N: Copy> IntoIterator for &'a Noted<Vec<T>, N> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;
    fn into_iter(self) -> Self::IntoIter {
        self.value.iter()
    }
}

impl<T, N: Copy> FromIterator<T> for Noted<Vec<T>, N> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Vec::from_iter(items).into()
    }
}
