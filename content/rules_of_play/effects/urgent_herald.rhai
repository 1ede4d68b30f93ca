//! Hears damage before any ordinary herald.
const EFFECT = #{ priority: 5 };

fn on_did_take_damage(unit, damage) { cue("urgent"); }
