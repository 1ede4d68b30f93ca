//! Answers any hit with an attack, even a hit that was a reaction.
fn on_did_take_hit(unit, hit) { unit.use_skill("hit_1", hit.source); }
