//! Foes have 30 less max HP.
fn modify_foe_mhp(unit, stat) { stat.add(-30); }
