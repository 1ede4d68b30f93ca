//! Spends a turn on a great blow. Losing {percent}% of max HP meanwhile interrupts it.
const EFFECT = #{ duration: #{ turns: 1 }, params: #{ percent: 14 }, state: #{ strain: 0 } };

fn on_turn_began(unit, turn) { turn.skip(); }

// A skill's `stagger` param multiplies what its damage counts for.
fn on_did_take_damage(unit, damage) {
    this.strain += damage.amount * (damage.param("stagger") ?? 1);
    if this.strain >= unit.mhp * this.percent / 100 { unit.interrupt(); }
}
