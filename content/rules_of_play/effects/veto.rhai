//! Cancels every event of one kind: {what}.
const EFFECT = #{ priority: 50, stacking: "separate", params: #{ what: "damage" } };

fn on_will_take_damage(unit, damage) { if this.what == "damage" { damage.cancel(); } }
fn on_will_take_healing(unit, healing) { if this.what == "healing" { healing.cancel(); } }
fn on_will_act(unit, action) { if this.what == "action" { action.cancel(); } }
fn on_will_take_hit(unit, hit) { if this.what == "hit" { hit.cancel(); } }
fn on_hp_will_change(unit, change) { if this.what == "change" { change.cancel(); } }
fn on_will_lose_effect(unit, removal) { if this.what == "removal" && removal.has_tag("buff") { removal.cancel(); } }
fn on_will_fall(unit, fall) { if this.what == "fall" { fall.cancel(); } }
fn on_will_revive(unit, revival) { if this.what == "revival" { revival.cancel(); } }
fn on_will_move(unit, shift) { if this.what == "shift" { shift.cancel(); } }
fn on_any_will_end_battle(unit, ending) { if this.what == "ending" { ending.cancel(); } }
