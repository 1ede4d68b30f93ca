//! Hitting a standing foe's weakness knocks it down, and gives the holder one extra turn at once.
// A weakness is a tag, such as `weak_to_fire`, so that it need not change the damage.
const EFFECT = #{ state: #{ earned: false } };

fn on_did_deal_hit(unit, hit) {
    let foe = hit.target;
    let weak = foe.is_foe_of(unit) && foe.has_tag(`weak_to_${hit.element}`);
    if weak && !foe.has("down") && foe.apply("down") != () { this.earned = true; }
}

fn on_did_act(unit, action) {
    if this.earned { unit.grant_turn(); }
    this.earned = false;
}
