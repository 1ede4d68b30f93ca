//! Allies have 50 more max HP.
fn modify_ally_mhp(unit, stat) { stat.add(50); }
