//! The holder keeps its team in the battle only while another ally lives.
fn modify_standing(unit, stat) { stat.set(unit.allies.len() > 1); }
