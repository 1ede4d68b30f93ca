//! Weather for 5 rounds: fire does half its damage.
const EFFECT = #{ tags: ["weather"], duration: #{ ticks: 5 }, stacking: "ignore" };

fn on_apply(unit, application) {
    for other in this.holder.effects_tagged("weather") { if other != this { other.remove(); } }
}

fn on_will_take_damage(unit, damage) { if damage.element == "fire" { damage.mult(0.5); } }
