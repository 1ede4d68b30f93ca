//! The holder cannot act.
const EFFECT = #{ tags: ["debuff", "stunning"], duration: #{ ticks: 8 } };

fn modify_can_act(unit, stat) { stat.set(false); }
