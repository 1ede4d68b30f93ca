//! The holder is weak to lightning, whatever it was before.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 } };

fn modify_resistance(unit, stat) {
    if stat.element == "lightning" { stat.max(2); }
}
