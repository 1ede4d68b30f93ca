//! The reserve: units that belong to a team, and are out of its line-up.

use super::{Details, HookEvent, Instance, Life, Runner, Units, removal::Slots};
use crate::{hook::Hook, ids::*, log::Happening};

impl Runner<'_> {
    /// A team's living units in reserve, in roster order.
    pub fn reserves(&self, team: TeamId) -> Units {
        self.state
            .unit_ids()
            .filter(|&unit| (self.state.units[unit].team, self.state.units[unit].life) == (team, Life::Waiting))
            .collect()
    }

    /// Whether an effect's hooks and timers stand still because its holder is in reserve.
    #[inline]
    pub(super) fn rests(&self, effect: EffectId, holder: Holder) -> bool {
        holder.unit().is_some_and(|unit| self.state.units[unit].reserve) && !self.rules.effects[effect].in_reserve
    }

    /// Stops or restarts an instance, if its holder has come to be in reserve or out of it.
    pub(super) fn follow_reserve(&mut self, slot: Slot, rested: bool) {
        let Instance { effect, holder, .. } = self.state.instances[slot];
        let rests = self.rests(effect, holder);
        if rests != rested {
            let down = holder.unit().is_some_and(|unit| self.state.units[unit].life == Life::Fallen);
            self.instance_mut(slot).dormant = rests || (down && !self.rules.effects[effect].stays);
            self.set_frozen(slot, rests);
        }
    }

    fn set_reserve(&mut self, unit: UnitId, reserve: bool) {
        self.tally_time(unit);
        let record = self.state.unit_mut(unit);
        (record.reserve, record.orders.to_act) = (reserve, false);
        if record.lives() {
            self.set_life(unit, Life::Alive);
        }
        for slot in Slots::from_slice(&self.state.units[unit].derived.held) {
            self.follow_reserve(slot, !reserve && !self.rules.effects[self.state.instances[slot].effect].in_reserve);
        }
        // Auras have come or gone, and with them perhaps a pool's maximum.
        self.state.watch(Holder::Field);
        self.resuspend(Holder::Unit(unit));
    }

    /// Returns whether nobody cancelled it.
    pub(super) fn announce_arrival(&mut self, hook: Hook, unit: UnitId, source: Option<UnitId>) -> bool {
        let frame = self.announce(hook, HookEvent { source, ..HookEvent::about(unit, Details::Arrival) });
        self[frame].cancelled_by.is_none()
    }

    fn can_enter(&self, unit: UnitId) -> bool {
        self.state.units[unit].life == Life::Waiting && self.state.course.verdict.is_none()
    }

    /// Sends a unit into reserve, and brings `successor` into its position. Returns whether that happened.
    pub fn withdraw(&mut self, unit: UnitId, successor: Option<UnitId>, source: Option<UnitId>) -> bool {
        let is_possible = |runner: &Self| {
            let leaving = &runner.state.units[unit];
            let fits = |other| runner.can_enter(other) && runner.state.units[other].team == leaving.team;
            leaving.in_line() && runner.state.course.verdict.is_none() && successor.is_none_or(fits)
        };
        if !(is_possible(self) && self.announce_arrival(Hook::WillWithdraw, unit, source) && is_possible(self)) {
            return false;
        }
        self.charge_for_events(2);
        self.interrupt_charge(unit);
        self.set_reserve(unit, true);
        self.report(|runner| Happening::Withdrew { unit: runner.key(unit) });
        match successor {
            Some(successor) => self.enter_at(successor, self.state.units[unit].rank, source),
            None => self.state.losses = true,
        }
        true
    }

    /// Brings a unit from the reserve into its team's first free position. Returns whether it came.
    pub fn deploy(&mut self, unit: UnitId, source: Option<UnitId>) -> bool {
        let rank = self.free_ranks(self.state.units[unit].team).next().filter(|_| self.can_enter(unit));
        rank.map(|rank| self.enter_at(unit, rank, source)).is_some()
    }

    fn enter_at(&mut self, unit: UnitId, rank: u16, source: Option<UnitId>) {
        self.state.unit_mut(unit).rank = rank;
        self.set_reserve(unit, false);
        self.report(|runner| Happening::Deployed { unit: runner.key(unit), rank });
        self.announce_arrival(Hook::DidJoin, unit, source);
    }
}
