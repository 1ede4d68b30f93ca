//! Speed is {power} higher.
// This file takes the place of the standard haste, which multiplies.
const EFFECT = #{ tags: ["buff"], duration: #{ seconds: 20 }, stacking: "replace", params: #{ power: 20 } };

fn modify_spd(unit, stat) { stat.add(this.power); }
