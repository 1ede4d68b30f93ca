//! Adds 20 max HP; a second one replaces the first.
const EFFECT = #{ stacking: "replace" };

fn modify_mhp(unit, stat) { stat.add(20); }
