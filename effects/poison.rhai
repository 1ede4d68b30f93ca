//! Takes {percent}% of max HP as each of the holder's turns begins.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 }, params: #{ percent: 10 } };

// `lose` is direct: shields and defence do not apply, and a sleeper does not wake.
fn on_turn_began(unit, turn) {
    unit.lose("hp", unit.mhp * this.percent / 100);
}
