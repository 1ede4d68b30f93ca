//! Each hit on a weakness takes 1 of {guard} guard points; at 0 the holder is broken, and then they refill.
// A weakness is a tag, such as `weak_to_fire`, so that it need not change the damage.
const EFFECT = #{ params: #{ guard: 3 }, state: #{ points: 0 } };

fn on_apply(unit, application) { this.points = this.guard; }

fn on_did_take_hit(unit, hit) {
    if unit.has("broken") || !unit.has_tag(`weak_to_${hit.element}`) { return; }
    this.points = max(0, this.points - 1);
    if this.points == 0 { unit.apply("broken"); }
}

fn on_did_lose_effect(unit, removal) { if removal.effect == "broken" { this.points = this.guard; } }
