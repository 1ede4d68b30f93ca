//! Takes every hit meant for an ally, and deals 7 to whoever fells it.
fn on_ally_will_take_hit(unit, hit) { hit.target = unit; }

fn on_did_fall(unit, fall) { fall.source?.damage(7); }
