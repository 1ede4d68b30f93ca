//! Whatever the holder tries, it hits its weakest ally for 5 instead.
fn on_will_act(unit, action) {
    action.skill = "hit_5";
    action.target = lowest(unit.allies, "hp");
}
