//! Is casting.
const EFFECT = #{ tags: ["buff"] };

fn on_apply(unit, application) { unit.cue("chant"); }
