//! Simulations: agreement with the hard-coded peers, with the log, and across threads.

use std::{
    collections::{BTreeMap, BTreeSet},
    process::Command,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use serde_json::Value as Json;
use turnwright::{
    Battle, Cause, Comparison, Happening, Packs, Rules, ScenarioOptions, Setup, Simulation, Statistics, Status,
};

fn load(packs: Packs) -> Rules {
    packs.load().unwrap_or_else(|problems| panic!("{problems}"))
}

fn simulate(rules: &Rules, seeds: std::ops::Range<u64>) -> Statistics {
    let simulation = Simulation::new(rules, None).unwrap();
    simulation.report(&simulation.run(seeds))
}

/// The hero fells the foe with its first hit, unless `brain` does something else.
fn duel(brain: &str, test: &str) -> Packs {
    let files = [
        ("pack.yaml", "id: duel\nversion: 1.0.0"),
        (
            "rules.yaml",
            "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nmax_turns: 20\nscheduler: { rounds: { speed: spd } }",
        ),
        ("skills.yaml", "hit: { effects: [damage: { formula: 10 }] }"),
        (
            "units.yaml",
            "hero: { stats: { mhp: 10, spd: 2 }, skills: [hit], effects: [brain] }\nfoe: { stats: { mhp: 10 } }",
        ),
        ("encounters.yaml", "duel: { teams: { heroes: [hero], foes: [foe] } }"),
        ("effects/brain.rhai", brain),
        ("tests/balance.yaml", test),
    ];
    Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())))
}

fn sim(arguments: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_turnwright")).arg("sim").args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn skirmish_plays_like_the_hard_coded_peers() {
    let found: Json = serde_json::from_str(&sim("skirmish --battles 40000 --json")).unwrap();
    assert!((found["mean_turns"].as_f64().unwrap() - 103.14).abs() <= 0.4, "{}", found["mean_turns"]);
    assert!((found["wins"]["heroes"].as_f64().unwrap() / 400.0 - 49.1).abs() <= 1.0, "{}", found["wins"]);
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    for what in
        ["gallery --json", "skirmish --csv --versus hard_mode", "skirmish --json --sweep units.wolf.stats.spd=100,150"]
    {
        let [one, three] = [1, 3].map(|threads| sim(&format!("{what} --battles 70 --threads {threads}")));
        assert_eq!(one, three, "{what}");
    }
}

#[test]
fn the_statistics_are_the_sums_of_the_logs() {
    let (rules, mut sums) = (load(Packs::new().add_built_in("gallery")), BTreeMap::<_, f64>::new());
    let found = simulate(&rules, 0..10);
    for seed in 0..10 {
        let mut battle = Battle::new(&rules, &Setup { seed, ..Default::default() }).unwrap();
        assert_eq!(battle.advance(), Status::Over);
        if found.seeds.longest == Some(seed) {
            assert_eq!(battle.turns(), found.turns.max);
        }
        for event in battle.take_events() {
            let mut add = |key: String, amount: f64| *sums.entry(key).or_default() += amount / 10.0;
            let (target, delta) = match event.kind {
                Happening::Damage { target, pool, from, to, .. }
                | Happening::Healed { target, pool, from, to, .. }
                | Happening::PoolChanged { unit: target, pool, from, to, .. }
                    if pool == "hp" =>
                {
                    (target, to - from)
                }
                Happening::TurnBegan { .. } => {
                    add("turns".to_owned(), 1.0);
                    continue;
                }
                _ => continue,
            };
            let what = if delta < 0.0 { "damage" } else { "healing" };
            match event.cause {
                Cause::Skill(id) => add(format!("skill {id} {what}"), delta.abs()),
                Cause::Effect(id) => add(format!("effect {id} {what}"), delta.abs()),
                _ => continue,
            }
            add(format!("unit {target} {what}"), delta.abs());
        }
    }
    let agrees = |key: String, figure: f64| assert!((sums.get(&key).unwrap_or(&0.0) - figure).abs() < 1e-3, "{key}");
    agrees("turns".to_owned(), found.mean_turns);
    let skills = found.skills.iter().map(|(id, skill)| {
        (format!("skill {id}"), skill.damage + skill.own_side_damage, skill.healing + skill.foe_healing)
    });
    let effects = found.effects.iter().map(|(id, effect)| {
        (format!("effect {id}"), effect.damage + effect.own_side_damage, effect.healing + effect.foe_healing)
    });
    let units = found
        .units
        .iter()
        .filter(|(_, unit)| unit.team.is_some())
        .map(|(id, unit)| (format!("unit {id}"), unit.damage_taken, unit.healing_taken));
    for (key, damage, healing) in skills.chain(effects).chain(units) {
        agrees(format!("{key} damage"), damage);
        agrees(format!("{key} healing"), healing);
    }
}

#[test]
fn stalemates_and_faults_are_counted_apart_each_with_a_seed() {
    let brain = r#"
        const EFFECT = #{ state: #{ mood: 0 } };
        fn on_battle_began(unit, clock) { this.mood = roll("mood", 1, 3); }
        fn on_decision(unit, decision) {
            if this.mood == 2 { decision.wait(); }
            if this.mood == 3 { unit.heal(1 / (this.mood - 3)); }
        }"#;
    let rules = load(duel(brain, ""));
    let found = simulate(&rules, 0..60);
    assert_eq!((found.wins["heroes"] + found.stalemates + found.faults, found.wins["foes"]), (60, 0));
    assert_eq!(found.win_percent["heroes"].unwrap().value, 100.0);
    let reopened = |seed: Option<u64>| {
        let mut battle = Battle::new(&rules, &Setup { seed: seed.unwrap(), ..Default::default() }).unwrap();
        battle.advance();
        (battle.outcome(), battle.faults().len())
    };
    assert_eq!(reopened(found.seeds.stalemate), (Some(turnwright::Outcome::Stalemate), 0));
    assert_eq!(reopened(found.seeds.fault).1, 1);
}

#[test]
fn uptime_prevention_and_lost_turns_are_credited_to_their_effect() {
    // The hero sits out round 1, then hits for 4 in rounds 2 to 4.
    let brain = "fn modify_can_act(unit, stat) { if battle.round == 1 { stat.set(false); } }
        fn on_will_deal_damage(unit, damage) { damage.mult(0.4); }";
    let brain = &simulate(&load(duel(brain, "")), 0..2).effects["brain"];
    assert_eq!((brain.turns_denied, brain.damage_prevented, brain.uptime_percent), (1.0, 18.0, 50.0));
}

/// A battle of three on one, in which `script` is the field's and nobody acts. It is called off after ten ticks.
fn staged(script: &str) -> Statistics {
    let director = format!(
        "const EFFECT = #{{ pulse: #{{ ticks: 1 }}, stays: true }};
        fn on_pulse(unit, pulse) {{
            if unit.id != \"boss\" {{ return; }}
            let all = battle.units;
            let a = all.find(|unit| unit.id == \"a\");
            let b = all.find(|unit| unit.id == \"b\");
            let tick = battle.tick;
            {script}
            if tick == 10 {{ for foe in unit.foes {{ foe.knock_out(); }} }}
        }}"
    );
    let files = [
        ("pack.yaml", "id: staged"),
        ("rules.yaml", "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nscheduler: { ctr: { speed: spd } }"),
        (
            "units.yaml",
            "a: { stats: { mhp: 10 } }\nb: { like: a }\nc: { like: a }\nboss: { like: a, effects: [curse] }",
        ),
        ("encounters.yaml", "fight: { teams: { heroes: [a, b, c], foes: [boss] }, field: [director] }"),
        ("effects/director.rhai", &director),
        ("effects/curse.rhai", ""),
        ("effects/mark.rhai", r#"const EFFECT = #{ stacking: "separate", stays: true };"#),
    ];
    let packs = Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())));
    let found = simulate(&load(packs), 0..3);
    assert_eq!(found.wins["foes"], 3, "{:?}", found.first_fault);
    found
}

#[test]
fn uptime_is_the_share_of_a_living_unit_s_time() {
    let uptimes = |found: &Statistics, effect: &str| {
        let effect = &found.effects[effect];
        (effect.uptime_percent, ["a", "b", "boss"].map(|unit| effect.uptime_by_unit.get(unit).copied().unwrap_or(0.0)))
    };
    let plain = staged("");
    assert_eq!(uptimes(&plain, "curse"), (25.0, [0.0, 0.0, 100.0]));
    assert_eq!(uptimes(&plain, "director"), (100.0, [100.0; 3]));
    // Ticks 2 to 10 under two instances that overlap.
    let twice = staged(r#"if tick == 2 || tick == 4 { a.apply("mark"); } if tick == 6 { a.effect("mark").remove(); }"#);
    assert_eq!(uptimes(&twice, "mark"), (20.0, [80.0, 0.0, 0.0]));
    // It lives for 2 ticks, and holds the mark for the second of them.
    let fallen = staged(r#"if tick == 1 { a.apply("mark"); } if tick == 2 { a.knock_out(); }"#);
    assert_eq!(uptimes(&fallen, "mark"), (100.0 / 32.0, [50.0, 0.0, 0.0]));
    // The front rank is marked from tick 2, and changes hands at tick 5.
    let moved = staged(r#"if tick == 2 { a.position.apply("mark"); } if tick == 5 { b.move_to(1); }"#);
    assert_eq!(uptimes(&moved, "mark"), (20.0, [30.0, 50.0, 0.0]));
}

#[test]
fn costs_and_harm_to_one_s_own_side_are_not_damage_dealt() {
    let files = [
        ("pack.yaml", "id: quake"),
        ("rules.yaml", "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nscheduler: { rounds: { speed: spd } }"),
        (
            "skills.yaml",
            "quake: { scope: everyone, costs: { hp: 7 }, effects: [heal: { formula: 2 }, damage: { formula: 10 }] }",
        ),
        (
            "units.yaml",
            "ada: { stats: { mhp: 100, spd: 9 }, skills: [quake] }\ncy: { stats: { mhp: 100 } }\n\
             bo: { stats: { mhp: 10 }, pools: { hp: 7 } }",
        ),
        ("encounters.yaml", "duel: { teams: { left: [ada, cy], right: [bo] } }"),
    ];
    let packs = Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())));
    let found = simulate(&load(packs), 0..2);
    let (ada, quake) = (&found.units["ada"], &found.skills["quake"]);
    // Bo has 7 + 2 to lose. Ada pays 7, heals 2 and takes 10; Cy, at full health, only takes 10.
    assert_eq!([ada.damage, ada.own_side_damage, ada.healing, ada.foe_healing], [9.0, 27.0, 2.0, 2.0]);
    assert_eq!([quake.damage, quake.own_side_damage, quake.healing, quake.foe_healing], [9.0, 27.0, 2.0, 2.0]);
}

#[test]
fn a_simulate_step_carries_on_from_earlier_steps_and_changes_nothing() {
    let failures = |head: &str, before: &str, bounds: &str| {
        let simulate = format!("simulate: {{ battles: 5, expect: {{ {bounds} }} }}");
        let test = format!(
            "- {{ name: x, encounter: duel, {head} steps: [{before}, {simulate}, expect: {{ hero.alive: true }}] }}"
        );
        let rules = duel("", &test).set("units.foe.stats.mhp=40").load().unwrap();
        let report = rules.scenarios().unwrap()[0].run(ScenarioOptions::default());
        report.failures.iter().map(|failure| failure.message().to_owned()).collect::<Vec<_>>()
    };
    let hits = |count: u32| format!("skills.hit.uses: [{count}, {count}], units.hero.turns: [0, 4]");
    assert_eq!(failures("", "expect: { foe.hp: 40 }", &hits(4)), [""; 0]);
    assert_eq!(failures("", "set: { foe.hp: 15 }", &hits(2)), [""; 0]);
    // The open turn is spent, so the other three hits take three more.
    let spent = "turn: hero, use: { user: hero, skill: hit }";
    assert_eq!(failures("", spent, "skills.hit.uses: [3, 3], units.hero.turns: [3, 3]"), [""; 0]);
    assert_eq!(failures("", "turn: hero", "skills.hit.uses: [4, 4], units.hero.turns: [3, 3]"), [""; 0]);
    assert_eq!(
        failures("host_teams: [heroes],", "command: { unit: hero, skill: hit, target: foe }", &hits(3)),
        [""; 0]
    );
    assert_eq!(failures("", "set: { foe.hp: 0 }", &hits(0)), ["the battle is already over"]);
}

#[test]
fn the_page_is_readable_for_one_battle_and_for_many_teams() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    let teams: Vec<_> = (1..=7).map(|team| format!("team{team}:\t[wolf]")).collect();
    let teams = format!("encounters.skirmish.teams={{{}}}", teams.join(","));
    sim(&format!("skirmish --battles 1 --set {teams} --html {}", page.display()));
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("1 battle; ") && page.contains("From seed 1."));
    let colours: BTreeSet<_> = page.split("<path fill=\"").skip(1).map(|rest| rest.split('"').next()).collect();
    assert_eq!(colours.len(), 7);
    // The axis of turns counts whole ones.
    let turns: Vec<_> =
        page.split(r#"y="218" text-anchor="middle">"#).skip(1).filter_map(|rest| rest.split('<').next()).collect();
    assert!(turns.len() > 2 && turns.iter().all(|label| label.parse::<u32>().is_ok()), "{turns:?}");
}

#[test]
fn a_comparison_finds_no_difference_where_there_is_none_and_all_of_it_where_all_changes() {
    let version = |brain| Simulation::new(&load(duel(brain, "")), None).unwrap();
    let points = |after| {
        let comparison = Comparison { before: version(""), after: version(after) };
        comparison.report(&comparison.run(0..50)).win_points["heroes"].unwrap()
    };
    let (same, worse) = (points(""), points("fn on_turn_began(unit, turn) { unit.knock_out(); }"));
    assert!(same.value == 0.0 && same.low < 0.0 && same.high > 0.0, "{same:?}");
    assert!(worse.value == -100.0 && worse.high < -80.0, "{worse:?}");
}

#[test]
fn a_scenario_can_bound_a_statistic() {
    let failures = |bounds: &str| {
        let test = format!(
            "- {{ name: balance, encounter: duel, steps: [simulate: {{ battles: 20, expect: {{ {bounds} }} }}] }}"
        );
        let report = load(duel("", &test)).scenarios().unwrap()[0].run(ScenarioOptions::default());
        report.failures.iter().map(|failure| failure.code()).collect::<Vec<_>>()
    };
    assert_eq!(failures("win_percent.heroes: [99, 100], mean_turns: [1, 1]"), [""; 0]);
    assert_eq!(failures("win_percent.heroes: [45, 55]"), ["expectation"]);
    assert_eq!(failures("win_percent.heros: [99, 100]"), ["unknown-team"]);
    assert_eq!(
        failures("effects.brain.uptime_by_unit.foe: [0, 0], effects.brain.uptmie_percent: [0, 0]"),
        ["bad-expectation"]
    );
}

#[test]
fn names_stay_text_in_the_page_and_the_csv() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwright"));
    command
        .args(["sim", "skirmish", "--battles", "5", "--csv", "--set", "skills.attack.name='=1+1 <b>'", "--html"])
        .arg(&page);
    let csv = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(csv.contains("Skills,'=1+1 <b>,uses"), "{csv}");
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("=1+1 &lt;b&gt;") && !page.contains("<b>") && !page.contains("http"));
}

#[test]
fn a_result_is_kept_between_battles_only_if_nothing_in_the_battle_shaped_it() {
    let brain = r#"
        const EFFECT = #{ state: #{ bonus: 0 } };
        fn on_battle_began(unit, clock) { this.bonus = roll("bonus", -9, 9); cue("speed", [this.bonus, unit.spd]); }
        fn modify_spd(unit, stat) { stat.add(this.bonus); }"#;
    let rules = load(duel(brain, ""));
    for seed in 0..20 {
        let mut battle = Battle::new(&rules, &Setup { seed, ..Default::default() }).unwrap();
        battle.advance();
        let cue =
            |event: turnwright::Event| if let Happening::Cue { data, .. } = event.kind { Some(data) } else { None };
        let read = battle.take_events().into_iter().find_map(cue).unwrap();
        assert_eq!(read[1].as_i64(), read[0].as_i64().map(|bonus| 2 + bonus));
    }
}

#[test]
fn a_profile_names_the_line_that_keeps_a_hook_in_the_interpreter() {
    // Each reading is a microsecond after the last, so a hook with none inside it takes one.
    fn clock() -> Duration {
        static READINGS: AtomicU64 = AtomicU64::new(0);
        Duration::from_micros(READINGS.fetch_add(1, Ordering::Relaxed))
    }
    let profile = |data: &str| {
        let brain =
            format!("fn on_turn_began(unit, turn) {{\n let n = roll(\"n\", 1, 1e12);\n cue(\"n\", {data});\n}}");
        Simulation::new(&load(duel(&brain, "")), None).unwrap().profile(0..600, clock)
    };
    let (listed, plain) = (profile("[n]"), profile("n"));
    let hook = &listed.scripts[0];
    assert_eq!(
        (listed.battles, hook.name.as_str(), hook.runs, hook.interpreted),
        (300, "brain on_turn_began", 300, 300)
    );
    assert_eq!(hook.cause.as_ref().unwrap().span().unwrap().line(), 2);
    // One reading before each run, one after it, and one at the end.
    assert!((hook.percent - 100.0 * 300.0 / 601.0).abs() < 1e-9, "{listed:?}");
    assert!((hook.percent + listed.engine_percent - 100.0).abs() < 1e-9);
    assert_eq!((plain.scripts[0].interpreted, &plain.scripts[0].cause), (0, &None));
}

#[test]
fn an_effect_s_events_carry_the_number_of_their_instance() {
    let mut battle = Battle::new(&load(Packs::new().add_built_in("skirmish")), &Setup::default()).unwrap();
    assert_eq!(battle.advance(), Status::Over);
    let (mut held, mut ended) = (BTreeMap::new(), 0);
    for event in battle.take_events() {
        match (event.kind, event.instance) {
            (Happening::EffectAdded { holder, effect, .. }, number) => {
                assert_eq!(held.insert(number.unwrap(), (holder, effect)), None);
            }
            (Happening::EffectReapplied { holder, effect, .. }, number) => {
                assert_eq!(held[&number.unwrap()], (holder, effect));
            }
            (Happening::EffectRemoved { holder, effect, .. }, number) => {
                assert_eq!(held.remove(&number.unwrap()), Some((holder, effect)));
                ended += 1;
            }
            (_, number) => assert_eq!(number, None),
        }
    }
    assert!(held.is_empty() && ended > 0);
}
