//! Turns come at {rate} times the usual rate.
const EFFECT = #{ tags: ["buff"], duration: #{ turns: 3 }, params: #{ rate: 2 } };

// Under the counter and the gauge. Only gains are scaled, so a delay costs what it says.
fn on_ctr_will_change(unit, change) {
    if change.delta > 0 { change.mult_delta(this.rate); }
}

// Under rounds.
fn modify_initiative(unit, stat) { stat.mult(this.rate); }
