//! A skill's script: after a use, it is barred for {turns} of the user's turns.
const EFFECT = #{ params: #{ turns: 1 }, state: #{ left: 0 } };

fn on_did_act(unit, action) { this.left = this.turns + 1; }

fn on_turn_began(unit, turn) { this.left = max(0, this.left - 1); }

fn modify_skill(unit, skill) { if this.left > 0 { skill.bar("cooling down"); } }
