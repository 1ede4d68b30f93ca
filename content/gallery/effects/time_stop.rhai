//! The holder's gauge, its reactions and the timers of its other effects are frozen.
const EFFECT = #{ tags: ["debuff"], duration: #{ ticks: 20 } };

fn on_ctr_will_change(unit, change) { if change.delta > 0 { change.cancel(); } }

fn on_turn_check(unit, check) { check.deny(); }

fn modify_can_act(unit, stat) { stat.set(false); }

fn modify_effect(unit, status) { status.freeze(); }
