//! Physical skills hit once more.
fn on_will_act(unit, action) { if action.has_tag("physical") { action.hits += 1; } }
