//! Absorbs {stacks} more damage, and fades by the holder's next turn.
const EFFECT = #{ tags: ["buff"], stacking: "stacks" };

fn on_absorb_damage(unit, damage) { this.stacks -= damage.absorb(this.stacks); }

fn on_turn_began(unit, turn) { this.remove(); }
