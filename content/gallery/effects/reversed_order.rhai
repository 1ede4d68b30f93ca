//! On the field for 5 rounds: within each priority the slower act first; casting it again ends it.
const EFFECT = #{ duration: #{ ticks: 5 } };

fn modify_initiative(unit, stat) { stat.mult(-1); }

fn on_reapply(unit, application) { this.remove(); }
