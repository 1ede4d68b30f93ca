//! The target's gauge drops by {amount} of its 100, even below 0, whatever its haste or slow.
const EFFECT = #{ instant: true, params: #{ amount: 25 } };

fn on_apply(unit, application) { unit.lose("ctr", this.amount); }
