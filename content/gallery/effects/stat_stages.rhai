//! Changes to a stat add into one stage from -6 to +6; each stage up adds half of the base.
const EFFECT = #{ params: #{ stat: "atk", change: 1 }, state: #{ stages: #{} } };

fn on_apply(unit, application) { this.add_change(); }

fn on_reapply(unit, application) { this.add_change(); }

fn add_change() {
    let stage = this.stages.get(this.stat) ?? 0;
    this.stages[this.stat] = clamp(stage + this.change, -6, 6);
}

fn modify_stat(unit, stat) {
    let stage = this.stages.get(stat.name) ?? 0;
    if stage > 0 { stat.mult((2 + stage) / 2); }
    if stage < 0 { stat.mult(2 / (2 - stage)); }
}
