//! Defence is {power} higher. It cannot be renewed while it lasts.
const EFFECT = #{ tags: ["buff"], duration: #{ seconds: 8 }, stacking: "ignore", params: #{ power: 5 } };

fn modify_def(unit, stat) { stat.add(this.power); }
