//! A rule for the field: wet and chilled together, or chilled twice, become frozen.
fn on_did_gain_effect(unit, application) {
    let chills = unit.effect("chilled")?.stacks ?? 0;
    if chills >= 2 || (chills == 1 && unit.has("wet")) {
        unit.remove("wet");
        unit.remove("chilled");
        unit.apply("frozen", #{ source: application.source });
    }
}
