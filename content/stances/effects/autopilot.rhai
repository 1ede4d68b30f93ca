//! Stands in for a player: runs in, attacks, and jumps over a slam.
const EFFECT = #{ pulse: #{ seconds: 0.25 }, state: #{ warned_for: 0 } };

fn on_pulse(unit, pulse) {
    let warned = unit.foes.some(|foe| foe.effect("wind_up")?.state == "raising");
    let far = battle.tick < 1;
    this.warned_for = if warned { this.warned_for + 0.25 } else { 0 };
    unit.set_input("direction", if far { 1 } else { 0 });
    unit.set_input("attack", !far && !warned);
    unit.set_input("jump", this.warned_for == 1);
}
