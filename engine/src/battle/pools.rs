//! Writing a pool: through will-change or directly, and always followed by did-change.

use super::{Details, HookEvent, Life, Origin, Runner, Why, hook_event::Change, rarely};
use crate::{
    ids::*,
    log::{Happening, LogLevel, Operation, Reading},
    number::{self, LARGEST},
    rules::PoolMax,
};

/// How a write is reported.
#[derive(Clone, Copy, PartialEq)]
pub enum Write {
    Damage {
        element: Option<ElementId>,
        resistance: f64,
        critical: bool,
    },
    Healing,
    /// `gain` or `lose`: the explanation is of the amount.
    Amount,
    /// `set` or an assignment: the explanation starts with the new value.
    Level,
    /// The scheduler's own book-keeping.
    Unlogged,
}

impl Runner<'_> {
    /// Stored units in one of a script's.
    #[inline]
    pub fn scale(&self, pool: PoolId) -> i64 {
        if pool == PoolId::CTR { self.rules.scheduler.counter_scale() } else { 1 }
    }

    #[inline(always)]
    pub fn stored(&self, unit: UnitId, pool: PoolId) -> i64 {
        self.state.stored(unit, pool)
    }

    #[inline]
    fn unscaled(&self, pool: PoolId, stored: i64) -> f64 {
        if pool == PoolId::CTR { stored as f64 / self.scale(pool) as f64 } else { stored as f64 }
    }

    #[inline]
    pub fn pool(&self, unit: UnitId, pool: PoolId) -> f64 {
        self.unscaled(pool, self.stored(unit, pool))
    }

    /// In stored units.
    pub fn pool_max(&mut self, unit: UnitId, pool: PoolId) -> Option<i64> {
        match self.rules.pool(pool).max {
            PoolMax::Stat(stat) => Some((self.stat(unit, stat) as i64).max(0)),
            PoolMax::Fixed(max) => Some(max),
            PoolMax::None => self.rules.scheduler.full_counter().filter(|_| pool == PoolId::CTR),
        }
    }

    /// The stored value that will-change handlers make of `wanted`, or `None` if one cancels.
    #[inline(always)]
    pub(super) fn will_change(&mut self, event: HookEvent, why: &mut Why) -> Option<i64> {
        let pool = event.get::<Change>().pool;
        let frame = self.announce(pool.will_change(), event);
        if let Some(origin) = self[frame].cancelled_by {
            if let Origin::Effect(effect) = origin {
                why.step(Operation::Cancel, 0.0, 0.0, || self.effect_key(effect));
            }
            return None;
        }
        Some(number::floor(self.modified(frame, why) * self.scale(pool) as f64))
    }

    #[inline]
    pub(super) fn change(&self, unit: UnitId, pool: PoolId, wanted: f64, source: Option<UnitId>) -> HookEvent {
        let (skill, hit) =
            if let Origin::Skill(skill) = self.scratch.origin { (Some(skill), self.scratch.hit) } else { (None, None) };
        let change = Change { pool, from: self.pool(unit, pool), to: wanted, is_gain: false };
        HookEvent { source, skill, hit, ..HookEvent::about(unit, Details::Change(change)) }
    }

    /// Moves a pool by a whole `delta` of damage or healing, through will-change. Returns the real change.
    #[inline(always)]
    pub(super) fn shift(
        &mut self,
        unit: UnitId,
        pool: PoolId,
        delta: i64,
        source: Option<UnitId>,
        how: Write,
        mut why: Why,
    ) -> f64 {
        let mut delta = delta * self.scale(pool);
        if self.hears(unit, pool.will_change()) && delta != 0 {
            delta = self.allowed_shift(unit, pool, delta, source, &mut why);
        }
        self.store(unit, pool, self.stored(unit, pool) + delta, source, how, why)
    }

    #[inline(never)]
    fn allowed_shift(&mut self, unit: UnitId, pool: PoolId, delta: i64, source: Option<UnitId>, why: &mut Why) -> i64 {
        let old = self.stored(unit, pool);
        let event = self.change(unit, pool, self.unscaled(pool, old + delta), source);
        let mut shaping = self.why();
        let allowed = self.will_change(event, &mut shaping).unwrap_or(old) - old;
        // Handlers can shrink damage or healing to nothing, but not turn one into the other.
        let allowed = if delta < 0 { allowed.min(0) } else { allowed.max(0) };
        let amount = self.unscaled(pool, allowed.abs());
        why.change(Operation::Set, amount, amount, || {
            let mut names: Vec<_> = shaping.into_steps().into_iter().map(|step| step.by).collect();
            names.dedup();
            names.join(", ")
        });

        allowed
    }

    /// `unit.hp = value`: through will-change.
    pub fn assign(&mut self, unit: UnitId, pool: PoolId, value: f64, source: Option<UnitId>, mut why: Why) {
        if value == self.pool(unit, pool) || !self.writable(unit, pool) {
            return;
        }
        if let Some(stored) = self.will_change(self.change(unit, pool, value, source), &mut why) {
            self.set_stored(unit, pool, stored, source, why);
        }
    }

    /// `set`: directly.
    pub fn set_pool(&mut self, unit: UnitId, pool: PoolId, value: f64, source: Option<UnitId>, why: Why) {
        self.set_stored(unit, pool, number::floor(value * self.scale(pool) as f64), source, why);
    }

    fn set_stored(&mut self, unit: UnitId, pool: PoolId, stored: i64, source: Option<UnitId>, mut why: Why) {
        let level = self.unscaled(pool, stored);
        why.change(Operation::Round, level, level, || "down".to_owned());
        self.store(unit, pool, stored, source, Write::Level, why);
        self.fall_if_spent(unit, pool, source);
    }

    /// `gain`, or with a negative `sign` `lose`: directly. Returns the amount that really moved.
    pub fn adjust(
        &mut self,
        unit: UnitId,
        pool: PoolId,
        amount: f64,
        sign: i64,
        source: Option<UnitId>,
        mut why: Why,
    ) -> f64 {
        let whole = self.rounded(amount.abs(), &mut why);
        let delta = if amount < 0.0 { -sign * whole } else { sign * whole };
        let wanted = self.stored(unit, pool).saturating_add(delta.saturating_mul(self.scale(pool)));
        let moved = self.store(unit, pool, wanted, source, Write::Amount, why);
        if delta < 0 {
            self.fall_if_spent(unit, pool, source);
        }
        moved * sign as f64
    }

    /// The one rounding of an amount.
    #[inline(always)]
    pub(super) fn rounded(&self, amount: f64, why: &mut Why) -> i64 {
        why.change(Operation::Multiply, -1.0, amount, || "the other way".to_owned());
        let whole = self.rules.rounding.apply(amount).min(LARGEST);
        why.change(Operation::Round, whole as f64, whole as f64, || {
            format!("{:?}", self.rules.rounding).to_lowercase()
        });
        whole
    }

    /// Nothing heals or hurts the fallen.
    #[inline(always)]
    fn writable(&self, unit: UnitId, pool: PoolId) -> bool {
        let unit = &self.state.units[unit];
        unit.lives() || (pool != PoolId::HP && unit.life != Life::Gone)
    }

    /// Writes what the pool's bounds leave of `wanted`. Returns the real change.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        unit: UnitId,
        pool: PoolId,
        wanted: i64,
        source: Option<UnitId>,
        how: Write,
        why: Why,
    ) -> f64 {
        if !self.writable(unit, pool) {
            return 0.0;
        }
        let old = self.stored(unit, pool);
        let new = if wanted > old {
            wanted.min(self.pool_max(unit, pool).unwrap_or(LARGEST).max(old))
        } else {
            wanted.max(if pool == PoolId::CTR { -LARGEST } else { 0 })
        };
        if new == old && matches!(how, Write::Amount | Write::Level | Write::Unlogged) {
            return 0.0;
        }
        self.state.write_pool(unit, pool, new);

        if !matches!(how, Write::Unlogged) {
            if pool == PoolId::HP && (source.is_some() || self.scratch.origin != Origin::Rules) {
                self.tally_health(source, unit, new - old);
            }
            if rarely(self.scratch.session.level != LogLevel::Off) {
                self.report_write(unit, pool, [old, wanted], source, how, why);
            }
        }
        if self.hears(unit, pool.did_change()) && new != old {
            self.did_change(unit, pool, old, source);
        }
        self.unscaled(pool, new - old)
    }

    #[inline(never)]
    fn did_change(&mut self, unit: UnitId, pool: PoolId, old: i64, source: Option<UnitId>) {
        let mut event = self.change(unit, pool, self.pool(unit, pool), source);
        event.edit::<Change>().from = self.unscaled(pool, old);
        self.announce(pool.did_change(), event);
    }

    #[cold]
    fn report_write(
        &mut self,
        unit: UnitId,
        pool: PoolId,
        [old, wanted]: [i64; 2],
        source: Option<UnitId>,
        how: Write,
        mut why: Why,
    ) {
        let new = self.stored(unit, pool);
        let [from, to, delta] = [old, new, new - old].map(|stored| self.unscaled(pool, stored));
        let (operation, bound, by) = match how {
            Write::Level if new > wanted => (Operation::AtLeast, to, "an empty pool"),
            Write::Level => (Operation::AtMost, to, "a full pool"),
            _ => (Operation::AtMost, delta.abs(), if wanted < old { "what was left" } else { "the room left" }),
        };
        why.change(operation, bound, bound, || by.to_owned());
        if how == Write::Level {
            why.step(Operation::Add, -from, delta, || "what it had".to_owned());
            why.change(Operation::Multiply, -1.0, delta.abs(), || "as a loss".to_owned());
        }
        self.report_with(why, |runner| {
            let (source, target, pool, amount) =
                (runner.optional_key(source), runner.key(unit), runner.pool_key(pool), delta.abs());
            match how {
                Write::Damage { element, resistance, critical } => {
                    let element = element.map(|element| runner.rules.text(runner.rules.elements[element].id));
                    Happening::Damage { source, target, pool, amount, from, to, element, resistance, critical }
                }
                Write::Healing => Happening::Healed { source, target, pool, amount, from, to },
                _ => Happening::PoolChanged { source, unit: target, pool, amount: delta, from, to },
            }
        });
    }

    /// Adds how the maximum arises to the last step. Only an explanation asks, so the chain is not charged.
    fn note_maximum(&mut self, unit: UnitId, pool: PoolId, why: &mut Why) {
        if let (Some(step), PoolMax::Stat(stat)) = (why.last(), self.rules.pool(pool).max) {
            let (steps, mut derivation) = (std::mem::take(&mut self.scratch.steps), Why::recording());
            let value = self.derive(unit, stat, &mut derivation);
            self.scratch.steps = steps;
            let name = format!("{}.{}", self.key(unit), self.rules.text(self.rules.stats[stat].id));
            step.reads.push(Reading { name, value, steps: derivation.into_steps() });
        }
    }

    /// Brings each pool down to its maximum. This is not damage, but no HP is still no HP.
    pub(super) fn clamp_pools(&mut self, unit: UnitId) {
        for pool in (0..self.rules.pools.len()).map(PoolId::from) {
            if let Some(max) = self.pool_max(unit, pool).filter(|&max| max < self.stored(unit, pool)) {
                let mut why = self.why();
                why.step(Operation::Start, max as f64, max as f64, || "the pool's maximum".to_owned());
                self.note_maximum(unit, pool, &mut why);
                self.because(Origin::Rules, |runner| runner.set_stored(unit, pool, max, None, why));
            }
        }
    }
}
