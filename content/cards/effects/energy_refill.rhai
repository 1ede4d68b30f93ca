//! Energy is full again in each round.
const EFFECT = #{ hidden: true };

// The first card is chosen before the turn begins, so `on_turn_began` would be too late.
fn on_round_began(unit, clock) { unit.set("energy", unit.max_energy); }
