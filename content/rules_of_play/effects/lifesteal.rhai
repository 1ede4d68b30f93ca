//! Hits heal the holder by half of what they take.
fn on_did_deal_damage(unit, damage) { if damage.hit != () { unit.heal(damage.amount / 2); } }
