//! Gains double rage, and stores 1 rage for each HP lost.
fn on_rage_will_change(unit, change) { if change.delta > 0 { change.mult_delta(2); } }

fn on_hp_did_change(unit, change) { if change.delta < 0 { unit.rage -= change.delta; } }
