//! A skill's script: the skill cannot be used.
fn modify_skill(unit, skill) { skill.bar("sealed"); }
