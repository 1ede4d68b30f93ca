//! Deals {damage} damage every 2 seconds. A second one restarts the timer.
const EFFECT = #{
    tags: ["debuff"], duration: #{ seconds: 6 }, pulse: #{ seconds: 2 },
    stacking: "refresh", params: #{ damage: 4 },
};

fn on_pulse(unit, pulse) { unit.damage(this.damage * pulse.scale); }
