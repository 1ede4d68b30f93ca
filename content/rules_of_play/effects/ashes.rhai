//! On a fallen unit: it still counts as standing, and rises with 50 HP when the time is up.
const EFFECT = #{ stays: true, duration: #{ ticks: 3 } };

fn modify_standing(unit, stat) { stat.set(true); }

fn on_remove(unit, removal) { if removal.reason == "expired" { unit.revive(50); } }
