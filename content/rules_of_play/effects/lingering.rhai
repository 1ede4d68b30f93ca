//! Buffs that the holder gives last 2 longer.
fn on_any_will_gain_effect(unit, application) {
    if application.source == unit && application.has_tag("buff") && application.duration != () {
        application.duration += 2;
    }
}
