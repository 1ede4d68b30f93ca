//! At each round end the holder loses an eighth of max HP, and a living source heals what was really lost.
const EFFECT = #{ tags: ["debuff"], pulse: #{ ticks: 1 } };

fn on_pulse(unit, pulse) {
    let sower = this.source;
    if sower != () && sower.alive {
        sower.heal(unit.lose("hp", unit.mhp / 8 * pulse.scale));
    }
}
