//! Damage taken is {rate} times what it would be, until the holder's next turn.
const EFFECT = #{ tags: ["buff"], params: #{ rate: 0.5 } };

fn on_will_take_damage(unit, damage) { damage.mult(this.rate); }

// A one-turn timer would last through that turn; a guard drops as it begins.
fn on_turn_began(unit, turn) { this.remove(); }
