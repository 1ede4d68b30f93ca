//! Weapons deal {side} times the damage from the side, and {back} times from behind.
const EFFECT = #{ params: #{ side: 1.25, back: 1.5 } };

fn on_will_take_damage(unit, damage) {
    if !damage.has_tag("weapon") { return; }
    switch face_struck(tile_of(damage.source), unit) {
        "side" => { damage.mult(this.side); cue("from the side"); }
        "back" => { damage.mult(this.back); cue("from behind"); }
    }
}
