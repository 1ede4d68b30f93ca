//! The holder loses 5 HP before each action.
fn on_will_act(unit, action) { unit.lose("hp", 5); }
