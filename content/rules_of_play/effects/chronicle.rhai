//! Calls out each step of a hit that it makes or takes.
fn on_will_act(unit, action) { cue("will_act", #{ skill: action.skill, targets: action.targets, single: action.single }); }
fn on_will_take_hit(unit, hit) { cue("will_take_hit", #{ number: hit.number, element: hit.element }); }
fn on_will_deal_hit(unit, hit) { cue("will_deal_hit", #{ accuracy: hit.accuracy, critical: hit.critical_chance }); }
fn on_will_deal_damage(unit, damage) { cue("will_deal", damage.amount); damage.add(0.5); }
fn on_will_take_damage(unit, damage) { cue("will_take", damage.amount); damage.mult(0.5); }
fn on_absorb_damage(unit, damage) { cue("absorb", damage.amount); damage.absorb(4); }
fn on_hp_did_change(unit, change) { cue("stored", #{ from: change.from, to: change.to, delta: change.delta }); }
fn on_did_deal_damage(unit, damage) { cue("did_deal", #{ amount: damage.amount, absorbed: damage.absorbed }); }
fn on_did_take_damage(unit, damage) {
    cue("did_take", #{
        resistance: damage.resistance, critical: damage.critical, pool: damage.pool, skill: damage.skill,
        cause: damage.cause, tags: damage.tags, target: damage.target, reaction: damage.reaction,
    });
}
fn on_did_deal_hit(unit, hit) { cue("did_deal_hit", hit.damage); }
fn on_did_take_hit(unit, hit) { cue("did_take_hit"); }
fn on_did_evade(unit, hit) { cue("did_evade", hit.source); }
fn on_did_act(unit, action) { cue("did_act", action.targets); }
