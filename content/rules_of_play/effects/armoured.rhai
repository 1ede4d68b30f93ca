//! No hit on the holder is critical, whatever the attacker adds.
// The attacker's hook comes after `on_will_take_hit`, so this one joins it, last.
const EFFECT = #{ priority: -10 };

fn on_any_will_deal_hit(unit, hit) { if hit.target == unit { hit.critical_chance = 0; } }
