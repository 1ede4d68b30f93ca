//! The holder takes no turns and counts as defeated; a physical hit shatters it for good.
const EFFECT = #{ tags: ["debuff"] };

fn on_ctr_will_change(unit, change) { if change.delta > 0 { change.cancel(); } }

fn on_turn_check(unit, check) { check.deny(); }

fn modify_can_act(unit, stat) { stat.set(false); }

fn modify_standing(unit, stat) { stat.set(false); }

fn on_did_take_hit(unit, hit) { if hit.has_tag("physical") { unit.dismiss(); } }
