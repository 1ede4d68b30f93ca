//! A single-target spell aimed at the holder, helpful or not, lands on a random foe; none bounces twice.
const EFFECT = #{ tags: ["buff", "stealable"] };

fn on_will_take_hit(unit, hit) {
    if hit.single && hit.has_tag("spell") && !hit.redirected {
        hit.target = pick("bounce", unit.foes) ?? unit;
    }
}
