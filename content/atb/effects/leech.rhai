//! Moves {amount} HP to its source every 3 seconds. Each source has its own.
const EFFECT = #{
    tags: ["debuff"], duration: #{ seconds: 9 }, pulse: #{ seconds: 3 },
    stacking: "per_source", params: #{ amount: 3 },
};

fn on_pulse(unit, pulse) {
    let taken = unit.damage(this.amount * pulse.scale);
    this.source?.heal(taken);
}
