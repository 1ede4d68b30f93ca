//! The holder can use only the skill that it used last.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 } };

fn modify_skill(unit, skill) { if unit.last_skill != () && skill.id != unit.last_skill { skill.bar(); } }
