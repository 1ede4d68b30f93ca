//! For 1 to 4 actions, each has a {percent}% chance to be lost, unpaid, and to hurt the holder for {amount}.
const EFFECT = #{ tags: ["debuff"], stacking: "ignore", params: #{ percent: 33, amount: 12 }, state: #{ count: 0 } };

fn on_apply(unit, application) { this.count = roll("confusion_count", 2, 5); }

fn on_will_act(unit, action) {
    this.count -= 1;
    if this.count == 0 {
        this.remove();
    } else if chance("self_hit", this.percent) {
        action.cancel();
        unit.damage(this.amount);
    }
}
