//! Absorbs {points} more damage, and lets the excess through.
const EFFECT = #{ tags: ["buff", "stealable"], stacking: "replace", params: #{ size: 50 }, state: #{ points: 0 } };

fn on_apply(unit, application) { this.points = this.size; }

fn on_absorb_damage(unit, damage) {
    this.points -= damage.absorb(this.points);
    if this.points == 0 { this.remove(); }
}
