//! Gains {amount} energy a turn, in time to spend it on that turn.
const EFFECT = #{ params: #{ amount: 1 }, state: #{ given: false } };

// Under the gauge a player chooses before the turn begins, so the energy comes with the question.
fn on_decision(unit, decision) {
    if !this.given { unit.gain("energy", this.amount); }
    this.given = true;
}

fn on_turn_began(unit, turn) {
    if !this.given { unit.gain("energy", this.amount); }
    this.given = true;
}

fn on_turn_ended(unit, turn) { this.given = false; }
