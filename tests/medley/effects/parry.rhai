//! May pay 1 MP to halve a blow, or to answer it.
fn on_will_take_damage(unit, damage) {
    if unit.mp < 1 || damage.reaction { return; }
    let answer = unit.ask("parry", ["take", "halve", "riposte"]);
    if answer == "take" { return; }
    unit.lose("mp", 1);
    if answer == "halve" { damage.mult(0.5); } else { unit.use_skill("strike"); }
}
