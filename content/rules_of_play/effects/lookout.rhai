//! Calls out whose damage it heard, under each prefix.
fn on_ally_did_take_damage(unit, damage) { cue("ally", [unit, damage.unit]); }

fn on_foe_did_take_damage(unit, damage) { cue("foe", [unit, damage.unit]); }

fn on_any_did_take_damage(unit, damage) { cue("any", [unit, damage.unit]); }
