//! State that is easy to lose on the way into a save or a party.

use serde_json::{Value as Json, json};
use turnwright::{Application, Battle, Command, Party, Rules, Setup, Status, protocol::Server};

use crate::support::*;

fn fought(rules: &Rules) -> Battle {
    let mut battle = Battle::new(rules, &Setup::default()).unwrap();
    assert_eq!(battle.advance(), Status::Over);
    battle
}

fn restored(battle: &Battle, rules: &Rules) -> Battle {
    let (restored, notes) = Battle::restore(rules, battle.save().as_bytes()).unwrap();
    assert_eq!(notes, [""; 0]);
    restored
}

fn with_bag(potions: u32) -> Rules {
    duel_with(&[
        ("bag.rhai", &format!("const EFFECT = #{{ lasting: true, state: #{{ potions: {potions} }} }};")),
        ("encounters.yaml", "fight: { teams: { heroes: [hero], monsters: [orc] }, team_effects: { heroes: [bag] } }"),
    ])
}

#[test]
fn state_that_no_script_has_written_is_kept() {
    let potions = |battle: &Battle| battle.view().effects[0].values["potions"].clone();
    let (mut battle, patched) = (Battle::new(&with_bag(8), &hosted()).unwrap(), with_bag(3));
    assert_eq!(potions(&restored(&battle, &patched)), 8);
    assert_eq!(potions(&carried(&battle, &patched)), 8);
    assert_eq!(potions(&carried(&restored(&fought(&with_bag(8)), &patched), &patched)), 8);
    battle.reload(&patched).unwrap();
    assert_eq!(potions(&restored(&battle, &with_bag(5))), 8);
    assert_eq!(potions(&Battle::new(&patched, &hosted()).unwrap()), 3);
}

#[test]
fn an_input_that_held_its_default_is_kept() {
    let aimed = ("formula: a.atk * 2", r#"formula: 'a.atk + a.input("aim")'"#);
    let mut battle = Battle::new(&patched(&[aimed]), &hosted()).unwrap();
    battle.set_input("hero", "aim", 0).unwrap();
    battle.reload(&patched(&[aimed, ("aim: 0", "aim: 7")])).unwrap();
    assert_eq!(battle.preview(&Command::skill("hero", "smash").on("imp")).unwrap().changes[0].typical, -25);
}

#[test]
fn each_instance_from_a_source_that_stays_behind_is_carried() {
    let rules = duel_with(&[
        (
            "curse.rhai",
            "const EFFECT = #{ lasting: true, stacking: \"per_source\" };\nfn modify_def(unit, stat) { stat.add(-1); }",
        ),
        ("encounters.yaml", "fight: { teams: { heroes: [hero], monsters: [orc, orc, orc] } }"),
    ]);
    let mut battle = Battle::new(&rules, &Setup::default()).unwrap();
    for source in ["orc", "orc#2", "orc#3", "hero"] {
        battle.apply(&Application { source: Some(source.into()), ..Application::new("curse", "hero") }).unwrap();
    }
    assert_eq!(battle.advance(), Status::Over);
    let third = carried(&carried(&battle, &rules), &rules);
    assert_eq!((effects(&third, "hero").len(), unit(&third, "hero").stats["def"]), (4, -4));
}

#[test]
fn like_passives_each_keep_their_own_state() {
    let script =
        "const EFFECT = #{ lasting: true, stacking: \"separate\", params: #{ step: 1 }, state: #{ count: 0 } };
        fn on_did_act(unit, action) { this.count += this.step; }";
    let units = "hero: { stats: { mhp: 9, atk: 50, spd: 9 }, skills: [hit], effects: [tally, { effect: tally, params: { step: 5 } }] }
orc: { stats: { mhp: 50 } }";
    let rules = duel_with(&[("tally.rhai", script), ("units.yaml", units)]);
    let held = unit(&carried(&fought(&rules), &rules), "hero").effects;
    assert_eq!(held.iter().map(|effect| effect.values["count"].clone()).collect::<Vec<_>>(), [1, 5]);
}

#[test]
fn the_lasting_scripts_of_skills_and_of_an_ai_are_carried() {
    let uses = "const EFFECT = #{ lasting: true, state: #{ used: 0 } };
        fn on_did_act(unit, action) { this.used += 1; }
        fn modify_skill(unit, skill) { if this.used >= 1 { skill.bar(\"spent\"); } }";
    let mind = "const EFFECT = #{ lasting: true, state: #{ fights: 0 } };\nfn on_battle_began(unit, clock) { this.fights += 1; }";
    let files = |skills| {
        let units = "hero: { stats: { mhp: 9, atk: 50, spd: 9 }, skills: [hit, kick], ai: { script: mind, weighted: { hit: 1 } } }
orc: { stats: { mhp: 50 } }";
        duel_with(&[("uses.rhai", uses), ("mind.rhai", mind), ("skills.yaml", skills), ("units.yaml", units)])
    };
    let rules = files("hit: { script: uses, effects: [damage: { formula: a.atk }] }\nkick: { like: hit }");
    let mut second = carried(&restored(&fought(&rules), &rules), &rules);
    second.advance();
    let barred: Vec<_> = second.commands("hero").unwrap().into_iter().map(|entry| entry.barred.is_some()).collect();
    assert_eq!((barred, effects(&second, "hero").len()), (vec![true, false], 0));
    let party = second.party("heroes").unwrap();
    assert_eq!(party.members[0].effects.iter().find(|effect| effect.ai).unwrap().state["fights"], 2);

    let unscripted = files("hit: { effects: [damage: { formula: a.atk }] }\nkick: { like: hit, script: uses }");
    let (_, notes) = Battle::carry_over(&unscripted, &Setup { party: Some(party), ..hosted() }).unwrap();
    assert_eq!(notes, ["dropped `uses` from hero: it is not the script of `hit`"]);
}

#[test]
fn a_party_is_front_rank_first_and_brings_what_lies_on_its_positions() {
    let rules = duel_with(&[
        ("lunge.rhai", "const EFFECT = #{ instant: true };\nfn on_apply(unit, application) { unit.move_to(1); }"),
        ("rune.rhai", "const EFFECT = #{ lasting: true };\nfn modify_def(unit, stat) { stat.add(4); }"),
        ("encounters.yaml", "fight: { teams: { heroes: [hero, hero, orc], monsters: [orc] } }"),
    ]);
    let mut battle = Battle::new(&rules, &hosted()).unwrap();
    battle.apply(&Application::new("lunge", "orc")).unwrap();
    battle.apply(&Application::new("rune", "position:heroes:2")).unwrap();
    let line = carried(&battle, &rules).view().units.into_iter().map(|unit| (unit.id, unit.rank, unit.stats["def"]));
    assert_eq!(json!(line.take(3).collect::<Vec<_>>()), json!([["orc", 1, 0], ["hero", 2, 4], ["hero#2", 3, 0]]));
}

#[test]
fn a_machine_goes_on_counting_in_the_next_battle() {
    let script = "const EFFECT = #{ lasting: true, pulse: #{ turns: 1 }, states: [\"egg\", \"chick\"] };
        fn next_egg(unit, step) { if step.elapsed >= 2 { return \"chick\"; } }";
    let rules = duel_with(&[("egg.rhai", script)]);
    let mut first = Battle::new(&rules, &Setup::default()).unwrap();
    first.apply(&Application::new("egg", "hero")).unwrap();
    first.advance();
    let mut second = carried(&first, &rules);
    assert_eq!(unit(&second, "hero").effects[0].state.as_deref(), Some("egg"));
    second.advance();
    assert_eq!(unit(&second, "hero").effects[0].state.as_deref(), Some("chick"));
}

#[test]
fn a_place_that_an_effect_cannot_have_is_an_error() {
    for place in [json!({ "position": 1 }), json!({ "skill": "strike", "ai": true })] {
        let mut effect = place;
        effect["effect"] = "curse".into();
        let party = json!({ "team": "heroes", "members": [{ "unit": "hero", "effects": [effect] }] });
        let party: Party = serde_json::from_value(party).unwrap();
        let error = Battle::new(&quest(), &Setup { party: Some(party), ..hosted() }).unwrap_err();
        assert!(error.to_string().contains("only the team's a `position`"), "{error}");
    }
}

/// Saves a battle of 120 units through the protocol, once each has kept seven rosters and `note`, and restores it.
fn through_the_protocol(note: &str) -> Json {
    // 120 x 840 of this id are 20 MB.
    let kind = &*"skeleton".repeat(25);
    let (mut server, side) = (Server::new(), vec![kind; 60].join(", "));
    let mut call = |method: &str, params: Json| -> Json {
        let request = json!({ "method": method, "params": params }).to_string();
        serde_json::from_str(&server.handle(request.as_bytes())).unwrap()
    };
    let files = json!({
        "pack.yaml": "id: crowd",
        "rules.yaml": "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nteam_size: 60\ninputs: { note: '' }\nscheduler: { rounds: { speed: spd } }",
        "units.yaml": format!("{kind}: {{ stats: {{ mhp: 9 }}, effects: [memory] }}"),
        "encounters.yaml": format!("crowd: {{ teams: {{ a: [{side}], b: [{side}] }} }}"),
        "memory.rhai": "const EFFECT = #{ state: #{ seen: [] } };
            fn on_turn_began(unit, turn) { let all = battle.units; this.seen = all + all + all + all + all + all + all; }",
    });
    let rules = call("load", json!({ "packs": [{ "files": files }] }))["result"]["rules"].take();
    let battle = call("start", json!({ "rules": rules }))["result"]["battle"].take();
    let played = call("play", json!({ "battle": battle, "inputs": vec!["step"; 365] }));
    let events = played["result"]["events"].as_array().unwrap();
    assert_eq!(events.iter().find(|event| event["type"] == "fault"), None);
    assert!(events.last().unwrap()["turn"].as_u64() >= Some(120));
    for unit in events.iter().filter(|event| event["type"] == "joined").map(|event| &event["unit"]) {
        call(
            "play",
            json!({ "battle": battle, "inputs": [{ "set_input": { "unit": unit, "input": "note", "value": note } }] }),
        );
    }
    let mut saved = call("save", json!({ "battle": battle }));
    match saved.get_mut("result").map(Json::take) {
        Some(save) => call("restore", json!({ "rules": rules, "save": save })),
        None => saved,
    }
}

#[test]
fn what_the_protocol_saves_it_restores() {
    assert_eq!(through_the_protocol("")["result"]["notes"], json!([]));
    let refusal = through_the_protocol(&"é".repeat(25_000));
    assert_eq!(refusal["error"]["message"], "this battle's save would not fit in a `restore` request of 16 MiB");
}
