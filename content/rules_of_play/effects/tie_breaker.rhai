//! The holder's team wins what would be a draw.
const EFFECT = #{ stays: true };

fn on_any_will_end_battle(unit, ending) { if ending.winner == () { ending.winner = unit.team; } }
