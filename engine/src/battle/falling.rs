//! A unit's life: falling, reviving and leaving.

use super::{
    Deferred, Details, HookEvent, Instance, Life, Runner, Unit, Why, hook_event::Revival, pools::Write, removal::Slots,
};
use crate::{
    hook::Hook,
    ids::*,
    log::{EndReason, Happening, Operation},
    number::LARGEST,
};

impl Runner<'_> {
    /// A unit in reserve that is to be alive is [`Life::Waiting`].
    pub fn set_life(&mut self, unit: UnitId, life: Life) {
        self.tally_time(unit);
        let Unit { life: was, team, orders, reserve, .. } = self.state.unit_mut(unit);
        let lives = matches!(life, Life::Alive | Life::Waiting);
        let (life, team) = (
            if !lives {
                life
            } else if *reserve {
                Life::Waiting
            } else {
                Life::Alive
            },
            *team,
        );
        (*was, orders.shelved) = (life, None);
        orders.forget_commands();
        self.state.teams[team].living.set(unit, life == Life::Alive);
        self.state.losses |= !lives;

        for stat in [StatId::CAN_ACT, StatId::STANDING] {
            let (cell, value) = (self.state.stat_mut(unit, stat), f64::from(life == Life::Alive));
            (cell.base, cell.plain) = (value, value);
        }
        self.state.casualties = true;
    }

    #[inline(always)]
    pub(super) fn is_spent(&self, unit: UnitId, pool: PoolId) -> bool {
        pool == PoolId::HP && self.stored(unit, pool) == 0 && self.state.lives(unit)
    }

    #[inline]
    pub(super) fn fall_if_spent(&mut self, unit: UnitId, pool: PoolId, source: Option<UnitId>) {
        if self.is_spent(unit, pool) {
            self.knock_out(unit, source);
        }
    }

    /// Returns whether the unit fell.
    pub fn knock_out(&mut self, unit: UnitId, source: Option<UnitId>) -> bool {
        let fell = self.state.lives(unit) && self.begin_fall(unit, source);
        if fell {
            self.finish_fall_unless_hit(unit, source);
        }
        fell
    }

    fn fall(&self, unit: UnitId, source: Option<UnitId>) -> HookEvent {
        let hit = self.scratch.hit.filter(|&hit| self[hit].target == Some(unit));
        HookEvent { source, hit, skill: hit.and_then(|hit| self[hit].skill), ..HookEvent::about(unit, Details::Fall) }
    }

    /// Knocks the unit out, unless that is cancelled. Its effects go on listening until [`Self::finish_fall`].
    #[inline(never)]
    pub(super) fn begin_fall(&mut self, unit: UnitId, source: Option<UnitId>) -> bool {
        if self.hears(unit, Hook::WillFall) {
            let frame = self.announce(Hook::WillFall, self.fall(unit, source));
            if self[frame].cancelled_by.is_some() {
                return false;
            }
        }
        let mut why = self.why();
        why.step(Operation::Start, 0.0, 0.0, || "knocked out".to_owned());
        self.store(unit, PoolId::HP, 0, source, Write::Level, why);
        if !self.state.lives(unit) {
            return false;
        }
        // Whatever a did-change handler gave back comes too late.
        self.state.write_pool(unit, PoolId::HP, 0);
        self.set_life(unit, Life::Falling);
        self.tally_fall(unit);
        self.report(|runner| Happening::KnockedOut { unit: runner.key(unit), source: runner.optional_key(source) });
        true
    }

    /// The target of a hit hears that hit out first; the hit then finishes the fall.
    pub(super) fn finish_fall_unless_hit(&mut self, unit: UnitId, source: Option<UnitId>) {
        if self.scratch.hit.is_none_or(|hit| self[hit].target != Some(unit)) {
            self.finish_fall(unit, source);
        }
    }

    #[inline(never)]
    pub(super) fn finish_fall(&mut self, unit: UnitId, source: Option<UnitId>) {
        if self.hears(unit, Hook::DidFall) {
            self.announce(Hook::DidFall, self.fall(unit, source));
        }
        if self.state.units[unit].life != Life::Falling {
            return;
        }
        self.state.unit_mut(unit).life = Life::Fallen;
        if let Some(sweep) = self.scratch.sweep.as_mut().filter(|sweep| sweep.user == unit) {
            sweep.felled_by = Some(source);
        } else {
            self.clear_fallen(unit, source);
        }
    }

    pub(super) fn clear_fallen(&mut self, unit: UnitId, source: Option<UnitId>) {
        let leaving = |slot: &Slot| !self.rules.effects[self.state.instances[*slot].effect].stays;
        let leaving: Slots = self.state.units[unit].derived.held.iter().copied().filter(leaving).collect();
        leaving.iter().for_each(|&slot| self.instance_mut(slot).dormant = true);
        for slot in leaving {
            self.release(slot, EndReason::HolderFell, source, |hold| !hold.is_bound());
        }
    }

    /// Revives once the current action has ended.
    pub fn queue_revive(&mut self, unit: UnitId, hp: f64, source: Option<UnitId>) {
        self.defer(Deferred::Revive { unit, hp, source });
    }

    pub(super) fn revive(&mut self, unit: UnitId, hp: f64, source: Option<UnitId>) {
        let revival = |hp| HookEvent { source, ..HookEvent::about(unit, Details::Revival(Revival { hp })) };
        let frame = self.announce(Hook::WillRevive, revival(hp));
        if self[frame].cancelled_by.is_some() || self.state.units[unit].life != Life::Fallen {
            return;
        }
        let mut why = self.why();
        why.step(Operation::Start, hp, hp, || "HP to revive with".to_owned());
        let wanted = self.modified(frame, &mut why).max(1.0);
        why.change(Operation::AtLeast, 1.0, wanted, || "a living unit's least".to_owned());
        let wanted = self.rounded(wanted, &mut why);
        for slot in Slots::from_slice(&self.state.units[unit].derived.held) {
            let Instance { effect, holder, .. } = self.state.instances[slot];
            self.instance_mut(slot).dormant = self.rests(effect, holder);
        }
        self.set_life(unit, Life::Alive);
        let hp = wanted.min(self.pool_max(unit, PoolId::HP).unwrap_or(LARGEST));
        why.change(Operation::AtMost, hp as f64, hp as f64, || "a full pool".to_owned());
        self.report_with(why, |runner| Happening::Revived { unit: runner.key(unit), hp });
        self.store(unit, PoolId::HP, hp, source, Write::Unlogged, Why(None));
        self.announce(Hook::DidRevive, revival(hp as f64));
    }

    /// Takes a unit out of the battle for good, without a knock-out.
    pub fn dismiss(&mut self, unit: UnitId, by: Option<UnitId>) {
        if self.state.units[unit].life == Life::Gone {
            return;
        }
        self.set_life(unit, Life::Gone);
        self.report(|runner| Happening::Left { unit: runner.key(unit) });
        for slot in Slots::from_slice(&self.state.units[unit].derived.held) {
            self.end(slot, EndReason::HolderLeft, by);
        }
    }
}
