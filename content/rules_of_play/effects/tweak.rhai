//! Attaches one modifier to speed, at its default order or at a given one.
const EFFECT = #{ stacking: "separate", params: #{ how: "add", value: 0, order: () } };

fn modify_spd(unit, stat) {
    let order = this.order;
    if this.how == "add" { if order == () { stat.add(this.value); } else { stat.add(this.value, order); } }
    if this.how == "mult" { if order == () { stat.mult(this.value); } else { stat.mult(this.value, order); } }
    if this.how == "min" { stat.min(this.value); }
    if this.how == "max" { stat.max(this.value); }
    if this.how == "clamp" { stat.clamp(this.value, 2 * this.value); }
    if this.how == "set" { stat.set(this.value); }
}
