//! Is casting a spell at {tile}. A blow of {limit} or more breaks it.
const EFFECT = #{ params: #{ limit: 18 }, state: #{ tile: "" } };

// The tile is kept so that others can see it and walk away.
fn on_apply(unit, application) { this.tile = battle.option; }

fn on_did_take_damage(unit, damage) {
    if damage.amount >= this.limit { unit.interrupt(); }
}
