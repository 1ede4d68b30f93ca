//! The holder loses its next turn.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 1 } };

fn modify_can_act(unit, stat) { stat.set(false); }
