//! Takes {amount} HP as each of the holder's turns begins.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 }, params: #{ amount: $AMOUNT } };

// `unit` holds the effect, and `this` is the effect itself, with its params.
fn on_turn_began(unit, turn) {
    unit.lose("hp", this.amount);
}
