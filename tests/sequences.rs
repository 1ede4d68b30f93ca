//! Sequences of battles, and what simulations say of how battles end.

use serde_json::json;
use turnwright::{
    Battle, Comparison, ErrorCode, Event, Happening, Input, LogLevel, Moment, Packs, Recording, Replay, Rules,
    ScenarioOptions, Setup, Simulation, Statistics, Status, Survey, Totals,
};

const RULES: &str = "
stats: [mhp, atk, spd]
pools: { hp: { max: mhp }, potion: { holder: team, start: 3 } }
outcomes: [fled]
scheduler: { rounds: { speed: spd } }
";
const SKILLS: &str = r#"
hit: { effects: [damage: { formula: a.atk }] }
gamble: { accuracy: 50, effects: [damage: { formula: 1000 }] }
flee: { scope: self, effects: [run: 'end_battle_as("fled");'] }
howl: { scope: self, effects: [run: 'a.summon("rat");'] }
"#;
/// Every foe strikes first, and falls to one hit.
const UNITS: &str = "
hero: { stats: { mhp: 100, atk: 10, spd: 1 }, skills: [hit] }
page: { stats: { mhp: 50 } }
rat: { stats: { mhp: 10, atk: 20, spd: 2 }, skills: [hit] }
wolf: { like: rat, stats: { atk: 30 } }
ogre: { like: rat, stats: { atk: 500 } }
imp: { like: rat, skills: [gamble] }
hare: { like: rat, skills: [flee] }
piper: { like: rat, skills: [howl] }
";
const ENCOUNTERS: &str = "
gate:
  teams: { heroes: [hero, { unit: page, reserve: true, pools: { hp: 10 } }], foes: [rat] }
  team_pools: { heroes: { potion: 2 } }
hall: { teams: { beasts: [wolf], heroes: [page] } }
pit: { teams: { heroes: [page], foes: [ogre] } }
den: { like: pit, teams: { foes: [imp] } }
field: { like: pit, teams: { foes: [hare] } }
nest: { like: pit, teams: { foes: [piper] } }
cave: { sequence: [gate, hall, gate], between: [camp] }
doom: { sequence: [gate, pit, gate] }
fork: { sequence: [gate, { one_of: [hall, hall, hall, pit] }] }
luck: { sequence: [gate, den, den] }
chase: { sequence: [gate, field, gate] }
escape: { like: chase, goes_on_after: [fled] }
swarm: { sequence: [gate, nest] }
";
const CAMP: &str = "//! Heals.\nconst EFFECT = #{ instant: true };\nfn on_apply(unit, application) { unit.heal(5); }";
const FILES: [(&str, &str); 6] = [
    ("pack.yaml", "id: delve\nversion: 1.0.0"),
    ("rules.yaml", RULES),
    ("skills.yaml", SKILLS),
    ("units.yaml", UNITS),
    ("encounters.yaml", ENCOUNTERS),
    ("effects/camp.rhai", CAMP),
];

/// The pack, with text added to some of its files.
fn packs(more: &[(&str, &str)]) -> Packs {
    let mut all = std::collections::BTreeMap::<String, Vec<u8>>::new();
    FILES.iter().chain(more).for_each(|(path, text)| all.entry(path.to_string()).or_default().extend(text.bytes()));
    Packs::new().add_files(all)
}

fn load(packs: Packs) -> Rules {
    packs.load().unwrap_or_else(|problems| panic!("{problems}"))
}

fn rules() -> Rules {
    load(packs(&[]))
}

fn setup(id: &str, seed: u64) -> Setup {
    Setup { encounter: Some(id.to_owned()), seed, ..Default::default() }
}

fn after_first(rules: &Rules, id: &str) -> Battle {
    let mut battle = Battle::new(rules, &setup(id, 1)).unwrap();
    assert_eq!(battle.advance(), Status::Over);
    battle
}

fn finish(battle: &mut Battle) -> Vec<Event> {
    while battle.advance() == Status::Over && battle.next_battle().is_ok() {}
    battle.take_events()
}

fn hp(battle: &Battle, id: &str) -> f64 {
    battle.view().units.iter().find(|unit| unit.id == id).unwrap().pools["hp"].value
}

fn simulate(rules: &Rules, id: &str, battles: u64) -> Statistics {
    let simulation = Simulation::new(rules, Some(id)).unwrap();
    simulation.report(&simulation.run(0..battles))
}

fn record(rules: &Rules, mut recording: Recording) -> (Replay, Vec<Event>) {
    while recording.perform(Input::Advance).is_ok() && recording.perform(Input::NextBattle).is_ok() {}
    let replay = Replay::parse(recording.replay().to_json().as_bytes()).unwrap();
    assert!(replay.same_content(rules));
    (replay, recording.take_events())
}

#[test]
fn the_team_travels_with_its_pools_stock_and_reserve() {
    let mut battle = after_first(&rules(), "cave");
    let view = battle.view().sequence.unwrap();
    assert_eq!((view.id.as_str(), view.battle, view.battles, view.goes_on, view.cleared), ("cave", 1, 3, true, false));
    battle.next_battle().unwrap();
    // 100 - 20 + 5, and 10 + 5 in reserve.
    assert_eq!((battle.encounter(), hp(&battle, "hero"), hp(&battle, "page")), ("hall", 85.0, 15.0));
    assert_eq!(battle.view().team_pools["heroes"]["potion"].value, 2.0);
    let events = finish(&mut battle);
    assert_eq!((hp(&battle, "hero"), hp(&battle, "page")), (85.0 - 30.0 + 5.0 - 20.0, 20.0));
    assert!(battle.sequence().is_some_and(|view| view.cleared && !view.goes_on));
    assert!(events.iter().zip(1..).all(|(event, number)| event.number == number));
    let joined = events.iter().filter_map(|event| match &event.kind {
        Happening::Joined { unit, hp, .. } if unit == "hero" => Some(*hp),
        _ => None,
    });
    assert_eq!(joined.collect::<Vec<_>>(), [100, 80, 55]);
}

#[test]
fn it_goes_on_only_after_a_win_or_a_listed_outcome() {
    for (id, last, cleared) in [("doom", 2, false), ("chase", 2, false), ("escape", 3, true)] {
        let mut battle = after_first(&rules(), id);
        finish(&mut battle);
        let view = battle.sequence().unwrap();
        assert_eq!((view.battle, view.cleared, view.goes_on), (last, cleared, false), "{id}");
        assert_eq!(battle.next_battle().unwrap_err().code(), ErrorCode::NoNextBattle);
    }
    for mut battle in [after_first(&rules(), "gate"), Battle::new(&rules(), &setup("cave", 1)).unwrap()] {
        assert_eq!(battle.next_battle().unwrap_err().code(), ErrorCode::NoNextBattle);
    }
}

#[test]
fn a_host_can_bring_a_party_and_change_it_between_battles() {
    let mut battle = after_first(&rules(), "cave");
    let (mut party, saved) = (battle.party("heroes").unwrap(), battle.save());
    assert!(battle.next_battle_with(&battle.party("foes").unwrap()).is_err());
    party.members[1].unit = "nobody".to_owned();
    assert_eq!(battle.next_battle_with(&party).unwrap_err().code(), ErrorCode::RulesDiffer);
    assert_eq!((battle.save(), battle.take_events().is_empty()), (saved, false));

    party.members[1].unit = "page".to_owned();
    (party.members[1].pools["hp"], party.pools["potion"]) = (0, 7);
    battle.next_battle_with(&party).unwrap();
    assert_eq!((hp(&battle, "page"), battle.view().team_pools["heroes"]["potion"].value), (0.0, 7.0));

    let mut battle = Battle::new(&rules(), &Setup { party: Some(party), ..setup("escape", 1) }).unwrap();
    finish(&mut battle);
    assert_eq!(hp(&battle, "hero"), 80.0 - 20.0 - 20.0);
}

#[test]
fn the_host_keeps_its_teams_even_one_that_comes_later() {
    let rules = rules();
    let hosting = |team: &str| Battle::new(&rules, &Setup { host_teams: vec![team.to_owned()], ..setup("cave", 1) });
    let mut battle = hosting("beasts").unwrap();
    assert_eq!(battle.advance(), Status::Over);
    let (mut battle, _) = Battle::restore(&rules, battle.save().as_bytes()).unwrap();
    battle.next_battle().unwrap();
    assert_eq!((battle.advance(), battle.pending()), (Status::NeedsCommand, vec!["wolf".to_owned()]));
    assert!(hosting("nobody").is_err());
}

#[test]
fn a_save_from_any_step_goes_on_the_same() {
    let rules = rules();
    for (id, seed) in ["luck", "fork"].into_iter().flat_map(|id| [0, 1, 2, 3, u64::MAX].map(|seed| (id, seed))) {
        let mut battle = Battle::new(&rules, &setup(id, seed)).unwrap();
        while if battle.outcome().is_none() { battle.step() != Status::Fault } else { battle.next_battle().is_ok() } {
            battle.take_events();
            let (mut restored, notes) = Battle::restore(&rules, battle.save().as_bytes()).unwrap();
            assert_eq!((finish(&mut restored), notes), (finish(&mut battle.clone()), vec![]));
        }
    }
}

#[test]
fn a_save_outlives_a_change_to_its_sequence() {
    let mut battle = after_first(&load(packs(&[("encounters.yaml", "old: { sequence: [gate, hall, hall] }")])), "old");
    battle.next_battle().unwrap();
    let shorter = load(packs(&[("encounters.yaml", "old: { sequence: [gate] }")]));
    assert_eq!(battle.reload(&shorter).unwrap(), ["`old` has no battle 2 any more; this one is its last"]);
    assert_eq!(battle.reload(&rules()).unwrap(), ["there is no sequence `old` any more; no battle follows this one"]);
    assert_eq!((battle.advance(), battle.sequence()), (Status::Over, None));
}

#[test]
fn a_replay_follows_every_battle_and_names_the_one_that_diverges() {
    let rules = rules();
    let (replay, events) = record(&rules, Recording::new(&rules, &setup("cave", 1)).unwrap());
    let mut playback = replay.play(&rules, false).unwrap();
    assert_eq!((playback.by_ref().flatten().collect::<Vec<_>>(), playback.divergence()), (events.clone(), None));

    let patched = load(packs(&[]).set("units.wolf.stats.atk=31"));
    let mut playback = replay.play(&patched, false).unwrap();
    playback.by_ref().for_each(drop);
    assert_eq!(playback.divergence().map(|divergence| (divergence.battle, divergence.turn)), Some((Some(2), 1)));

    let (replay, _) = record(&rules, Recording::resume(after_first(&rules, "cave")));
    let mut playback = replay.play(&rules, false).unwrap();
    playback.by_ref().for_each(drop);
    assert!(playback.divergence().is_none() && playback.battle().sequence().unwrap().cleared);

    let wolfs_turn =
        events.iter().find(|event| matches!(&event.kind, Happening::TurnBegan { unit, .. } if unit == "wolf"));
    let explained = Setup { log: LogLevel::Explained, ..setup("cave", 1) };
    let moment = Moment::in_run(&rules, &explained, wolfs_turn.unwrap().number).unwrap();
    assert_eq!(moment.explain_stat("wolf", "atk").unwrap().value, 30.0);
}

#[test]
fn check_finds_each_mistake() {
    let cases = [
        ("{ sequence: [gate, hal] }", "unknown-encounter"),
        ("{ sequence: [{ one_of: [hal] }] }", "unknown-encounter"),
        ("{ sequence: [gate, cave] }", "bad-sequence"),
        ("{ sequence: [bad] }", "bad-sequence"),
        ("{ sequence: [] }", "bad-sequence"),
        ("{ sequence: [gate, { one_of: [] }] }", "bad-sequence"),
        ("{ sequence: [{ one_of: [gate, hall] }] }", "bad-sequence"),
        ("{ sequence: [hall, gate] }", "unknown-team"),
        ("{ like: gate, sequence: [gate] }", "bad-sequence"),
        ("{ like: gate, between: [camp] }", "bad-sequence"),
        ("{ sequence: [gate], between: [cam] }", "unknown-effect"),
        ("{ sequence: [gate], goes_on_after: [fed] }", "unknown-outcome"),
        ("{ sequence: gate }", "wrong-type"),
        ("{ sequence: [{ any_of: [gate] }] }", "unknown-key"),
        (&format!("{{ sequence: [{}] }}", ["gate"; 1001].join(", ")), "too-many"),
    ];
    for (entry, code) in cases {
        let problems = packs(&[("encounters.yaml", &format!("bad: {entry}"))]).load().unwrap_err();
        assert!(problems.0.iter().any(|problem| problem.code() == code), "{entry}: {problems}");
    }
    for measure in ["a.hpp", "b.hp", "{ formula: a.hp, team: most }", "{ formula: a.hp, when: a.hp }", "{ team: sum }"]
    {
        assert!(packs(&[("rules.yaml", &format!("measures: {{ bad: {measure} }}"))]).load().is_err(), "{measure}");
    }
}

#[test]
fn a_survey_of_mods_finds_one_that_breaks_a_sequence() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    };
    FILES.iter().for_each(|(path, text)| write(&format!("delve/{path}"), text));
    let mut survey = Survey::default();
    for (id, team, sound) in [("one", "heroes", true), ("two", "heroes", true), ("three", "guests", false)] {
        write(&format!("{id}/pack.yaml"), &format!("id: {id}\nversion: 1.0.0\nrequires: {{ delve: '*' }}"));
        write(
            &format!("{id}/patch.yaml"),
            &format!("replace: {{ encounters.hall.teams: {{ {team}: [page], beasts: [rat] }} }}"),
        );
        let (_, problems) = survey.check(&Packs::new().add(folder.path().join(id))).unwrap();
        let codes: Vec<_> = problems.iter().map(|problem| problem.code()).collect();
        assert_eq!(codes.first(), (!sound).then_some(&"unknown-team"));
    }
}

#[test]
fn a_simulation_gives_what_is_left_after_each_battle() {
    let found = simulate(&load(packs(&[("rules.yaml", "measures: { health: a.hp / a.mhp }")])), "cave", 4);
    let sequence = found.sequence.unwrap();
    assert_eq!((sequence.clears, found.mean_turns, found.rounds.unwrap().max), (4, 6.0, 3));
    assert_eq!(
        sequence.battles.values().map(|stage| stage.pools_left["hero"]["hp"]).collect::<Vec<_>>(),
        [80.0, 55.0, 40.0]
    );
    assert_eq!(sequence.battles[&2].measures["health"]["heroes"].unwrap().value, 0.425);
    assert_eq!(
        json!(found.pools_left),
        json!({ "hero": { "hp": 40.0 }, "page": { "hp": 20.0 }, "team:heroes": { "potion": 2.0 } })
    );
    assert_eq!(json!(found.wins), json!({ "heroes": 4, "foes": 0, "beasts": 0 }));
    assert_eq!([&found.units["rat"], &found.units["wolf"]].map(|unit| unit.damage), [40.0, 30.0]);
    assert_eq!(found.effects["camp"].healing, 20.0);

    let swarm = simulate(&rules(), "swarm", 20);
    assert!(swarm.units["rat"].turns == 1.0 && swarm.units["rat+"].knock_outs > 0.0);
    assert_eq!(simulate(&rules(), "escape", 3).endings["fled"], 3);
}

#[test]
fn draws_are_even_and_each_battle_has_its_own_dice() {
    let rules = rules();
    // One draw in four is the pit; and two gambles are each survived half the time.
    for (id, percent) in [("fork", 75.0), ("luck", 25.0)] {
        let sequence = simulate(&rules, id, 2_000).sequence.unwrap();
        assert!((sequence.clear_percent.unwrap().value - percent).abs() < 3.0, "{sequence:?}");
    }
    let fork = simulate(&rules, "fork", 50).sequence.unwrap();
    let (hall, pit) = (&fork.battles[&2].encounters["hall"], &fork.battles[&2].encounters["pit"]);
    assert_eq!((hall.ended, pit.ended, hall.reached + pit.reached), (0, pit.reached, 50));
    let is_cleared = |&seed: &u64| {
        let mut battle = Battle::new(&rules, &setup("fork", seed)).unwrap();
        finish(&mut battle);
        battle.sequence().unwrap().cleared
    };
    assert_eq!(
        (fork.clears as usize, pit.seed),
        ((0..50).filter(is_cleared).count(), (0..50).find(|seed| !is_cleared(seed)))
    );
}

#[test]
fn totals_merge_exactly_and_comparisons_pair_the_runs() {
    let rules = load(packs(&[("rules.yaml", "measures: { odd: a.hp / 7 }")]));
    let simulation = Simulation::new(&rules, Some("luck")).unwrap();
    let mut totals = Totals::default();
    [30..60, 7..30, 0..0, 0..7].into_iter().for_each(|seeds| totals.merge(simulation.run(seeds)));
    assert_eq!(json!(simulation.report(&totals)), json!(simulate(&rules, "luck", 60)));

    let after = Simulation::new(&load(packs(&[]).set("units.ogre.stats.atk=1")), Some("fork")).unwrap();
    let comparison = Comparison { before: Simulation::new(&rules, Some("fork")).unwrap(), after };
    let difference = comparison.report(&comparison.run(0..100));
    assert_eq!(difference.clear_points.unwrap().value, 100.0 - difference.before.sequence.unwrap().clears as f64);
}

#[test]
fn measures_pool_a_teams_units_and_a_failing_one_is_a_fault() {
    let measures = "measures:
  mean: a.hp
  sum: { formula: a.hp, team: sum }
  min: { formula: a.hp, team: min }
  max: { formula: a.hp, team: max }
  living: { formula: a.mhp, when: a.hp > 0 }";
    let found = simulate(&load(packs(&[("rules.yaml", measures)])), "gate", 3);
    let of = |team: &str| found.measures.values().map(|teams| teams[team].map(|mean| mean.value)).collect::<Vec<_>>();
    assert_eq!(of("heroes"), [45.0, 90.0, 10.0, 80.0, 75.0].map(Some));
    assert_eq!(
        (of("foes")[4], found.pools_left["rat"]["hp"], found.pools_left["team:foes"]["potion"]),
        (None, 0.0, 3.0)
    );
    for (id, formula) in [("gate", "1 / a.hp"), ("cave", "a.hp * 100000000")] {
        let found = simulate(&load(packs(&[("rules.yaml", &format!("measures: {{ bad: {formula} }}"))])), id, 3);
        assert_eq!((found.faults, found.wins["heroes"], found.first_fault.is_some()), (3, 0, true), "{formula}");
    }
}

#[test]
fn scenarios_play_and_simulate_sequences() {
    let scenarios = "
- name: by hand
  encounter: cave
  steps:
    - simulate:
        battles: 2
        expect:
          sequence.clear_percent: [100, 100]
          sequence.battles.2.pools_left.hero.hp: [55, 55]
          sequence.battles.2.encounters.hall.reached: [2, 2]
          pools_left.team:heroes.potion: [2, 2]
          measures.health.heroes: [0.4, 0.4]
          rounds.mean: [3, 3]
          endings.fled: [0, 0]
    - play: 9
    - expect: { sequence.goes_on: true, sequence.battle: 1 }
    - simulate: { battles: 2, expect: { sequence.clears: [2, 2] } }
    - next_battle
    - expect: { sequence.encounter: hall, hero.hp: 85, wolf.hp: 10 }
    - expect_events: [{ type: battle_began, encounter: hall }]
    - set: { hero.hp: 30 }
    - simulate: { battles: 2, expect: { sequence.battles.2.ended: [2, 2], wins.beasts: [2, 2] } }
- name: a chosen draw, with a host
  encounter: fork
  host_teams: [heroes]
  steps:
    - command: { unit: hero, skill: hit, target: rat }
    - next_battle: { encounter: pit }
    - expect: { winner: foes, sequence.cleared: false }
";
    let with =
        |text: &str| load(packs(&[("rules.yaml", "measures: { health: a.hp / a.mhp }"), ("tests/all.yaml", text)]));
    for scenario in with(scenarios).scenarios().unwrap() {
        assert_eq!((scenario.check(), scenario.run(ScenarioOptions::default()).failures), (vec![], vec![]));
    }
    let figures = [
        "sequence.clear_rate",
        "sequence.battles.4.ended",
        "sequence.battles.1.encounters.hall.ended",
        "sequence.battles.1",
        "pools_left.hero.potion",
        "pools_left.rat.hp",
        "measures.helth.heroes",
        "measures.health.foes",
        "endings.fed",
        "rounds.p91",
    ];
    let bounds = figures.map(|path| ("cave", format!("simulate: {{ battles: 1, expect: {{ {path}: [0, 1] }} }}")));
    let others = [
        ("cave", "expect: { sequence.clered: true }"),
        ("cave", "next_battle: { encounter: pit }"),
        ("gate", "next_battle"),
    ];
    for (id, step) in bounds.into_iter().chain(others.map(|(id, step)| (id, step.to_owned()))) {
        let scenario = format!("- {{ name: bad, encounter: {id}, steps: [{{ expect: {{ turn: 0 }} }}, {step}] }}");
        assert_eq!(with(&scenario).problems().iter().filter(|problem| problem.is_error()).count(), 1, "{step}");
    }
}
