//! {used} of {uses} PP used.
const EFFECT = #{ name: "PP", params: #{ uses: 5 }, state: #{ used: 0 } };

// As a skill's `script`, it hears only that skill.
fn on_did_act(unit, action) { this.used += 1; }
fn modify_skill(unit, skill) { if this.used >= this.uses { skill.bar("none left"); } }
