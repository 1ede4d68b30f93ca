//! Heals {amount} HP every 2 seconds. A second one adds its time, up to 15 seconds.
const EFFECT = #{
    tags: ["buff"], duration: #{ seconds: 6 }, pulse: #{ seconds: 2 },
    stacking: "extend", cap: 15, params: #{ amount: 5 },
};

fn on_pulse(unit, pulse) { unit.heal(this.amount * pulse.scale); }
