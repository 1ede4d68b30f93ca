//! The able holder with the most HP takes a single physical hit meant for an ally at an eighth of max HP or less.
const EFFECT = #{ tags: ["buff"] };

fn on_ally_will_take_hit(unit, hit) {
    let ward = hit.target;
    if !hit.single || !hit.has_tag("physical") || hit.redirected || ward.hp > ward.mhp / 8 { return; }
    let guards = unit.allies.filter(|ally| ally != ward && ally.can_act && ally.has("cover_ally"));
    if unit == highest(guards, "hp") { hit.target = unit; }
}
