//! Until the end of the next round the holder loses its turns and takes double damage from hits.
const EFFECT = #{ duration: #{ ticks: 2 } };

fn modify_can_act(unit, stat) { stat.set(false); }

fn on_will_take_damage(unit, damage) { if damage.hit != () { damage.mult(2); } }
