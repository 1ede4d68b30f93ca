//! Takes the holder's defence, times its stacks, off damage to its allies.
const EFFECT = #{ stacking: "stacks" };

fn on_ally_will_take_damage(unit, damage) { damage.add(-unit.def * this.stacks); }
