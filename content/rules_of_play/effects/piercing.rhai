//! The holder's physical hits ignore defence.
fn modify_foe_def(unit, stat) { if stat.source == unit && stat.has_tag("physical") { stat.set(0); } }
