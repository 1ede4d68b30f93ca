//! Remembers who hit its holder, and the first such action, for a later pulse.
const EFFECT = #{ state: #{ culprits: [], insult: () } };

fn on_foe_did_act(unit, action) {
    if action.source !in this.culprits { this.culprits.push(action.source); }
    if this.insult == () { this.insult = action; }
}

fn on_pulse(unit, pulse) {
    for culprit in this.culprits { culprit.damage(1); }
    if this.insult != () { unit.use_skill(this.insult.skill, this.insult.source); }
}
