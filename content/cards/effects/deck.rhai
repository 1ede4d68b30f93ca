//! Hand: {hand}. Discard pile: {discard}.
const EFFECT = #{ params: #{ cards: [] }, state: #{ pile: [], hand: [], discard: [] } };

fn on_apply(unit, application) { this.pile = this.cards; }
fn on_round_began(unit, clock) { draw(unit, unit.hand_size); }
fn on_turn_ended(unit, turn) { this.discard += this.hand; this.hand = []; }

fn modify_skill(unit, skill) {
    if skill.has_tag("card") && skill.id !in this.hand { skill.bar("not in hand"); }
}

fn on_did_act(unit, action) {
    if !action.has_tag("card") { return; }
    this.hand.remove(this.hand.index_of(action.skill));
    if !action.has_tag("single_use") { this.discard.push(action.skill); }
}
