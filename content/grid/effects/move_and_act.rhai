//! May move once and act once in a turn, in either order.
const EFFECT = #{ hidden: true, state: #{ moved: false, acted: false } };

fn on_will_act(unit, action) {
    if battle.actor != unit { return; }
    if action.has_tag("move") { this.moved = true; } else { this.acted = true; }
}

fn modify_skill(unit, skill) {
    if this.moved && skill.has_tag("move") { skill.bar("has moved"); }
    if this.acted && !skill.has_tag("move") { skill.bar("has acted"); }
}

fn on_turn_ended(unit, turn) { this.moved = false; this.acted = false; }
