//! When the holder falls, its debuffs spread to its allies.
fn on_did_fall(unit, fall) {
    for debuff in unit.effects_tagged("debuff") {
        for ally in unit.allies { debuff.copy_to(ally); }
    }
}
