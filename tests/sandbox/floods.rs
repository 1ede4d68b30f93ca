//! Scripts that set one another off, or fill the battle.

use crate::*;

fn flood(script: &str, cause: &str) {
    faults_with(&[(SCRIPT, script)], None, cause);
}

const SEPARATE: &str = "const EFFECT = #{ stacking: \"separate\" };\n";

/// Calls `work` from 400 instances as a turn begins, so that only the limit on the whole chain can stop it.
pub fn crowd(work: &str) -> String {
    format!(
        "{SEPARATE}fn on_battle_began(unit, clock) {{ for _i in 0..400 {{ unit.apply(\"evil\"); }} }}\n\
        fn on_turn_began(unit, turn) {{ {work} }}\n"
    )
}

const CHAIN: &str = "a chain of events took more than";

const FILL: &str = "for _i in 0..998 { unit.summon(\"victim\"); }";

fn storms() {
    let skills = "poke: { effects: [damage: { formula: 0 }] }\nstorm: { scope: all_allies, hits: 250, effects: [damage: { formula: 0 }] }";
    let script = each_turn(&format!("{FILL} for _i in 0..999 {{ unit.use_skill(\"storm\"); }}"));
    faults_with(&[(SCRIPT, &script), ("skills.yaml", skills)], Some(2), CHAIN);
}

fn endless_extra_turns() {
    let script = "const EFFECT = #{ extra_turns: true };\nfn on_turn_began(unit, turn) { for _i in 0..99 { unit.grant_turn(); } }";
    let mut battle = start(&[(SCRIPT, script)]);
    assert_eq!((battle.advance(), battle.outcome()), (Status::Over, Some(turnwright::Outcome::Stalemate)));
}

cases! {
    trigger_chain: flood(&format!("{SEPARATE}fn on_apply(unit, application) {{ unit.apply(\"evil\"); }}"), "handlers deep: ");
    branching_trigger_chain: flood(&crowd("unit.damage(0);").replace("\nfn on_turn", "\nfn on_will_take_damage(unit, damage) { unit.damage(0); }\nfn on_turn"), "a chain of events");
    chain_of_reactions: flood(&crowd("").replace("\nfn on_turn", "\nfn on_did_act(unit, action) { unit.use_skill(\"poke\"); }\nfn on_turn"), "a chain of events");
    queued_actions: flood(&crowd("for _i in 0..5000 { unit.use_skill(\"poke\"); }"), CHAIN);
    summons_that_leave: flood(&each_turn("loop { unit.summon(\"victim\")?.dismiss(); }"), "too many summons");
    summons_that_stay: flood(&each_turn("loop { unit.summon(\"victim\"); }"), "too many summons");
    summons_that_summon: flood(&each_turn("for _i in 0..99 { unit.summon(\"villain\"); }"), "too many summons");
    instances: flood(&format!("{SEPARATE}fn on_turn_began(unit, turn) {{ loop {{ unit.apply(\"evil\"); }} }}"), "too many effects");
    instances_that_come_and_go: flood(&crowd("for _i in 0..3000 { unit.apply(\"evil\")?.remove(); }"), "");
    state_of_many_instances: flood(&crowd("let all = []; all.pad(999, 0); this.a = all; this.b = all;").replace("stacking:", "state: #{ a: (), b: () }, stacking:"), "too much state");
    events: flood(&crowd("for _i in 0..9000 { cue(\"x\"); }"), CHAIN);
    large_events: flood(&crowd("let a = []; a.pad(999, 1); for _i in 0..80 { cue(\"x\", a); }"), CHAIN);
    long_events: flood(&crowd(&format!("for _i in 0..50 {{ cue(\"{}\"); }}", "x".repeat(1900))), CHAIN);
    long_answers: flood(&crowd("for _i in 0..50 { unit.effects; }"), CHAIN);
    searches_of_a_crowd: flood(&crowd("for _i in 0..9000 { unit.effects_of(\"evil\"); }"), "steps");
    moves_through_a_crowd: flood(&each_turn(&format!("{FILL} loop {{ unit.move_to(999); unit.move_to(1); }}")), CHAIN);
    reactions_on_a_crowd: storms();
    suspension_in_a_crowd: flood(&(crowd("") + "fn modify_effect(unit, status) { if battle.tick < 0 { status.mute(); } }"), "a chain of events");
    extra_turns: endless_extra_turns();
}
