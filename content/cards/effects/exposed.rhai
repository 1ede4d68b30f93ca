//! Takes {rate} times the damage.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 2 }, stacking: "extend", params: #{ rate: 1.5 } };

fn on_will_take_damage(unit, damage) { damage.mult(this.rate); }
