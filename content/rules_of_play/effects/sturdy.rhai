//! From full HP, no one write leaves less than 1.
fn on_hp_will_change(unit, change) { if change.from == unit.mhp { change.max(1); } }
