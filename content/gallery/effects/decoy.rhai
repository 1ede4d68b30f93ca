//! A decoy, bought with a quarter of max HP, takes foes' hits whole and blocks the effects that they carry.
const EFFECT = #{ tags: ["buff"], stacking: "ignore", priority: 20, state: #{ points: 0 } };

fn on_apply(unit, application) {
    if unit.hp > unit.mhp / 4 { this.points = unit.lose("hp", unit.mhp / 4); } else { this.remove(); }
}

fn on_absorb_damage(unit, damage) {
    if damage.hit != () && unit.is_foe_of(damage.source) { this.points -= damage.absorb(damage.amount); }
}

fn on_will_gain_effect(unit, application) {
    if application.hit != () && unit.is_foe_of(application.source) { application.cancel(); }
}

// It goes only once the hit is over, so it still blocks what the breaking hit carries.
fn on_did_take_hit(unit, hit) { if this.points <= 0 { this.remove(); } }
