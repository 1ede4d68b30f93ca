//! Every 3 ticks the holder takes {percent}% of the attack that the source had when it applied this.
const EFFECT = #{
    tags: ["debuff"], duration: #{ ticks: 12 }, pulse: #{ ticks: 3 }, stacking: "replace",
    params: #{ percent: 50 }, state: #{ attack: 0 },
};

fn on_apply(unit, application) { this.attack = this.source?.atk ?? 0; }

fn on_pulse(unit, pulse) { unit.damage(this.attack * this.percent / 100 * pulse.scale); }
