//! A boss that is calm, then angry below two thirds of its HP, then desperate below one third.
// With no `pulse`, a machine steps as each of its holder's turns begins.
const EFFECT = #{ states: ["calm", "angry", "desperate"] };

fn next_calm(unit, step) { if unit.hp < unit.mhp * 2 / 3 { return "angry"; } }

fn enter_angry(unit, step) { unit.apply("atk_up", #{ until_removed: true }); }
fn next_angry(unit, step) { if unit.hp < unit.mhp / 3 { return "desperate"; } }
fn exit_angry(unit, step) { unit.remove("atk_up"); }

fn enter_desperate(unit, step) { unit.remove_tagged("debuff"); }
fn update_desperate(unit, step) { unit.heal(unit.mhp / 50); }

fn modify_spd(unit, stat) {
    if this.state == "desperate" { stat.mult(2); }
}
