//! Restores {percent}% of max HP and MP between two fights.
const EFFECT = #{ instant: true, params: #{ percent: 5 } };

fn on_apply(unit, application) {
    unit.heal(unit.mhp * this.percent / 100);
    unit.gain("mp", unit.mmp * this.percent / 100);
}
