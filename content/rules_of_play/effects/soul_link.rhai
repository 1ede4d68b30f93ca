//! The source loses whatever the holder loses to damage, until it falls.
fn on_did_take_damage(unit, damage) { this.source?.damage(damage.amount); }

fn lasts_while(unit, clock) { this.source?.alive ?? false }
