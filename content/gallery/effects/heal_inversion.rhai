//! Healing damages the holder instead, and a revive knocks it out.
const EFFECT = #{ tags: ["debuff"] };

fn on_will_take_healing(unit, healing) {
    healing.cancel();
    unit.damage(healing.amount, #{ source: healing.source });
}

fn on_will_revive(unit, revival) {
    revival.cancel();
    unit.knock_out();
}
