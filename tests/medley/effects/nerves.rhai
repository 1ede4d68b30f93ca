//! May fumble what it has paid for.
fn on_will_act(unit, action) {
    if dice("nerves", 2, 6) == 2 { action.waste(); }
}
