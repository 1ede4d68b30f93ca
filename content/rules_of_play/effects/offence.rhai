//! Adds attack to defence: the whole attack, or only its base.
const EFFECT = #{ params: #{ whole: true } };

fn modify_def(unit, stat) { stat.add(if this.whole { unit.atk } else { unit.base("atk") + stat.base }); }
