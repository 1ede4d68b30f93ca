//! Each attack that hits the holder, even an absorbed one, deals the attacker 1 damage a stack.
const EFFECT = #{ tags: ["buff", "stealable"], stacking: "stacks" };

fn on_did_take_hit(unit, hit) {
    if hit.has_tag("physical") { hit.source.damage(this.stacks, #{ source: unit }); }
}
