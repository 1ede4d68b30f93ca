//! Deals {damage} damage every 4 seconds. Up to five bite at once, each on its own clock.
const EFFECT = #{
    tags: ["debuff"], duration: #{ seconds: 20 }, pulse: #{ seconds: 4 },
    stacking: "separate", cap: 5, params: #{ damage: 3 },
};

fn on_pulse(unit, pulse) { unit.damage(this.damage * pulse.scale); }
