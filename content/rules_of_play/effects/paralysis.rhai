//! A turn may be skipped; one that is not counts as a move.
fn on_turn_began(unit, turn) { if chance("seize", 25) { turn.skip(); } else { turn.moved = true; } }
