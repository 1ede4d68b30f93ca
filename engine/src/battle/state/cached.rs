//! Results that are kept until something that they looked at changes. Each is kept with what it cost, and costs that
//! again whenever it is used, so no limit can tell it from one that is worked out afresh.

use super::super::Runner;
use crate::limits;

/// How much of the battle a calculation looked at, and so how long its result holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// As a byte it is written narrow and read wide, which stalls the processor.
#[repr(u32)]
pub enum Reach {
    /// Only one unit's effects and equipment.
    Own,
    /// Anyone's effects and equipment, and the line-up.
    Shared,
    /// Pools and turns too.
    Wide,
    /// The clock in whole seconds, as a gauge's gain reads it.
    Timed,
    /// The clock, the current hit, dice or verbs: it never holds.
    #[default]
    Fleeting,
}

/// Stamps rise by this, which leaves a seal room for its reach.
pub const STAMP_STEP: u32 = 8;

/// When each [`Reach`] last changed.
#[derive(Clone, Copy)]
pub struct Stamps {
    pub own: u32,
    pub shared: u32,
    pub wide: u32,
}

/// What a calculation took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub steps: u32,
    /// Of programs inside one another.
    pub depth: u8,
}

/// What a calculation looked at, and what it took.
#[derive(Clone, Copy)]
pub struct Extent {
    pub reach: Reach,
    pub cost: Cost,
}

impl Extent {
    pub const NONE: Self = Self { reach: Reach::Own, cost: Cost { steps: 0, depth: 0 } };
}

/// The most steps, and the most depth, that a kept result has room to note.
const MOST_STEPS: u64 = (1 << 28) - 1;
const MOST_DEPTH: usize = 15;

/// A result, with the stamp under which it holds.
#[derive(Clone, Copy, Debug)]
pub struct Cached<T> {
    pub value: T,
    /// The stamp plus the reach, so that one comparison tests both.
    seal: u32,
    /// The steps, and in the lowest four bits the depth.
    cost: u32,
}

impl<T: Default> Default for Cached<T> {
    fn default() -> Self {
        Self { value: T::default(), seal: Reach::Fleeting as u32, cost: 0 }
    }
}

impl<T: Copy> Cached<T> {
    #[inline(always)]
    pub fn new(value: T, Extent { reach, cost }: Extent, stamps: Stamps) -> Self {
        let stamp = match reach {
            Reach::Own => stamps.own,
            Reach::Shared => stamps.shared,
            _ => stamps.wide,
        };
        Self { value, seal: stamp + reach as u32, cost: cost.steps << 4 | u32::from(cost.depth) }
    }

    /// Whether the result holds, and depends on its own unit alone.
    #[inline]
    pub fn holds_alone(&self, own_stamp: u32) -> bool {
        self.seal == own_stamp
    }

    #[inline]
    pub fn holds(&self, stamps: Stamps) -> bool {
        self.seal == stamps.own
            || self.seal == stamps.wide + Reach::Wide as u32
            || self.seal == stamps.shared + Reach::Shared as u32
    }

    #[inline]
    pub fn cost(&self) -> Cost {
        Cost { steps: self.cost >> 4, depth: self.cost as u8 & 15 }
    }

    /// Of a result that holds.
    #[inline]
    pub fn extent(&self) -> Extent {
        Extent {
            reach: [Reach::Own, Reach::Shared, Reach::Wide, Reach::Timed][self.seal as usize & 3],
            cost: self.cost(),
        }
    }
}

impl Runner<'_> {
    /// Whether caches, traces and every other shortcut may be used.
    #[inline]
    pub fn takes_shortcuts(&self) -> bool {
        !self.scratch.session.interpret_only
    }

    #[inline]
    pub fn looked_at(&mut self, reach: Reach) {
        self.scratch.reach = self.scratch.reach.max(reach);
    }

    /// Runs `job`, and tells how much of the battle it looked at and what it took.
    #[inline(always)]
    pub fn measure<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> (T, Extent) {
        let scratch = &mut self.scratch;
        let outer =
            (std::mem::replace(&mut scratch.reach, Reach::Own), std::mem::replace(&mut scratch.deepest, scratch.depth));
        let before = scratch.steps;
        let result = job(self);
        let scratch = &mut self.scratch;
        let (reach, steps, depth) = (scratch.reach, scratch.steps - before, scratch.deepest - scratch.depth);
        (scratch.reach, scratch.deepest) = (reach.max(outer.0), scratch.deepest.max(outer.1));
        let extent = match steps <= MOST_STEPS && depth <= MOST_DEPTH {
            true => Extent { reach, cost: Cost { steps: steps as u32, depth: depth as u8 } },
            false => Extent { reach: Reach::Fleeting, ..Extent::NONE },
        };
        (result, extent)
    }

    /// Pays for a result as if it had been worked out here. If that would have met a limit, or shortcuts are off,
    /// nothing is paid and the result must not be used.
    #[inline(always)]
    pub fn pay_for(&mut self, Extent { reach, cost }: Extent) -> bool {
        let (scratch, depth) = (&mut self.scratch, usize::from(cost.depth));
        let (steps, deepest) = (scratch.steps + u64::from(cost.steps), scratch.depth + depth);
        let fits = steps <= scratch.step_limit
            && deepest <= limits::HANDLER_DEPTH
            && scratch.chain.len() + depth <= limits::CHAIN_LENGTH
            && !scratch.session.interpret_only;
        if fits {
            (scratch.steps, scratch.deepest, scratch.reach) =
                (steps, scratch.deepest.max(deepest), scratch.reach.max(reach));
        }
        fits
    }

    /// The result, paid for, if it holds and may be used.
    #[inline]
    pub fn reuse<T: Copy>(&mut self, cached: Cached<T>, stamps: Stamps) -> Option<T> {
        (cached.holds(stamps) && self.pay_for(cached.extent())).then_some(cached.value)
    }
}
