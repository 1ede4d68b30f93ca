//! Attack is {rate} times what it would be.
const EFFECT = #{ name: "Attack Up", tags: ["buff"], duration: #{ turns: 3 }, params: #{ rate: 1.25 } };

// Applying it again adds time, not strength.
fn modify_atk(unit, stat) { stat.mult(this.rate); }
