//! On a position: at the end of the second round after this one, whoever stands there takes {amount} spell damage.
const EFFECT = #{
    tags: ["spell"], duration: #{ ticks: 3 }, pulse: #{ ticks: 3 }, stacking: "ignore", params: #{ amount: 40 },
};

fn on_pulse(unit, pulse) { unit.damage(this.amount * pulse.scale); }
