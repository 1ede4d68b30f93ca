//! While the holder lives, every other ally takes {rate} times the damage from hits.
const EFFECT = #{ tags: ["buff"], params: #{ rate: 0.75 } };

fn on_ally_will_take_damage(unit, damage) { if damage.hit != () { damage.mult(this.rate); } }
