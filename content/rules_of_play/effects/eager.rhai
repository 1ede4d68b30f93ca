//! The holder may act with half a counter.
fn on_turn_check(unit, check) { if !check.ready && unit.ctr >= 50 { check.grant(); } }
