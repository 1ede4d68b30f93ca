//! A list that is kept inline while it is short, and is quick to clone.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

/// `SmallVec`'s own `clone` reserves and extends out of line, which would be much of the cost of copying a battle.
#[derive(Debug)]
pub struct ShortList<T, const N: usize>(pub SmallVec<[T; N]>);

impl<T: Clone, const N: usize> Clone for ShortList<T, N> {
    #[inline]
    fn clone(&self) -> Self {
        let mut copy = SmallVec::new();
        self.iter().for_each(|item| copy.push(item.clone()));
        Self(copy)
    }
}

impl<T, const N: usize> Default for ShortList<T, N> {
    #[inline]
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T, const N: usize> Deref for ShortList<T, N> {
    type Target = SmallVec<[T; N]>;
    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for ShortList<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
