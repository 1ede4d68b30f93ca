//! Once, the holder returns from a knock-out with {percent}% of max HP, before defeat is judged.
const EFFECT = #{ tags: ["buff", "stealable"], params: #{ percent: 25 } };

fn on_did_fall(unit, fall) {
    unit.revive(unit.mhp * this.percent / 100);
    this.remove();
}
