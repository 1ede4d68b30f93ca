//! A hero who is standing after a win earns XP, and levels up to {top_level}.
const EFFECT = #{ hidden: true, params: #{ top_level: 20 } };

fn on_battle_ended(unit, ending) {
    if ending.winner != unit.team { return; }
    unit.gain("xp", xp_of_foes(unit));
    while unit.level < this.top_level && unit.xp >= xp_to_next(unit.level) {
        unit.lose("xp", xp_to_next(unit.level));
        unit.set_base("level", unit.level + 1);
    }
}
