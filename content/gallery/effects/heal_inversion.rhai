//! Healing damages the holder instead, and a revive knocks it out.
const EFFECT = #{ tags: ["debuff"], priority: -10 };

// It hears last, so that the total has every other modifier in it.
fn on_will_take_healing(unit, healing) {
    healing.cancel();
    unit.damage(healing.total, #{ source: healing.source });
}

fn on_will_revive(unit, revival) {
    revival.cancel();
    unit.knock_out();
}
