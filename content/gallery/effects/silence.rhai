//! The holder cannot use spells, even one that it has already chosen.
const EFFECT = #{ tags: ["debuff", "silencing"], duration: #{ turns: 3 } };

fn modify_skill(unit, skill) { if skill.has_tag("spell") { skill.bar(); } }
