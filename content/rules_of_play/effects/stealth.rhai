//! Foes cannot single the holder out, though an area reaches it; attacking ends it.
fn modify_foe_skill(unit, skill) {
    if skill.scope == "one_foe" { skill.targets = skill.targets.filter(|target| target != unit); }
}

fn on_did_deal_damage(unit, damage) { this.remove(); }
