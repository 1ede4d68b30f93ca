//! Restores {percent}% of max HP as each of the holder's turns ends.
const EFFECT = #{ tags: ["buff"], duration: #{ turns: 3 }, params: #{ percent: 10 } };

// `heal` goes through the healing hooks, so other effects can raise or block it.
fn on_turn_ended(unit, turn) {
    unit.heal(unit.mhp * this.percent / 100);
}
