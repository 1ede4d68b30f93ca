//! The dice in previews and forecasts, against what probability says.

use turnwright::{Application, Battle, Chances, Command, Happening, Packs, Preview, Setup, Status};

use crate::support::*;

const SKILLS: &str = r#"
hit: { effects: [damage: { formula: 20 }] }
heavy: { like: hit, action_cost: 140 }
reap: { effects: [damage: { formula: 20 }, apply: { effect: slay, chance: 1 }] }
wild: { accuracy: 30, effects: [damage: { formula: 20 }] }
keen: { accuracy: 90, critical: 20, effects: [damage: { formula: 80, variance: 0.5 }, apply: { effect: stun, chance: 25 }] }
twice: { hits: 2, accuracy: 50, effects: [damage: { formula: 50 }] }
stray: { scope: random_foe, effects: [damage: { formula: 20 }] }
dice: { effects: [damage: { formula: 'roll("d", 1, 6) + roll("d", 1, 6) + 90' }] }
sweep: { scope: all_foes, accuracy: 85, critical: 10, effects: [damage: { formula: 10, variance: 0.25 }, apply: { effect: slay, chance: 1 / 100 }] }
flurry: { scope: random_foe, hits: 12, accuracy: 90, effects: [damage: { formula: 2 }] }
again: { effects: [run: 'while chance("again", 10) { b.damage(1); }'] }
parity: { effects: [damage: { formula: 50, variance: 0.9 }, run: 'if b.hp % 2 == 0 { b.knock_out(); }'] }
fog: { scope: self, effects: [apply: { effect: nimble, to: field, chance: 40 }] }
"#;
const UNITS: &str = "
ada: { stats: { mhp: 99, spd: 13 }, skills: [hit, heavy, reap, wild, keen, twice, stray, dice, sweep, flurry, again, parity, fog] }
bo: { stats: { mhp: 100, spd: 9 }, skills: [hit] }
";
const FILES: [(&str, &str); 11] = [
    ("pack.yaml", "id: odds\nrequires: { standard: '*' }"),
    (
        "rules.yaml",
        "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp } }\ncritical_multiplier: 2\nrounding: down\n\
         scheduler: { ctr: { speed: spd, threshold: 100, turn_cost: 60, action_cost: 40 } }",
    ),
    ("skills.yaml", SKILLS),
    ("units.yaml", UNITS),
    ("encounters.yaml", "duel: { teams: { left: [ada], right: [bo, bo, bo, bo] } }"),
    ("slay.rhai", "const EFFECT = #{ instant: true };\nfn on_apply(unit, application) { unit.knock_out(); }"),
    ("nimble.rhai", r#"fn on_will_take_hit(unit, hit) { if chance("dodge", 5) { hit.cancel(); } }"#),
    ("clumsy.rhai", r#"fn on_will_act(unit, action) { if chance("trip", 5) { action.cancel(); unit.damage(12); } }"#),
    ("numb.rhai", r#"fn on_turn_began(unit, turn) { if chance("numb", 25) { turn.skip(); } }"#),
    (
        "flare.rhai",
        r#"const EFFECT = #{ duration: #{ turns: 2 }, params: #{ percent: 10 } };
        fn on_turn_began(unit, turn) { unit.damage(roll("d", 1, 3)); if chance("flare", this.percent) { unit.damage(10); } }"#,
    ),
    ("riposte.rhai", r#"fn on_did_take_hit(unit, hit) { if chance("riposte", 40) { hit.source.damage(7); } }"#),
];

/// It is Ada's turn.
fn duel(seed: u64) -> Battle {
    let rules = Packs::new().add_files(FILES.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec()))).load();
    let setup = Setup { seed, host_teams: vec!["left".into(), "right".into()], ..Default::default() };
    let mut battle = Battle::new(&rules.unwrap_or_else(|problems| panic!("{problems}")), &setup).unwrap();
    assert_eq!(battle.advance(), Status::NeedsCommand);
    battle.take_events();
    battle
}

fn preview(battle: &Battle, skill: &str) -> Preview {
    battle.preview(&Command::skill("ada", skill).on("bo")).unwrap()
}

/// Low, typical and high.
fn hp(preview: &Preview, unit: &str) -> [i64; 3] {
    let change = preview.changes.iter().chain(&preview.unlikely_changes).find(|change| change.unit == unit).unwrap();
    [change.low, change.typical, change.high]
}

fn chances<'a>(preview: &'a Preview, holder: &str) -> &'a Chances {
    preview.chances.iter().find(|chances| chances.holder == holder).unwrap()
}

#[test]
fn a_rare_event_is_in_the_range_and_is_not_the_typical_result() {
    let reap = preview(&duel(0), "reap");
    assert_eq!((hp(&reap, "bo"), reap.samples), ([-20, -20, -100], None));
    let bo = chances(&reap, "bo");
    assert_eq!((bo.hit, bo.critical, bo.knock_out, bo.effects["slay"]), (100.0, 0.0, 1.0, 1.0));
    assert!(!reap.events.iter().any(|event| matches!(event.kind, Happening::KnockedOut { .. })));
}

#[test]
fn a_script_s_chance_falls_on_its_likelier_side() {
    let mut battle = duel(0);
    [("nimble", "bo"), ("riposte", "bo"), ("clumsy", "ada")].iter().for_each(|(id, on)| _ = apply(&mut battle, id, on));
    let hit = preview(&battle, "hit");
    assert_eq!((hp(&hit, "bo"), hp(&hit, "ada")), ([0, -20, -20], [0, 0, -12]));
    assert_eq!((&*hit.changes[0].unit, &*hit.unlikely_changes[0].unit), ("bo", "ada"));
    // 95% of 95%.
    assert_eq!(chances(&hit, "bo").hit, 90.25);
}

#[test]
fn a_poor_shot_typically_misses() {
    let wild = preview(&duel(0), "wild");
    assert_eq!((hp(&wild, "bo"), chances(&wild, "bo").hit), ([0, 0, -20], 30.0));
    assert_eq!(chances(&wild, "bo").hp_if_hit, Some([-20, -20]));
}

#[test]
fn accuracy_criticals_and_variance_combine_exactly() {
    let keen = preview(&duel(0), "keen");
    let bo = chances(&keen, "bo");
    assert_eq!((hp(&keen, "bo"), bo.hp_if_hit, keen.samples), ([0, -80, -100], Some([-40, -100]), None));
    // 100 or more is a quarter of 40..120, and seven eighths of a critical's 80..240.
    let fells = 0.8 * 0.25 + 0.2 * 0.875;
    assert_eq!((bo.hit, bo.critical), (90.0, 18.0));
    assert!((bo.knock_out - 90.0 * fells).abs() < 0.011, "{bo:?}");
    assert!((bo.effects["stun"] - 90.0 * (1.0 - fells) * 0.25).abs() < 0.011, "{bo:?}");
}

#[test]
fn repeated_hits_rolls_and_picks_are_counted_out() {
    let battle = duel(0);
    let [twice, dice, stray, fog] = ["twice", "dice", "stray", "fog"].map(|skill| {
        let command = Command::skill("ada", skill);
        battle.preview(&if ["stray", "fog"].contains(&skill) { command } else { command.on("bo") }).unwrap()
    });
    assert_eq!((chances(&twice, "bo").hit, chances(&twice, "bo").knock_out), (75.0, 25.0));
    // Two dice give 10 or more in 6 ways of 36.
    assert_eq!((hp(&dice, "bo"), chances(&dice, "bo").knock_out), ([-92, -96, -100], 16.67));
    assert_eq!(stray.chances.iter().map(|chances| chances.hit).collect::<Vec<_>>(), [25.0; 4]);
    assert_eq!((hp(&stray, "bo"), hp(&stray, "bo#4")), ([0, -20, -20], [0, 0, -20]));
    assert_eq!(chances(&fog, "field").effects["nimble"], 40.0);
}

#[test]
fn an_estimate_says_so_and_still_finds_the_rarest_results() {
    let battle = duel(0);
    let sweep = battle.preview(&Command::skill("ada", "sweep")).unwrap();
    assert!(sweep.samples.is_some());
    for unit in ["bo", "bo#2", "bo#3", "bo#4"] {
        let chances = chances(&sweep, unit);
        assert_eq!((hp(&sweep, unit), chances.hit, chances.hp_if_hit), ([0, -10, -100], 85.0, Some([-7, -100])));
        assert!((chances.critical - 8.5).abs() < 0.5 && 0.0 < chances.knock_out && chances.knock_out < 0.5);
    }
    let flurry = battle.preview(&Command::skill("ada", "flurry")).unwrap();
    for change in &flurry.changes {
        assert_eq!((change.low, change.high), (0, 12 * -2));
        let reached = 100.0 * (1.0 - (1.0 - 0.9 / 4.0_f64).powi(12));
        assert!((chances(&flurry, &change.unit).hit - reached).abs() < 2.5);
    }
}

#[test]
fn dice_without_end_and_outcomes_without_order_are_estimates() {
    let (again, parity) = (preview(&duel(0), "again"), preview(&duel(0), "parity"));
    assert_eq!((hp(&again, "bo"), again.samples.is_some()), ([0, 0, -100], true));
    assert!(parity.samples.is_some() && (chances(&parity, "bo").knock_out - 50.0).abs() < 5.0, "{:?}", parity.chances);
}

#[test]
fn a_preview_is_blind_to_the_coming_dice() {
    let all = |seed| {
        let battle = duel(seed);
        (["keen", "parity"].map(|skill| preview(&battle, skill)), battle.preview(&Command::skill("ada", "sweep")))
    };
    let first = all(0);
    (1..6).for_each(|seed| assert_eq!(all(seed), first));
}

#[test]
fn an_effect_s_forecast_is_typical_and_has_a_range() {
    let flare = |percent: i64| {
        let params = [("percent".to_owned(), percent.into())].into();
        let forecast =
            duel(0).forecast_application(&Application { params, ..Application::new("flare", "bo") }).unwrap();
        (forecast.damage, forecast.damage_range, forecast.samples)
    };
    assert_eq!(flare(10), (2 * 2, [2, 2 * 13], None));
    assert_eq!(flare(90), (2 * 12, [2, 2 * 13], None));
}

/// The next turns, if everyone hits the first foe.
fn played(mut battle: Battle, turns: usize) -> Vec<String> {
    let last = battle.turns() + turns as u32;
    while battle.advance() == Status::NeedsCommand && battle.turns() < last {
        let unit = battle.pending().remove(0);
        let target = battle.commands(&unit).unwrap().remove(0).targets.remove(0);
        battle.submit(&Command::skill(unit, "hit").on(target)).unwrap();
    }
    order(&battle.take_events())[..turns].to_vec()
}

#[test]
fn the_forecast_knows_that_the_open_turn_is_lost() {
    let mut battle = duel(0);
    apply(&mut battle, "stun", "ada");
    assert_eq!(battle.forecast(5), played(battle, 5));
}

#[test]
fn the_forecast_counts_a_command_that_has_been_given() {
    for command in [Command::wait("ada"), Command::skill("ada", "heavy").on("bo")] {
        let mut battle = duel(0);
        battle.submit(&command).unwrap();
        assert_eq!(battle.forecast(5), played(battle, 5));
    }
}

#[test]
fn the_forecast_takes_an_unlikely_lost_turn_as_not_lost() {
    let mut battle = duel(0);
    let unhindered = battle.forecast(20);
    apply(&mut battle, "numb", "bo");
    assert_eq!(battle.forecast(20), unhindered);
}
