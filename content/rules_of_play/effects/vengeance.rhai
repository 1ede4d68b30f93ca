//! Answers any damage with 1 damage.
fn on_did_take_damage(unit, damage) { damage.source?.damage(1, #{ source: unit }); }
