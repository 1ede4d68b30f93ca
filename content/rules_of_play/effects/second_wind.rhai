//! Adds 10 speed for each second of the battle.
fn modify_spd(unit, stat) { stat.add(10 * battle.tick); }
