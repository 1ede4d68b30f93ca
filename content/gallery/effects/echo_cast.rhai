//! The first skill that the holder uses each turn is repeated, free, on the same target if that is still there.
const EFFECT = #{ tags: ["buff"], extra_turns: true, state: #{ spent: false } };

fn on_turn_began(unit, turn) { this.spent = false; }

fn on_did_act(unit, action) {
    if this.spent || action.reaction { return; }
    this.spent = true;
    unit.use_skill(action.skill, action.target);
}
