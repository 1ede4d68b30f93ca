//! Heals 10 every 25 ticks.
const EFFECT = #{ pulse: #{ ticks: 25 } };

fn on_pulse(unit, pulse) { unit.heal(10); }
