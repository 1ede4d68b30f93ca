//! The next fire damage that the holder takes is doubled, and burns the oil off.
const EFFECT = #{ tags: ["debuff"] };

fn on_will_take_damage(unit, damage) { if damage.element == "fire" { damage.mult(2); } }

fn on_did_take_damage(unit, damage) { if damage.element == "fire" { this.remove(); } }
