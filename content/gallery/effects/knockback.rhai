//! The target moves back {ranks} ranks, stopping at the last, and those that it passes step forward.
const EFFECT = #{ instant: true, params: #{ ranks: 2 } };

fn on_apply(unit, application) { unit.move_to(unit.rank + this.ranks); }
