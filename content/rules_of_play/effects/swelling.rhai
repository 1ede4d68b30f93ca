//! Doubles the stacks that the holder gains, and calls out its own before each renewal.
const EFFECT = #{ stacking: "stacks", cap: 5 };

fn on_will_gain_effect(unit, application) { application.stacks *= 2; }

fn on_reapply(unit, application) { cue("had", application.stacks_before); }
