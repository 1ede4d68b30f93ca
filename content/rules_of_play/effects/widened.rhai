//! Single-target spells hit every foe, and go first.
fn modify_skill(unit, skill) {
    if skill.has_tag("spell") && skill.scope == "one_foe" {
        skill.scope = "all_foes";
        skill.priority += 1;
    }
}
