//! No skill but its own reaches the holder.
fn modify_targetable(unit, stat) { stat.set(false); }
