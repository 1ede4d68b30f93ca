//! The holder waits two turns, then returns twice the damage that it took to the last attacker.
const EFFECT = #{ duration: #{ turns: 2 }, state: #{ stored: 0, attacker: () } };

fn on_decision(unit, decision) { decision.wait(); }

fn on_did_take_damage(unit, damage) {
    this.stored += damage.amount;
    this.attacker = damage.source;
}

fn on_remove(unit, removal) { if removal.reason == "expired" { this.attacker?.damage(2 * this.stored); } }
