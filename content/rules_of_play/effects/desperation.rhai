//! Lasts while the holder is below half of its max HP.
fn lasts_while(unit, clock) { unit.hp < unit.mhp / 2 }
