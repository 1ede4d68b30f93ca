//! The holder's summoning skills fill its side up to {slots} units with minions, which leave when it falls.
const EFFECT = #{ params: #{ slots: 3 } };

fn modify_skill(unit, skill) {
    let full = unit.allies.len() >= this.slots || unit.team.free_positions == 0;
    if full && skill.has_tag("summoning") { skill.bar("no free slot"); }
}

fn on_did_act(unit, action) {
    if !action.has_tag("summoning") { return; }
    for _slot in unit.allies.len()..this.slots { unit.summon("minion"); }
}

fn on_did_fall(unit, fall) {
    for other in battle.units { if other.summoner == unit { other.dismiss(); } }
}
