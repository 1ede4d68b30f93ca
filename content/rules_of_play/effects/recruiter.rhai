//! On damage, gives its holder a herald and 5 attack, and reads the attack.
fn on_did_take_damage(unit, damage) {
    unit.apply("herald");
    unit.apply("bonus", #{ params: #{ amount: 5 } });
    cue("attack", unit.atk);
    this.remove();
}
