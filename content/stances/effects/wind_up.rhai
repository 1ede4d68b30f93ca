//! Raises a club for {raise_time} s, slams every foe, then stands open for {recover_time} s.
const EFFECT = #{
    name: "Wind-up",
    states: ["raising", "recovering"],
    pulse: #{ seconds: 0.25 },
    params: #{ raise_time: 1.5, recover_time: 1 },
};

fn next_raising(unit, step) { if step.elapsed >= this.raise_time { return "recovering"; } }
// A holder that is stunned or asleep at this moment cannot act, so the slam fails.
fn exit_raising(unit, step) { unit.use_skill("slam"); }

fn update_recovering(unit, step) { if step.elapsed >= this.recover_time { this.remove(); } }

fn on_will_take_damage(unit, damage) {
    if this.state == "recovering" { damage.mult(2); }
}

// The gauge waits for the whole swing.
fn on_ctr_will_change(unit, change) {
    if change.delta > 0 { change.cancel(); }
}
