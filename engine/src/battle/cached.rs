//! Results that are kept until something that they looked at changes.

/// How much of the battle a calculation looked at, and so how long its result holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// As a byte it is written narrow and read wide, which stalls the processor.
#[repr(u32)]
pub enum Reach {
    /// Only one unit's effects and equipment.
    Own,
    /// Pools, turns or other units.
    Wide,
    /// The clock, the current hit, dice or verbs: it never holds.
    #[default]
    Fleeting,
}

/// A result, with the stamp under which it holds.
#[derive(Clone, Copy, Debug)]
pub struct Cached<T> {
    pub value: T,
    /// The reach and the stamp in one word, so that one comparison tests both.
    seal: u64,
}

#[inline(always)]
fn seal(reach: Reach, stamp: u32) -> u64 {
    (reach as u64) << 32 | u64::from(stamp)
}

impl<T: Default> Default for Cached<T> {
    fn default() -> Self {
        Self { value: T::default(), seal: seal(Reach::Fleeting, 0) }
    }
}

impl<T: Copy> Cached<T> {
    #[inline(always)]
    pub fn new(value: T, reach: Reach, own_stamp: u32, wide_stamp: u32) -> Self {
        Self { value, seal: seal(reach, if reach == Reach::Own { own_stamp } else { wide_stamp }) }
    }

    /// The result, if it holds and depends on its own unit alone.
    #[inline(always)]
    pub fn own(&self, own_stamp: u32) -> Option<T> {
        (self.seal == seal(Reach::Own, own_stamp)).then_some(self.value)
    }

    #[inline(always)]
    pub fn get(&self, own_stamp: u32, wide_stamp: u32) -> Option<T> {
        (self.seal == seal(Reach::Own, own_stamp) || self.seal == seal(Reach::Wide, wide_stamp)).then_some(self.value)
    }

    /// Of a result that holds.
    #[inline(always)]
    pub fn reach(&self) -> Reach {
        if self.seal < seal(Reach::Wide, 0) { Reach::Own } else { Reach::Wide }
    }
}
