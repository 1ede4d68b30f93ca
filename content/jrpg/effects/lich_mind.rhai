//! An AI script: drains the weakest foe when hurt, and unleashes one tempest when left alone.
const EFFECT = #{ state: #{ unleashed: false } };

// If the script chooses nothing, the unit's rules and weights do.
fn on_decision(unit, decision) {
    if unit.allies.len() == 1 && !this.unleashed && unit.can_use("tempest") {
        this.unleashed = true;
        decision.choose("tempest");
    } else if unit.hp < unit.mhp / 2 && unit.can_use("drain") {
        decision.choose("drain", lowest(unit.foes, "hp"));
    }
}
