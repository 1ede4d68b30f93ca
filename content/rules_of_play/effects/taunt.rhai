//! The holder's single-target attacks can reach only the source, while that is in reach.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 2 } };

fn modify_skill(unit, skill) {
    if skill.scope == "one_foe" && this.source in skill.targets { skill.targets = [this.source]; }
}
