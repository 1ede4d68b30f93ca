//! Each layer has its own amount and timer; at the holder's turn start all are dealt as one blow.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 }, stacking: "separate", params: #{ amount: 2 } };

// The oldest layer deals for all of them.
fn on_turn_began(unit, turn) {
    let layers = unit.effects_of("layered_bleed").filter(|layer| layer.active);
    if this != layers[0] { return; }
    let total = 0;
    for layer in layers { total += layer.amount; }
    unit.damage(total);
}
