//! The winners get this monster's gold, and perhaps a potion.
const EFFECT = #{ hidden: true, stays: true };

fn on_battle_ended(unit, ending) {
    if ending.winner == () || ending.winner == unit.team { return; }
    ending.winner.gain("gold", unit.gold_reward);
    if chance("drop", unit.drop_chance) { ending.winner.gain("potion", 1); }
}
