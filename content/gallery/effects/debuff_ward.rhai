//! Each stack cancels one attempt to put a debuff on the holder, whatever its size.
const EFFECT = #{ tags: ["buff", "stealable"], stacking: "stacks" };

fn on_will_gain_effect(unit, application) {
    if application.has_tag("debuff") {
        application.cancel();
        this.stacks -= 1;
    }
}
