//! Until its next turn the holder takes {rate} times the damage.
const EFFECT = #{ stacking: "ignore", params: #{ rate: 1.25 } };

fn on_will_take_damage(unit, damage) { damage.mult(this.rate); }

fn on_turn_began(unit, turn) { this.remove(); }
