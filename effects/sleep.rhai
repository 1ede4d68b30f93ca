//! The holder loses its turns until damage wakes it.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 } };

// A lost turn is still a turn: poison bites, timers drop and the counter is paid.
fn modify_can_act(unit, stat) { stat.set(false); }

// A blow that is wholly absorbed or resisted wakes nobody.
fn on_did_take_damage(unit, damage) {
    if damage.amount > 0 { this.remove(); }
}
