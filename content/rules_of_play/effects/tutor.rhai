//! Teaches {skill} while the holder has less than {below} HP.
const EFFECT = #{ params: #{ skill: "hit_10", below: 1000 } };

fn modify_known_skills(unit, skills) { if unit.hp < this.below { skills.add(this.skill); } }
