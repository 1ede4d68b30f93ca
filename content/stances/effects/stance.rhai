//! A platform hero: idle, running, crouching to jump, in the air, or attacking.
const EFFECT = #{
    states: ["idle", "run", "crouch", "in_air", "attack"],
    pulse: #{ seconds: 0.05 },
    params: #{ crouch_time: 0.1, air_time: 0.6, attack_time: 0.75, stride: 1 },
    state: #{ x: 0 },
};

// On each beat, `next_<state>` may name a successor; then the current state's `update_` runs.
fn next_idle(unit, step) {
    if unit.input("attack") { return "attack"; }
    if unit.input("jump") { return "crouch"; }
    if unit.input("direction") != 0 { return "run"; }
}

fn next_run(unit, step) {
    if unit.input("attack") { return "attack"; }
    if unit.input("jump") { return "crouch"; }
    if unit.input("direction") == 0 { return "idle"; }
}
fn update_run(unit, step) { this.x += unit.input("direction") * this.stride; }

// The crouch reads no input, so a jump cannot be called off.
fn next_crouch(unit, step) { if step.elapsed >= this.crouch_time { return "in_air"; } }

fn next_in_air(unit, step) { if step.elapsed >= this.air_time { return "idle"; } }
fn update_in_air(unit, step) { this.x += unit.input("direction") * this.stride; }
fn exit_in_air(unit, step) { unit.cue("dust"); }

// Nor does the attack, until it is over.
fn enter_attack(unit, step) { unit.use_skill("knife"); }
fn next_attack(unit, step) { if step.elapsed >= this.attack_time { return "idle"; } }

// Other hooks can read the state: blows pass under a hero in the air.
fn on_will_take_hit(unit, hit) {
    if this.state == "in_air" { hit.accuracy = 0; }
}
