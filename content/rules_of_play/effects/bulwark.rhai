//! Adds defence to attack.
fn modify_atk(unit, stat) { stat.add(unit.def); }
