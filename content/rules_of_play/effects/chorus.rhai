//! Adds 10 to an ally's healing, unless it has already reached 40.
fn on_ally_will_take_healing(unit, healing) { if healing.total < 40 { healing.add(10); } }
