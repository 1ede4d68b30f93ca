//! The holder is knocked out in {count} turns; applying it again does not reset the count.
const EFFECT = #{ tags: ["debuff"], stacking: "ignore", state: #{ count: 5 } };

fn on_turn_began(unit, turn) {
    this.count -= 1;
    if this.count <= 0 { unit.knock_out(); }
}
