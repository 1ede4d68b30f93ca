//! The limit on how much a battle's scripts keep in all.

use super::{Play, State};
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

impl Play<'_> {
    /// Refuses a value that is too large by itself, or for what the battle already keeps.
    pub fn find_room_for(&mut self, value: &Value) -> Result<(), Refusal> {
        /// Counting is work too, which a script could otherwise ask for on every write.
        const COUNTED_A_STEP: usize = 16;
        value.check_size()?;
        self.state.kept_at_most += value.size();
        if self.state.kept_at_most > limits::KEPT_ITEMS {
            let kept = self.state.count_kept();
            self.state.kept_at_most = kept + value.size();
            self.charge_steps((kept + self.state.instances.len()) / COUNTED_A_STEP);
            if self.state.kept_at_most > limits::KEPT_ITEMS {
                return Err(format!("too much state: a battle's scripts can keep {} items", limits::KEPT_ITEMS).into());
            }
        }
        Ok(())
    }
}
