//! Plays a small pack by key presses, and reads the screen.

use std::{fs, path::PathBuf, time::Duration};

use clap::Parser;
use rand_pcg::{Pcg32, rand_core::Rng};
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{KeyCode, KeyCode::*},
};
use tempfile::TempDir;
use turnwright::{Packs, Replay, ScenarioOptions};

use super::{App, Args, screen};

const COUNTER: &str = "ctr: { speed: spd, threshold: 100, move_cost: 50 }";
const GAUGE: &str = "gauge: { speed: spd }";
const ROUNDS: &str = "rounds: { speed: spd }";
const ROUND_START: &str = "rounds: { speed: spd, commands: round_start }";
const SCHEDULERS: [&str; 4] = [COUNTER, GAUGE, ROUNDS, ROUND_START];

const SKILLS: &str = r#"
strike: { scope: one_foe, effects: [damage: { formula: 'a.atk * a.input("grade")' }] }
wild: { scope: one_foe, effects: [damage: { formula: "100", variance: 0.2 }] }
scorch: { scope: one_foe, costs: { mp: 4 }, effects: [apply: { effect: burn, turns: 3 }] }
"#;
const UNITS: &str = "
hero: { stats: { mhp: 500, atk: 30, spd: 50 }, skills: [strike, wild, scorch] }
squire: { like: hero, stats: { spd: 40 } }
ogre: { stats: { mhp: 400, atk: 7, spd: 10 }, skills: [strike, wild] }
";
const BURN: &str = r#"//! Takes {amount} HP a turn.
const EFFECT = #{ params: #{ amount: 5 } };
fn on_turn_began(unit, turn) { unit.lose("hp", this.amount); }
"#;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    args: Args,
}

struct Game {
    folder: TempDir,
    app: App,
}

impl Game {
    fn new(scheduler: &str) -> Self {
        Self::with(scheduler, &[], &[])
    }

    fn with(scheduler: &str, files: &[(&str, &str)], flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let rules = format!(
            "stats: [mhp, atk, spd]\npools: {{ hp: {{ max: mhp }}, mp: {{ max: 6 }} }}\n\
             inputs: {{ grade: 1, brace: false }}\nscheduler: {{ {scheduler} }}"
        );
        let usual = [
            ("pack.yaml", "id: duel"),
            ("rules.yaml", &rules),
            ("skills.yaml", SKILLS),
            ("units.yaml", UNITS),
            ("encounters.yaml", "den: { teams: { party: [hero, squire], foes: [ogre] } }"),
            ("burn.rhai", BURN),
        ];
        usual.iter().chain(files).for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
        Self::open(folder, flags)
    }

    fn open(folder: TempDir, flags: &[&str]) -> Self {
        let line = Line::parse_from(["play", folder.path().to_str().unwrap()].iter().chain(flags));
        Self { app: line.args.start().unwrap(), folder }
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().for_each(|&key| self.app.press(key.into()));
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.app.pass(Duration::from_millis(milliseconds));
        self
    }

    fn edit(&mut self, path: &str, text: &str) -> &mut Self {
        fs::write(self.folder.path().join(path), text).unwrap();
        self.app.reload();
        self
    }

    fn screen(&mut self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(frame, &mut self.app)).unwrap();
        let rows = terminal.backend().buffer().content.chunks(usize::from(width).max(1));
        rows.map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"]).collect::<String>()).collect()
    }

    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen(80, 24);
        for text in texts {
            assert!(screen.contains(text), "`{text}` is not on the screen:\n{screen}");
        }
        self
    }

    /// Plays the recording back, which must end where the fight stands.
    #[track_caller]
    fn replays(&self) {
        let replay = Replay::parse(self.app.fight.recording.replay().to_json().as_bytes()).unwrap();
        let mut playback = replay.play(self.app.fight.rules(), false).unwrap();
        playback.by_ref().for_each(drop);
        assert!(playback.divergence().is_none(), "{:?}", playback.divergence());
        assert_eq!(playback.battle().view(), self.app.fight.battle().view());
    }

    /// Saves the fight, runs the file as `test` would, and returns its path.
    #[track_caller]
    fn save_and_test(&mut self, same_log: bool) -> PathBuf {
        self.press(&[Char('s')]).shows(&["Saved"]);
        let path = self.app.saved.last().unwrap().clone();
        let scenarios = Packs::new().add(self.folder.path()).load().unwrap().scenarios().unwrap();
        let report = scenarios.last().unwrap().run(ScenarioOptions::default());
        assert_eq!(report.failures, [], "{}", fs::read_to_string(&path).unwrap());
        let told = report.events.iter().filter(|event| self.app.fight.rules().narrate(event).is_some());
        let played = self.app.fight.events().map(|event| (event.tick, &event.kind));
        assert_eq!(told.map(|event| (event.tick, &event.kind)).eq(played), same_log);
        self.replays();
        path
    }
}

#[test]
fn the_menu_shows_previews_costs_and_the_coming_turns() {
    let mut game = Game::new(COUNTER);
    game.shows(&["▶ Hero", "500/500", "-30 ", "-80..119", "4 mp", "Wait", "Next Squire › Hero", "(400 -> 370)"]);
    game.press(&[Enter]).shows(&["Strike on", "» Ogre"]).press(&[Enter]).shows(&["370/400 -30", "▶ Squire"]);
}

#[test]
fn a_barred_skill_says_why_and_cannot_be_taken() {
    let mut game = Game::new(ROUNDS);
    game.press(&[Down, Down, Enter, Enter, End, Enter, Down, Down]).shows(&["▶ Hero", "× Scorch", "Barred: "]);
    game.press(&[Enter]).shows(&["hero cannot use scorch"]);
    assert_eq!(game.app.fight.moves.len(), 2);
}

#[test]
fn effects_show_their_time_and_filled_description() {
    let mut game = Game::new(COUNTER);
    game.press(&[Down, Down, Enter, Enter]).shows(&["Burn 3"]);
    game.press(&[Char('e'), Down]).shows(&["Burn, 3 turns left", "Takes 5 HP a turn."]);
}

#[test]
fn any_line_of_the_log_is_explained() {
    let mut game = Game::new(COUNTER);
    game.press(&[Enter, Enter, Char('l'), Up]).shows(&["Hero's Strike on Ogre: 30 HP lost", "hero.atk 30"]);
    game.press(&[Home]).shows(&["Caused by the rules of play"]);
}

#[test]
fn moving_costs_counter_and_is_offered_only_where_it_does() {
    let mut game = Game::new(COUNTER);
    game.press(&[Char('m')]).shows(&["Hero, moving"]).press(&[End, Enter]);
    // 100 - 100 - 50 at tick 2, and one more tick of 50 until the squire's turn.
    assert_eq!(game.app.fight.battle().view().units[0].pools["ctr"].value, 0.0);
    assert!(!Game::new(ROUNDS).press(&[Char('m')]).screen(80, 24).contains("mov"));
}

#[test]
fn the_gauge_runs_in_real_time_and_pauses() {
    let mut game = Game::new(GAUGE);
    game.wait(1999).shows(&["Gauges are filling"]).wait(1).shows(&["▶ Hero", "2.0 s"]);
    game.press(&[Char(' ')]).wait(9000).shows(&["PAUSED", "2.0 s"]).press(&[Char(' '), Char('l')]).wait(9000);
    game.press(&[Esc]).wait(500).shows(&["2.5 s", "• Squire"]);
    game.press(&[Tab, Enter, Enter]).shows(&["Squire uses Strike on Ogre", "▶ Hero"]);
}

#[test]
fn commands_at_round_start_wait_for_the_whole_team() {
    let mut game = Game::new(ROUND_START);
    game.press(&[Enter, Enter]).shows(&["▶ Squire", "400/400"]).press(&[Enter, Enter]).shows(&["340/400", "round 2"]);
}

#[test]
fn inputs_are_stepped_typed_and_flipped() {
    let mut game = Game::new(COUNTER);
    game.press(&[Char('i'), Right, Esc]).shows(&["-60 "]);
    game.press(&[Char('i'), Enter, Char('q'), Enter]).shows(&["`grade`"]);
    game.press(&[Enter, Char('4'), Enter, Down, Enter])
        .shows(&["true"])
        .press(&[Esc, Enter, Enter])
        .shows(&["280/400"]);
    game.save_and_test(true);
}

#[test]
fn undo_takes_back_the_dice_too() {
    for scheduler in SCHEDULERS {
        let mut game = Game::new(scheduler);
        game.press(&[Char('u')]).shows(&["Nothing to undo"]).wait(2000);
        let before = game.app.fight.battle().view();
        let after = game.press(&[Down, Enter, Enter]).app.fight.battle().view();
        assert_eq!(
            game.wait(700).press(&[Char('u')]).shows(&["Took back Hero's Wild"]).app.fight.battle().view(),
            before
        );
        assert_eq!(game.press(&[Enter, Enter]).app.fight.battle().view(), after);
        game.save_and_test(true);
    }
}

#[test]
fn team_picks_the_side() {
    Game::with(COUNTER, &[], &["--team", "foes"]).shows(&["▶ Ogre"]);
}

#[test]
fn an_edit_reaches_the_running_battle_and_a_broken_one_does_not() {
    let mut game = Game::new(ROUNDS);
    game.press(&[Down, Down, Enter, Enter]).edit("burn.rhai", &BURN.replace('5', "50")).shows(&["Rules reloaded"]);
    game.edit("burn.rhai", "fn on_turn_began(").shows(&["does not load", "burn.rhai:1"]);
    game.press(&[Esc, End, Enter]).shows(&["broken edit", "350/400"]);
    game.press(&[Char('s')]).shows(&["Not saved"]);
    game.edit("burn.rhai", &BURN.replace('5', "9"));
    assert!(!game.screen(80, 24).contains("broken edit"));
    game.press(&[Char('u'), Enter]).shows(&["391/400"]).replays();
}

#[test]
fn a_whole_fight_saves_as_a_scenario_with_the_same_log() {
    for scheduler in SCHEDULERS {
        let mut game = Game::with(scheduler, &[], &["--seed", &i64::MAX.to_string()]);
        let first = game.save_and_test(true);
        let untouched = fs::read(&first).unwrap();
        for turn in 0..200 {
            game.wait(1_337).press(&[Char('m'), [Home, Down, End][turn % 3], Enter, Enter]).wait(41);
        }
        assert_ne!(game.shows(&["Victory"]).save_and_test(true), first);
        assert_eq!(fs::read(&first).unwrap(), untouched);
    }
}

#[test]
fn a_fight_under_other_rules_saves_as_it_plays_under_the_files() {
    let mut game = Game::with(COUNTER, &[], &["--set", "units.hero.stats.atk=60"]);
    let path = game.press(&[Enter, Enter]).shows(&["340/400"]).save_and_test(false);
    assert!(fs::read_to_string(path).unwrap().contains("ogre.hp: 370"));
}

#[test]
fn a_faulty_script_is_logged_and_the_fight_goes_on() {
    let faulty = BURN.replace("this.amount);", "1 / (this.amount - 5));");
    let mut game = Game::with(ROUNDS, &[("burn.rhai", &faulty)], &[]);
    game.press(&[Down, Down, Enter, Enter, End, Enter]).shows(&["round 2", "▶ Hero"]);
    assert!(game.screen(120, 50).contains("Script fault"));
    game.save_and_test(true);
}

#[test]
fn pack_text_stays_text() {
    let units = UNITS.replace("hero: {", r#"hero: { name: "\e[2J勇者\u202e\a of a very long name indeed","#);
    let skills = SKILLS.replace("strike: {", r#"strike: { name: "\e]0;x\a", description: "\e[31m\r\n\tb","#);
    let mut game = Game::with(COUNTER, &[("units.yaml", &units), ("skills.yaml", &skills)], &[]);
    for key in [Home, Enter, Enter, Char('l'), Char('e'), Char('i')] {
        let screen = game.press(&[key]).screen(100, 40);
        assert!(!screen.contains(|c: char| c == '\u{202e}' || (c.is_control() && c != '\n')), "{screen:?}");
    }
}

#[test]
fn forty_against_forty_fits_any_window() {
    let teams = format!("den: {{ teams: {{ party: [{}], foes: [{}] }} }}", "hero, ".repeat(40), "ogre, ".repeat(40));
    let mut game = Game::with(ROUND_START, &[("encounters.yaml", &teams)], &[]);
    game.press(&[BackTab, Enter, End]).shows(&["▶ Hero 40", "» Ogre 40"]);
    assert!(game.screen(30, 8).contains("Too small"));
    for key in [Home, Enter, Char('l'), Char('e'), Char('i'), Char('?'), Esc] {
        for (width, height) in [(0, 0), (1, 1), (49, 60), (50, 16), (51, 17), (300, 16), (200, 120)] {
            assert_eq!(game.screen(width, height).lines().count(), usize::from(height));
        }
        game.press(&[key]);
    }
}

#[test]
fn any_keys_on_bundled_packs_give_a_fight_that_saves_exactly() {
    let mut keys = vec![Enter; 8];
    keys.extend([Down, Down, Up, Tab, Left, Right, Esc, Esc]);
    keys.extend("uilem ".chars().map(Char));
    let mut dice = Pcg32::new(1, 1);
    for id in ["tactics", "atb", "jrpg", "brawl", "stances", "gallery_gauge"] {
        for encounter in Packs::new().add_built_in(id).load().unwrap().encounters() {
            let folder = TempDir::new().unwrap();
            fs::write(folder.path().join("pack.yaml"), format!("id: fights\nrequires: {{ {id}: '*' }}")).unwrap();
            let mut game = Game::open(folder, &["--encounter", encounter]);
            for press in 0..150 {
                game.wait((dice.next_u32() % 400).into()).press(&[keys[dice.next_u32() as usize % keys.len()]]);
                if press % 30 == 0 {
                    game.screen(80, 24);
                }
            }
            game.press(&[Esc]).save_and_test(true);
        }
    }
}

#[test]
fn an_option_is_chosen_before_the_targets_that_it_reaches() {
    let skills = format!(
        "{SKILLS}\nlob: {{ options: [5, 9], ends_turn: false, reaches: 'option == 5 || b.atk == 8', effects: [damage: {{ formula: option }}] }}"
    );
    let encounter = "den: { teams: { party: [{ unit: hero, skills: [lob] }], foes: [ogre, { unit: ogre, name: Grik, stats: { atk: 8 } }] } }";
    let mut game = Game::with(ROUNDS, &[("skills.yaml", &skills), ("encounters.yaml", encounter)], &[]);
    game.shows(&["› free"])
        .press(&[Enter])
        .shows(&["-5", "-9"])
        .press(&[Down, Enter])
        .shows(&["Lob on", "Grik takes 9"]);
    game.press(&[Esc, Enter, Enter]).shows(&["391/400", "turn 1"]).save_and_test(true);
}

#[test]
fn a_question_takes_the_menu_over_and_an_intent_shows_its_damage() {
    let parry = r#"fn on_will_take_damage(unit, damage) {
        if unit.ask("parry", [false, true], #{ prompt: "Parry?", ai: false }) { damage.set(1); }
    }"#;
    let units = "hero: { stats: { mhp: 50, atk: 3, spd: 50 }, skills: [strike], effects: [parry] }
ogre: { stats: { mhp: 400, atk: 7, spd: 10 }, skills: [strike], shows_intent: true }";
    let files = [
        ("parry.rhai", parry),
        ("units.yaml", units),
        ("encounters.yaml", "den: { teams: { party: [hero], foes: [ogre] } }"),
    ];
    let mut game = Game::with(ROUND_START, &files, &[]);
    game.shows(&["→ Strike -7"]).press(&[Enter, Enter]).shows(&["Hero: Parry?", "397/400", "50/50"]);
    game.press(&[Down, Enter]).shows(&["49/50"]).save_and_test(true);
    game.press(&[Char('u')]).shows(&["Hero: Parry?", "50/50"]);
}

#[test]
fn a_sequence_goes_on_with_its_reserve() {
    let encounters = "cave: { sequence: [den, den] }
den: { teams: { party: [hero, { unit: squire, reserve: true }], foes: [{ unit: ogre, stats: { mhp: 30 } }] } }";
    let mut game = Game::with(ROUNDS, &[("encounters.yaml", encounters)], &[]);
    game.shows(&["battle 1 of 2", "in reserve"]).press(&[Enter, Enter]).shows(&["Victory", "Go on to the next battle"]);
    game.press(&[Enter]).shows(&["battle 2 of 2", "in reserve"]).press(&[Enter, Enter]).save_and_test(true);
    game.press(&[Char('R')]).shows(&["battle 1 of 2"]);
}
