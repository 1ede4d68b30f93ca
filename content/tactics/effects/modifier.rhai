//! Attaches {kind}({value}) at order {order} to every write of the counter. For trying out sort orders.
const EFFECT = #{ stacking: "separate", params: #{ kind: "add", value: 0, high: 0, order: 0 } };

fn on_ctr_will_change(unit, change) {
    switch this.kind {
        "add" => change.add(this.value, this.order),
        "mult" => change.mult(this.value, this.order),
        "mult_delta" => change.mult_delta(this.value, this.order),
        "clamp" => change.clamp(this.value, this.high, this.order),
        "min" => change.min(this.value, this.order),
        "max" => change.max(this.value, this.order),
        "cancel" => change.cancel(),
    }
}
