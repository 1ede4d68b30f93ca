//! Stops the timers of everything else that the holder has.
fn modify_effect(unit, status) { status.freeze(); }
