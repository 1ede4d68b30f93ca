//! Uses left of each move: {left}.
const EFFECT = #{ name: "PP", state: #{ left: #{} } };

fn on_apply(unit, application) {
    for id in unit.skills {
        if skill_has_tag(id, "move") { this.left[id] = skill_param(id, "pp"); }
    }
}

fn on_did_act(unit, action) { if action.skill in this.left { this.left[action.skill] -= 1; } }
fn modify_skill(unit, skill) { if (this.left[skill.id] ?? 1) == 0 { skill.bar("none left"); } }
