//! The searching AI, on riddles with a known answer and on the bundled packs.

use turnwright::{
    Ai, Battle, Command, Effort, Event, Happening, Input, LogLevel, Operation, Outcome, Packs, Recording, Rules, Setup,
    Simulation, Status,
};

use crate::support::*;

const SEARCH: Ai = Ai::Search(Effort::Normal);
const SCHEDULERS: [&str; 4] = [
    "ctr: { speed: spd, threshold: 100 }",
    "gauge: { speed: spd, threshold: 100 }",
    "rounds: { speed: spd, commands: each_turn }",
    "rounds: { speed: spd, commands: round_start }",
];
const PARRY: &str = r#"fn on_will_take_damage(unit, damage) {
    if unit.ask("parry", [false, true], #{ ai: false }) { damage.cancel(); }
}"#;

/// The hero's rules only tickle, and the ogre fells it in three blows. Its other skills are `kit`.
fn riddle(scheduler: &str, kit: &str, settings: &[&str]) -> Rules {
    let rules = format!(
        "stats: [mhp, spd]\npools: {{ hp: {{ max: mhp }}, mp: {{ max: 1, start: 0 }} }}\nscheduler: {{ {scheduler} }}"
    );
    let skills = "tickle: { effects: [damage: { formula: 1 }] }
club: { effects: [damage: { formula: 4 }] }
smite: { effects: [damage: { formula: 30 }] }
pick: { options: [1, 30, 2], effects: [damage: { formula: option }] }
focus: { scope: self, ends_turn: false, requires: a.mp == 0, effects: [run: 'a.gain(\"mp\", 1)'] }
blast: { costs: { mp: 1 }, effects: [damage: { formula: 30 }] }";
    let units = format!(
        "hero: {{ stats: {{ mhp: 10, spd: 11 }}, skills: [tickle, {kit}], ai: {{ rules: [skill: tickle] }} }}
ogre: {{ stats: {{ mhp: 20, spd: 10 }}, skills: [club, tickle], ai: {{ weighted: {{ club: 1 }} }} }}"
    );
    let files = [
        ("pack.yaml", "id: riddle"),
        ("rules.yaml", &rules),
        ("skills.yaml", skills),
        ("units.yaml", &units),
        ("encounters.yaml", "duel: { teams: { heroes: [hero], foes: [ogre] } }"),
        ("effects/parry.rhai", PARRY),
    ];
    let packs = Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.into())));
    settings.iter().copied().fold(packs, Packs::set).load().unwrap_or_else(|problems| panic!("{problems}"))
}

fn heroes(ai: Ai) -> Setup {
    Setup { seed: 1, ai: [("heroes".to_owned(), ai)].into(), ..Default::default() }
}

fn finish(battle: &mut Battle) -> Vec<Event> {
    while battle.advance() == Status::Running {}
    battle.take_events()
}

fn winner(rules: &Rules, ai: Ai) -> String {
    let mut battle = Battle::new(rules, &heroes(ai)).unwrap();
    finish(&mut battle);
    let Some(Outcome::Victory(team)) = battle.outcome() else { panic!("{:?}", battle.outcome()) };
    team
}

#[test]
fn it_finds_a_skill_an_option_and_an_answer_that_the_rules_miss() {
    for scheduler in SCHEDULERS {
        for (kit, settings) in [("smite", &[][..]), ("pick", &[]), ("club", &["units.hero.effects=[parry]"])] {
            let rules = riddle(scheduler, kit, settings);
            assert_eq!([winner(&rules, Ai::Pack), winner(&rules, SEARCH)], ["foes", "heroes"], "{scheduler} {kit}");
        }
        let rules = riddle(scheduler, "focus, blast", &["units.hero.ai.rules=[skill: blast, skill: tickle]"]);
        assert_eq!([winner(&rules, Ai::Pack), winner(&rules, SEARCH)], ["foes", "heroes"], "{scheduler} free action");
    }
}

#[test]
fn a_units_own_ai_can_search_for_a_score_of_its_own() {
    let searching = riddle(SCHEDULERS[0], "smite", &["units.hero.ai.search=quick"]);
    assert_eq!([winner(&searching, Ai::Pack), winner(&searching, Ai::Rules)], ["heroes", "foes"]);
    // It wants the ogre as healthy as can be.
    let score = "units.hero.ai.score='a.foes.reduce(|sum, foe| sum + foe.hp, 0)'";
    let mut battle = Battle::new(&riddle(SCHEDULERS[0], "smite", &[score]), &heroes(SEARCH)).unwrap();
    assert_eq!(deeds(&finish(&mut battle), "hero")[0], "wait");
    let faulty = riddle(SCHEDULERS[0], "smite", &["units.hero.ai.score='1 / (a.hp - a.hp)'"]);
    assert_eq!(Battle::new(&faulty, &heroes(SEARCH)).unwrap().advance(), Status::Fault);
}

#[test]
fn a_hint_changes_nothing_and_can_be_given() {
    for scheduler in SCHEDULERS {
        let mut battle = hosted(&riddle(scheduler, "smite", &[]));
        battle.advance();
        let (saved, hints) = (battle.save(), battle.hint("hero", Effort::Quick).unwrap());
        assert_eq!((&hints[0].choice, battle.save()), (&Command::skill("hero", "smite").on("ogre"), saved));
        let usual = hints.iter().find(|hint| hint.is_usual).unwrap();
        assert_eq!((usual.choice.skill.as_deref(), usual.gain), (Some("tickle"), 0.0));
        assert!(battle.hint("ogre", Effort::Quick).is_err() && battle.hint_answer(Effort::Quick).is_err());
        battle.submit(&hints[0].choice).unwrap();
    }
    let mut battle = hosted(&riddle(SCHEDULERS[0], "smite", &["units.hero.effects=[parry]"]));
    battle.advance();
    battle.submit(&Command::wait("hero")).unwrap();
    battle.advance();
    assert_eq!(battle.hint_answer(Effort::Quick).unwrap()[0].choice, true);
}

#[test]
fn it_sees_neither_the_coming_dice_nor_a_foes_hidden_command() {
    let mut battle = hosted(&rules("skirmish", &[]));
    battle.advance();
    let (unit, mut other) = (battle.pending().remove(0), battle.clone());
    other.reseed(99).unwrap();
    assert_ne!(battle.save(), other.save());
    assert_eq!(battle.hint(&unit, Effort::Normal), other.hint(&unit, Effort::Normal));

    let both = Setup { host_teams: vec!["heroes".into(), "foes".into()], ..Default::default() };
    let rules = riddle(SCHEDULERS[3], "club", &[]);
    let [clubbed, tickled] = ["club", "tickle"].map(|skill| {
        let mut battle = Battle::new(&rules, &both).unwrap();
        battle.advance();
        battle.submit(&Command::skill("ogre", skill)).unwrap();
        battle.hint("hero", Effort::Normal).unwrap()
    });
    assert_eq!(clubbed, tickled);
}

#[test]
fn its_battles_save_replay_and_simulate_alike() {
    for pack in ["saga", "atb", "tamers", "brawl"] {
        let (rules, fresh) = (rules(pack, &[]), rules(pack, &[]));
        let team = rules.teams(None)[0].to_owned();
        let setup = Setup { seed: 3, ai: [(team, Ai::Search(Effort::Quick))].into(), ..Default::default() };
        let mut whole = Battle::new(&rules, &setup).unwrap();
        let events = finish(&mut whole);

        let mut recording = Recording::new(&rules, &setup).unwrap();
        let frame = if pack == "atb" { Input::advance_by(millis(37)) } else { Input::Step };
        let (mut saved, mut stepped) = (None, Vec::new());
        while recording.perform(frame.clone()).unwrap().status() != Some(Status::Over) {
            stepped.extend(recording.take_events());
            if recording.battle().turns() == 3 {
                saved = Some((recording.battle().save(), stepped.len()));
            }
        }
        stepped.extend(recording.take_events());
        assert_eq!(stepped, events, "{pack}");
        // Rules that were loaded afresh have learnt nothing yet.
        let (save, told) = saved.unwrap();
        assert_eq!(finish(&mut Battle::restore(&fresh, save.as_bytes()).unwrap().0), events[told..], "{pack}");
        assert_eq!(recording.replay().play(&fresh, true).unwrap().flatten().count(), events.len(), "{pack}");

        let simulation = Simulation::new(&rules, None).unwrap().with_ai(&setup.ai).unwrap();
        let found = simulation.report(&simulation.run(3..4));
        let actions = events.iter().filter(|event| matches!(event.kind, Happening::Action { .. })).count();
        assert_eq!(found.turns.max, whole.turns(), "{pack}");
        assert_eq!(found.skills.values().map(|skill| skill.uses).sum::<f64>(), actions as f64, "{pack}");
    }
}

#[test]
fn an_explained_action_says_what_was_weighed() {
    for scheduler in SCHEDULERS {
        let setup = Setup { log: LogLevel::Explained, ..heroes(SEARCH) };
        let events = finish(&mut Battle::new(&riddle(scheduler, "club", &[]), &setup).unwrap());
        let reasons = |who: &str| {
            let acts = |event: &&Event| matches!(&event.kind, Happening::Action { unit, .. } if unit == who);
            let steps = events.iter().find(acts).unwrap().why.iter();
            steps.map(|step| (step.operation, step.by.split(" (").next().unwrap().to_owned())).collect::<Vec<_>>()
        };
        assert_eq!(reasons("hero")[0], (Operation::Choose, "club on ogre".to_owned()));
        assert!(reasons("hero").contains(&(Operation::Weigh, "tickle on ogre".to_owned())));
        assert_eq!(reasons("ogre"), [(Operation::Choose, "club, by weight".to_owned())]);
    }
}

#[test]
fn a_random_player_uses_each_skill_as_often() {
    let simulation = Simulation::new(&riddle(SCHEDULERS[0], "pick", &["units.ogre.stats.mhp=1000"]), None).unwrap();
    let simulation = simulation.with_ai(&heroes(Ai::Random).ai).unwrap();
    let found = simulation.report(&simulation.run(0..400));
    // Three turns a battle, so 600 of each, give or take 17.
    assert!((found.skills["pick"].uses - 1.5).abs() < 0.15, "{}", found.skills["pick"].uses);
}
