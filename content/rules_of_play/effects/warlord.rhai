//! Other allies have 5 more attack, foes 5 less, and everyone 1 more defence.
fn modify_ally_atk(unit, stat) { stat.add(5); }

fn modify_foe_atk(unit, stat) { stat.add(-5); }

fn modify_any_def(unit, stat) { stat.add(1); }
