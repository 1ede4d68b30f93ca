//! Deals 40 when its time runs out, and not if it ends in any other way.
const EFFECT = #{ tags: ["debuff"], duration: #{ ticks: 5 } };

fn on_remove(unit, removal) { if removal.reason == "expired" { unit.damage(40); } }
