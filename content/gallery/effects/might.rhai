//! Attack is {rate} times what it would be.
const EFFECT = #{ tags: ["buff", "stealable"], duration: #{ turns: 3 }, params: #{ rate: 1.5 } };

fn modify_atk(unit, stat) { stat.mult(this.rate); }
