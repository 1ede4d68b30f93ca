//! Attack gains 10 a stack and 1 on the holder's turn, and is doubled below half HP.
const EFFECT = #{ stacking: "stacks" };

fn modify_atk(unit, stat) {
    if unit.hp < unit.mhp / 2 { stat.mult(2); }
    if battle.actor == unit { stat.add(1); }
    stat.add(10 * this.stacks);
}
