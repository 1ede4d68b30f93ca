//! Once, the holder hangs on with 1 HP.
fn on_will_fall(unit, fall) {
    fall.cancel();
    unit.set("hp", 1);
    this.remove();
}
