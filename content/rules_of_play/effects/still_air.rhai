//! While the holder lives the weather does nothing, though its time runs on.
fn modify_any_effect(unit, status) { if status.effect.has_tag("weather") { status.mute(); } }
