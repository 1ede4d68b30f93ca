//! The holder takes no commands, uses its basic attack on a random foe, and deals {rate} times physical damage.
const EFFECT = #{ tags: ["debuff"], params: #{ rate: 1.5 } };

fn on_decision(unit, decision) { decision.choose(unit.basic_skill); }

fn on_will_deal_damage(unit, damage) { if damage.has_tag("physical") { damage.mult(this.rate); } }
