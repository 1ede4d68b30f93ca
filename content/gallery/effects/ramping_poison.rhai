//! At its n-th round end the holder loses n sixteenths of max HP; n stops at {limit}.
const EFFECT = #{
    tags: ["debuff"], pulse: #{ ticks: 1 }, stacking: "ignore",
    params: #{ limit: 15 }, state: #{ strength: 0 },
};

fn on_pulse(unit, pulse) {
    this.strength = min(this.strength + 1, this.limit);
    unit.lose("hp", this.strength * max(1, floor(unit.mhp / 16)) * pulse.scale);
}
