//! Attack is {power} higher for each of up to three stacks.
const EFFECT = #{ tags: ["buff"], duration: #{ seconds: 12 }, stacking: "stacks", cap: 3, params: #{ power: 4 } };

fn modify_atk(unit, stat) { stat.add(this.power * this.stacks); }
