//! One random stealable buff moves to the caster as it is, with at most {longest} ticks left.
const EFFECT = #{ instant: true, params: #{ longest: 120 } };

fn on_apply(unit, application) {
    let buff = pick("loot", unit.effects_tagged("stealable"));
    if buff == () || !buff.transfer(this.source ?? unit) { return; }
    if (buff.time_left ?? 0) > this.longest { buff.time_left = this.longest; }
}
