//! Heals 1 as every turn of the holder begins, and counts turns, extra ones too.
const EFFECT = #{ pulse: #{ turns: 1 }, extra_turns: true, state: #{ extras: 0, ordinary: 0 } };

fn on_pulse(unit, pulse) { unit.heal(1); }

fn on_turn_began(unit, turn) { if turn.extra { this.extras += 1; } else { this.ordinary += 1; } }
