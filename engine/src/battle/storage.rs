//! The limit on how much a battle's scripts keep in all.

use super::{Runner, State};
use crate::{
    limits,
    value::{Refusal, Value},
};

impl State {
    /// The size of every list, map and text in state, params and inputs.
    pub fn count_kept(&self) -> usize {
        let live = self.instances.iter().filter(|instance| instance.live);
        let params =
            live.clone().flat_map(|instance| instance.conditions.iter()).flat_map(|condition| &condition.params);
        let values =
            live.flat_map(|instance| instance.state.iter()).chain(params.flat_map(|params| params.iter().flatten()));
        values.chain(self.units.iter().flat_map(|unit| &unit.inputs)).map(|value| value.size() - 1).sum()
    }
}

/// Items that a chain may store between two looks at the total. Where it looks depends on nothing but the chain, and
/// the total stays within the limit.
const BETWEEN_LOOKS: usize = 15_000;

impl Runner<'_> {
    /// Refuses a value that is too large by itself, or for what the battle already keeps.
    pub fn find_room_for(&mut self, value: &Value) -> Result<(), Refusal> {
        const COUNTED_A_STEP: usize = 16;
        const FULL: usize = limits::KEPT_ITEMS - BETWEEN_LOOKS - limits::VALUE_ITEMS;
        value.check_size()?;
        let (size, written) = (value.size(), self.scratch.items_written);
        let looks = written == 0 || (written + size) / BETWEEN_LOOKS > written / BETWEEN_LOOKS;
        if looks && self.state.derived.kept_at_most > FULL {
            self.state.derived.kept_at_most = self.state.count_kept();
            self.scratch
                .allowance
                .spend(((self.state.derived.kept_at_most + self.state.instances.len()) / COUNTED_A_STEP) as u64);
            if self.state.derived.kept_at_most > FULL {
                return Err(format!("too much state: a battle's scripts can keep {FULL} items").into());
            }
        }
        self.state.derived.kept_at_most += size;
        self.scratch.items_written += size;
        Ok(())
    }
}
