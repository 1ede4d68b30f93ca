//! Until damaged, the holder fights for the other side under AI control, but still counts for its own.
const EFFECT = #{ tags: ["debuff"], duration: #{ ticks: 32 } };

fn modify_allegiance(unit, stat) {
    for team in battle.teams {
        if team != unit.team { stat.set(team); }
    }
}

fn on_decision(unit, decision) { decision.use_ai(); }

fn on_did_take_damage(unit, damage) { if damage.amount > 0 { this.remove(); } }
