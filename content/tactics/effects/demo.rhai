//! Hands out a cursed sword, slow, stop and haste, and ends the battle after {turns} turns.
// It hears the turn check last, so it sees only turns that nothing has denied.
const EFFECT = #{ name: "Demo Script", priority: -1, params: #{ ticks: 15, turns: 24 } };

// The field holds this, so `unit` is whoever is about to act.
fn on_turn_check(unit, check) {
    let coming = battle.turn + 1;
    if coming == 1 { unit.equip("cursed_sword"); }
    if coming == 2 { unit.apply("slow", #{ ticks: this.ticks }); }
    if coming == 3 { unit.apply("stop", #{ ticks: this.ticks }); }
    if coming == 4 { unit.apply("haste", #{ ticks: this.ticks }); }
    if coming >= 11 { unit.unequip("cursed_sword"); }
}

fn on_turn_ended(unit, turn) {
    if battle.turn >= this.turns { end_battle(); }
}
