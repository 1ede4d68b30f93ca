//! Defence is {rate} times what it would be.
const EFFECT = #{ name: "Defence Down", tags: ["debuff"], duration: #{ turns: 3 }, params: #{ rate: 0.75 } };

// The base never changes, so there is nothing to undo when this ends.
fn modify_def(unit, stat) { stat.mult(this.rate); }
