//! Max HP and HP both rise by {percent}% of max HP, and fall by as much at the end, leaving at least 1.
const EFFECT = #{ tags: ["buff"], duration: #{ ticks: 20 }, params: #{ percent: 30 }, state: #{ bonus: 0 } };

fn on_apply(unit, application) {
    this.bonus = floor(unit.mhp * this.percent / 100);
    unit.gain("hp", this.bonus);
}

fn modify_mhp(unit, stat) { stat.add(this.bonus); }

fn on_remove(unit, removal) { unit.set("hp", max(1, unit.hp - this.bonus)); }
