//! Deals {amount} fire damage as each of the holder's turns begins.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 2 }, params: #{ amount: 4 } };

// `unit` holds the effect, and `this` is the effect itself, with its params.
fn on_turn_began(unit, turn) {
    unit.damage(this.amount, #{ element: "fire" });
}
