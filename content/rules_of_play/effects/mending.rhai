//! Heals {amount} every 10 ticks.
const EFFECT = #{ tags: ["buff"], pulse: #{ ticks: 10 }, params: #{ amount: 10 } };

fn on_pulse(unit, pulse) { unit.heal(this.amount * pulse.scale); }
