//! Calls its name when its holder takes damage, and says why it ended.
const EFFECT = #{ stacking: "separate", params: #{ title: "herald" } };

fn on_did_take_damage(unit, damage) { cue(this.title); }

fn on_remove(unit, removal) { cue("farewell", [this.title, removal.reason, removal.source]); }
