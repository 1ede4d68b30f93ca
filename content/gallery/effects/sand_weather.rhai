//! Weather for 5 rounds: rock has 1.5 times its magic defence, and all but rock, ground and steel are worn down.
const EFFECT = #{ tags: ["weather"], duration: #{ ticks: 5 }, pulse: #{ ticks: 1 }, stacking: "ignore" };

fn on_apply(unit, application) {
    for other in this.holder.effects_tagged("weather") { if other != this { other.remove(); } }
}

fn modify_res(unit, stat) { if unit.has_tag("rock") { stat.mult(1.5); } }

fn on_pulse(unit, pulse) {
    let dying_down = this.time_left != () && this.time_left <= 1;
    let sheltered = unit.has_tag("rock") || unit.has_tag("ground") || unit.has_tag("steel");
    if !dying_down && !sheltered { unit.lose("hp", unit.mhp / 16); }
}
