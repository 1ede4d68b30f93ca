//! Each instance applies another, so rule 6 cannot stop it.
const EFFECT = #{ stacking: "separate" };

fn on_apply(unit, application) { unit.apply("hydra"); }
