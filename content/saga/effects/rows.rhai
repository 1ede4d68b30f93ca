//! Melee damage is multiplied by {rate} from the back row, and again into it.
const EFFECT = #{ hidden: true, params: #{ rate: 0.5 } };

fn on_will_deal_damage(unit, damage) {
    if damage.has_tag("melee") && in_back_row(unit) { damage.mult(this.rate); }
}

fn on_will_take_damage(unit, damage) {
    if damage.has_tag("melee") && in_back_row(unit) { damage.mult(this.rate); }
}
