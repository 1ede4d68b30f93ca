//! The holder is moved at most one rank at a time.
fn on_will_move(unit, shift) { shift.to = clamp(shift.to, shift.from - 1, shift.from + 1); }
