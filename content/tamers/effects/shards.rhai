//! A creature that comes in takes {percent}% of its max HP as stone damage.
const EFFECT = #{ params: #{ percent: 12.5 } };

fn on_did_join(unit, arrival) {
    unit.damage(unit.mhp * this.percent / 100, #{ element: "stone" });
}
