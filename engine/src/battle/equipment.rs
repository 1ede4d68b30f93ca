//! Putting items on and taking them off.

use super::{Attempt, Hold, Life, Origin, Runner, removal::Slots};
use crate::{
    ids::{Holder, ItemId, UnitId},
    log::{EndReason, Happening},
};

impl Runner<'_> {
    /// Wears an item, in place of whatever shares a slot with it.
    pub fn equip(&mut self, unit: UnitId, item: ItemId) {
        let (rules, definition) = (self.rules, &self.rules.items[item]);
        if self.state.units[unit].life == Life::Gone || self.state.units[unit].worn.contains(&item) {
            return;
        }
        let clashes = |worn: &ItemId| rules.items[*worn].slots.iter().any(|slot| definition.slots.contains(slot));
        for worn in self.state.units[unit].worn.clone().into_iter().filter(clashes) {
            self.unequip(unit, worn);
        }
        // A script that heard one come off may have filled the slot again.
        if self.state.units[unit].worn.iter().any(|worn| *worn == item || clashes(worn)) {
            return;
        }
        self.state.unit_mut(unit).worn.push(item);
        self.equipment_changed(unit);
        self.report(|runner| Happening::Equipped { unit: runner.key(unit), item: rules.text(definition.id) });
        for grant in &definition.grants {
            if self.state.units[unit].worn.contains(&item) {
                self.because(Origin::Item(item), |runner| {
                    runner.apply(grant, &Attempt::on(Holder::Unit(unit), Some(unit)))
                });
            }
        }
    }

    /// Returns whether the unit was wearing it.
    pub fn unequip(&mut self, unit: UnitId, item: ItemId) -> bool {
        let Some(index) = self.state.units[unit].worn.iter().position(|&worn| worn == item) else { return false };
        self.state.unit_mut(unit).worn.remove(index);
        self.equipment_changed(unit);
        self.report(|runner| Happening::Unequipped {
            unit: runner.key(unit),
            item: runner.rules.text(runner.rules.items[item].id),
        });
        for slot in Slots::from_slice(&self.state.units[unit].derived.held) {
            self.release(
                slot,
                EndReason::Unequipped,
                Some(unit),
                |hold| matches!(hold, Hold::Worn(worn) if *worn == item),
            );
        }
        true
    }

    fn equipment_changed(&mut self, unit: UnitId) {
        self.refresh_plain_stats(unit);
        // A pool's maximum may have fallen.
        self.state.watch(Holder::Unit(unit));
    }
}
