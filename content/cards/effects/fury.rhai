//! Each hit deals {stacks} more damage.
const EFFECT = #{ tags: ["buff"], stacking: "stacks" };

fn on_will_deal_damage(unit, damage) { damage.add(this.stacks); }
