//! Spells cost twice their MP in HP instead.
fn modify_skill(unit, skill) {
    if !skill_has_tag(skill.id, "spell") { return; }
    skill.set_cost("hp", 2 * skill.cost("mp"));
    skill.set_cost("mp", 0);
}
