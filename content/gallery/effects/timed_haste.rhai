//! The holder's gauge fills {rate} times as fast, though its speed is the same; it replaces slow.
const EFFECT = #{ tags: ["buff", "stealable"], duration: #{ ticks: 32 }, params: #{ rate: 1.5 } };

fn on_apply(unit, application) { unit.remove("slow"); }

fn on_reapply(unit, application) { unit.remove("slow"); }

fn on_ctr_will_change(unit, change) { if change.delta > 0 { change.mult_delta(this.rate); } }

// Under rounds, where there is no gauge.
fn modify_initiative(unit, stat) { stat.mult(this.rate); }
