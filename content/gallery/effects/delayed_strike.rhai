//! On a position: at the end of the second round after this one, whoever stands there takes a spell's hit.
const EFFECT = #{ duration: #{ ticks: 3 }, pulse: #{ ticks: 3 }, stacking: "ignore", params: #{ skill: "omen" } };

fn on_pulse(unit, pulse) {
    let caster = this.source ?? unit;
    caster.strike(this.skill, unit);
}
