//! The only ways to change what is [`super::Guarded`]. Each either makes stale whatever may have read the part that it
//! lends, or lends a part that no kept result reads.

use super::{
    super::{Hold, Instance, Runner},
    Cell, Course, Orders, State, Unit,
};
use crate::{ids::*, rules::Clock};

const COUNTER: usize = PoolId::CTR.0 as usize;

impl State {
    #[inline]
    pub fn course_mut(&mut self) -> &mut Course {
        self.touch();
        &mut self.course.0
    }

    /// Adds a unit with these base stats.
    pub fn push_unit(&mut self, unit: Unit, bases: &[f64]) {
        self.units.0.push(unit);
        self.cells.0.extend(bases.iter().map(|&base| Cell { base, ..Default::default() }));
        self.touch_holder(Holder::Field, true);
    }

    pub fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        self.touch_holder(Holder::Unit(unit), true);
        &mut self.units.0[unit]
    }

    pub fn stat_mut(&mut self, unit: UnitId, stat: StatId) -> &mut Cell {
        self.touch_holder(Holder::Unit(unit), true);
        let count = self.cells.len() / self.units.len();
        &mut self.cells.0[usize::from(unit.0) * count + usize::from(stat.0)]
    }

    #[inline(always)]
    pub fn write_pool(&mut self, unit: UnitId, pool: PoolId, stored: i64) {
        let unit = &mut self.units.0[unit];
        match unit.pools.get_mut(usize::from(pool.0)) {
            Some(own) => *own = stored,
            None => {
                let team = unit.team;
                self.write_stock(team, pool, stored)
            }
        }
        if pool != PoolId::CTR {
            self.touch();
        }
    }

    #[cold]
    pub fn write_stock(&mut self, team: TeamId, pool: PoolId, stored: i64) {
        self.stock.0[team][usize::from(pool.0) - crate::limits::POOLS] = stored;
        self.touch();
    }

    /// Gives the latest team its own pools.
    pub fn push_stock(&mut self, pools: Vec<i64>) {
        self.stock.0.push(pools);
    }

    #[inline]
    pub fn orders_mut(&mut self, unit: UnitId) -> &mut Orders {
        &mut self.units.0[unit].orders
    }

    /// From `first` on, and for as long as they hold, each unit's counter and its gain.
    #[inline]
    pub fn counters_with_gains(&mut self, first: usize) -> impl Iterator<Item = (&mut i64, i64)> {
        let known =
            self.units.0[first..].iter_mut().take_while(|unit| unit.derived.gain.holds_alone(unit.derived.gain_stamp));
        known.map(|unit| (&mut unit.pools[COUNTER], unit.derived.gain.value))
    }

    /// A gain that read the clock in whole seconds holds only until the next.
    #[inline]
    pub fn move_clock(&mut self, span: i64) {
        self.time += span;
        self.aged = self.time - 1;
        if self.derived.gains_due.take_if(|due| *due <= self.time).is_some() {
            self.touch();
        }
    }

    /// Each timer's clock, its end, and the turn after which it drops.
    #[inline]
    pub fn timers_mut(&mut self, slot: Slot) -> impl Iterator<Item = (Clock, &mut i64, &mut u32)> {
        self.instances.0[slot].conditions.iter_mut().filter_map(|condition| match &mut condition.hold {
            Hold::Timer { clock, until, since_turn } => Some((*clock, until, since_turn)),
            _ => None,
        })
    }

    #[inline]
    pub fn pulse_at_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self.instances.0[slot].pulse_at
    }

    pub fn machine_beats_mut(&mut self, slot: Slot) -> &mut u32 {
        &mut self.instances.0[slot].machine_beats
    }

    /// Finds a slot for an instance. Nothing can read it until it is enlisted.
    #[inline(always)]
    pub fn store_instance(&mut self, instance: Instance) -> Slot {
        if let Some(slot) = self.derived.free_slots.pop() {
            // Unlike an assignment, this builds the new one in place.
            drop(std::mem::replace(&mut self.instances.0[slot], instance));
            return slot;
        }
        self.instances.0.push(instance);
        self.derived.due.push(i64::MAX);
        (self.instances.len() - 1).into()
    }
}

impl Runner<'_> {
    #[inline]
    pub fn instance_mut(&mut self, slot: Slot) -> &mut Instance {
        let Instance { holder, effect, .. } = self.state.instances[slot];
        self.state.touch_holder(holder, self.rules.effects[effect].bears_on_gain);
        &mut self.state.instances.0[slot]
    }
}
