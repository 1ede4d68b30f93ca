//! Fails between two verbs.
const EFFECT = #{ priority: 1, params: #{ divisor: 0 } };

fn on_did_take_damage(unit, damage) {
    unit.lose("hp", 1);
    unit.lose("hp", 50 / this.divisor);
    unit.lose("hp", 2);
}
