//! Takes a share of {rate} off speed.
// Additions run before multiplications, so it does not matter whether haste came first.
const EFFECT = #{ tags: ["debuff"], duration: #{ seconds: 20 }, stacking: "replace", params: #{ rate: 0.5 } };

fn modify_spd(unit, stat) { stat.mult(1 - clamp(this.rate, 0.01, 0.99)); }
