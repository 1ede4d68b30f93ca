//! Adds {amount} to {stat}.
const EFFECT = #{ tags: ["buff"], stacking: "separate", params: #{ stat: "atk", amount: 10 } };

fn modify_stat(unit, stat) { if stat.name == this.stat { stat.add(this.amount); } }
