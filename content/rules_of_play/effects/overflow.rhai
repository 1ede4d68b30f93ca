//! Healing past the holder's max HP becomes a shield, and its overkill carries to the next foe.
fn on_did_take_healing(unit, healing) {
    if healing.excess > 0 { unit.apply("shield", #{ params: #{ size: healing.excess } }); }
}

fn on_did_deal_damage(unit, damage) {
    if damage.excess > 0 { lowest(unit.foes, "hp")?.damage(damage.excess); }
}
