//! On damage, removes the oldest herald twice and itself, and then speaks.
const EFFECT = #{ priority: 9 };

fn on_did_take_damage(unit, damage) {
    let victim = unit.effect("herald");
    if victim == () { return; }
    cue("removed", #{ first: victim.remove(), second: victim.remove() });
    this.remove();
    cue("finished");
}
