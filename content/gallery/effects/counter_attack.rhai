//! After a foe's physical action on it, the holder makes a free basic attack; reactions are not countered.
const EFFECT = #{ tags: ["buff"] };

fn on_foe_did_act(unit, action) {
    if action.has_tag("physical") && !action.reaction && unit in action.targets && unit.can_act {
        unit.use_skill(unit.basic_skill, action.source);
    }
}
