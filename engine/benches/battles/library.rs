//! Costs measured through the library, on one thread.

use std::hint::black_box;

use turnwright::{Battle, LogLevel, Packs, Rules, Setup, Simulation, Status};

use crate::{REPOSITORY, RUNS, median, seconds};

fn packs(id: &str) -> Packs {
    Packs::new().add(format!("{REPOSITORY}/content/{id}"))
}

fn load(packs: &Packs) -> Rules {
    packs.load().unwrap_or_else(|problems| panic!("{problems}"))
}

/// Plays one battle, and returns how many events it logged.
fn play(rules: &Rules, setup: &Setup) -> usize {
    let (mut battle, mut events) = (Battle::new(rules, setup).expect("the default encounter"), 0);
    loop {
        let status = battle.advance();
        events += battle.take_events().len();
        match status {
            Status::Running => {}
            Status::Over => return events,
            other => panic!("{other:?}: {:?}", battle.faults()),
        }
    }
}

/// Seconds and turns a battle, for two sets of rules. Each comes with the battles in one run, and the first run warms
/// its traces. They take turns, so that drift in the machine hits both. Each run has seeds of its own.
fn simulate(cases: [(Rules, u64); 2]) -> [(f64, f64); 2] {
    let warmed = |(rules, battles): (Rules, u64)| {
        let simulation = Simulation::new(&rules, None).expect("the default encounter");
        let statistics = simulation.report(&simulation.run(0..battles));
        assert_eq!(statistics.faults, 0, "{:?}", statistics.first_fault);
        (simulation, battles, statistics.mean_turns, Vec::new())
    };
    let mut cases = cases.map(warmed);
    for run in 1..=RUNS as u64 {
        for (simulation, battles, _, times) in &mut cases {
            times.push(seconds(|| simulation.run(run * *battles..(run + 1) * *battles)).0 / *battles as f64);
        }
    }
    cases.map(|(.., turns, times)| (median(times), turns))
}

pub fn turns() {
    let rescheduled = |scheduler: &str| {
        let manifest = "id: rescheduled\nversion: 1.0.0\nrequires: { skirmish: '*' }";
        let patch = format!("replace: {{ rules.scheduler: {{ {scheduler}: {{ speed: spd }} }} }}");
        packs("skirmish")
            .add_files([("pack.yaml".to_owned(), manifest.into()), ("patch.yaml".to_owned(), patch.into())])
    };
    let bundled = ["atb", "brawl", "jrpg", "gallery", "gallery_gauge", "gallery_rounds"].map(|id| (id, packs(id)));
    let others = [("skirmish under the gauge", rescheduled("gauge")), ("skirmish under rounds", rescheduled("rounds"))];
    for (name, other) in others.into_iter().chain(bundled) {
        let costs = simulate([packs("skirmish"), other].map(|packs| (load(&packs), 10_000)));
        let [skirmish, cost] = costs.map(|(time, turns)| time / turns * 1e9);
        println!("  {name:<28}{cost:>7.0} ns a turn, {:.1}x skirmish's {skirmish:.0}", cost / skirmish);
    }
}

pub fn games() {
    let cases = [
        ("saga", "causeway", 10_000),
        ("saga", "belfry", 2_000),
        ("saga", "drowned_abbey", 1_000),
        ("tamers", "rivals", 5_000),
        ("cards", "kiln", 500),
        ("grid", "courtyard", 30),
    ];
    for (id, encounter, battles) in cases {
        let simulation = Simulation::new(&load(&packs(id)), Some(encounter)).expect("a bundled encounter");
        let turns = simulation.report(&simulation.run(0..battles)).mean_turns;
        let run = |run: u64| seconds(|| simulation.run(run * battles..(run + 1) * battles)).0 / battles as f64;
        let time = median((1..=RUNS as u64).map(run).collect());
        println!(
            "  {id} {encounter}: {:.0} a second, {turns:.0} turns, {:.0} ns a turn",
            1.0 / time,
            time / turns * 1e9
        );
    }
}

/// What a host's habits cost: many live sets of rules, and a thread with a small stack.
pub fn hosts() {
    let rate = |all: &[Rules], battles: u64, interpret_only| {
        let setup = |seed| Setup { seed, interpret_only, log: LogLevel::Off, ..Default::default() };
        let run = |_| {
            seconds(|| {
                (0..battles).zip(all.iter().cycle()).map(|(seed, rules)| play(rules, &setup(seed))).sum::<usize>()
            })
            .0
        };
        battles as f64 / median((0..RUNS).map(run).collect())
    };
    let all: Vec<_> = (0..32).map(|_| load(&packs("skirmish"))).collect();
    for live in [1, 8, 32] {
        println!("  {live} live sets of rules, in turn: {:.0} battles a second", rate(&all[..live], 10_000, false));
    }
    for kilobytes in [8_192, 256] {
        let rates = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(kilobytes << 10);
            let job = || (rate(&all[..1], 10_000, false), rate(&all[..1], 200, true));
            thread.spawn_scoped(scope, job).expect("a thread").join().expect("the battles end")
        });
        println!("  a stack of {kilobytes} KB: {:.0} battles a second, {:.0} interpreted", rates.0, rates.1);
    }
}

/// Effects that stay for the whole battle, and hear only their holder.
const PASSIVES: &str = "thorns, stat_stages, timed_haste, diminishing_control, weakness_extra_turn, break_gauge, \
    echo_cast, silence, spell_reflect, heal_inversion, snapshot_dot, carryover_refresh, might, max_hp_surge, def_down, \
    atk_up, haste, layered_bleed, mana_shield";

/// A unit lasts about ten turns, so that play outweighs setting up. At its own rate, 39 auras would stop all damage.
pub fn scale() {
    for last in ["shield", "counter_attack", "{ effect: ally_aura, params: { rate: 0.99 } }", "cover_ally"] {
        let crowd = |size: usize| {
            let team = vec!["veteran"; size].join(", ");
            let stats = "{ mhp: 3000, atk: 60, def: 8, spd: 70 }";
            let files = [
                ("pack.yaml", "id: crowd\nversion: 1.0.0\nrequires: { gallery: '*', standard: '*' }".to_owned()),
                ("patch.yaml", "set: { rules.team_size: 40 }".to_owned()),
                ("units.yaml", format!("veteran: {{ stats: {stats}, skills: [hit], effects: [{PASSIVES}, {last}] }}")),
                ("encounters.yaml", format!("crowd: {{ teams: {{ red: [{team}], blue: [{team}] }} }}")),
            ];
            let files = files.map(|(path, text)| (path.to_owned(), text.into_bytes()));
            (load(&packs("gallery").add_files(files)), 4_000 / size as u64)
        };
        let cases = [crowd(4), crowd(40)];
        let logged = |rules| (0..10).map(|seed| play(rules, &Setup { seed, ..Default::default() })).sum::<usize>();
        let events = cases.each_ref().map(|(rules, _)| logged(rules) as f64 / 10.0);
        let times = simulate(cases);
        let [few, many] = [0, 1].map(|index| times[index].0 * 1e9 / events[index]);
        println!(
            "  20 effects each, with {last}: {few:.0} ns an event at 4 against 4, {many:.0} at 40 against 40: {:.2}x",
            many / few
        );
    }
}

pub fn clone() {
    const COPIES: u32 = 100_000;
    for id in ["skirmish", "gallery"] {
        let mut battle = Battle::new(&load(&packs(id)), &Setup { log: LogLevel::Off, ..Default::default() })
            .expect("the default encounter");
        while battle.turns() < 30 && battle.step() == Status::Running {}
        let copy = || seconds(|| (0..COPIES).for_each(|_| drop(black_box(battle.clone())))).0;
        println!(
            "  {id} at turn 30, cloned and dropped: {:.0} ns",
            median((0..RUNS).map(|_| copy()).collect()) * 1e9 / f64::from(COPIES)
        );
    }
}

pub fn paths() {
    let cold = |_| {
        let (loading, rules) = seconds(|| load(&packs("skirmish")));
        // A new thread has no interpreter, compiled scripts or traces.
        let first =
            std::thread::spawn(move || seconds(|| play(&rules, &Setup { log: LogLevel::Off, ..Default::default() })).0);
        (loading, first.join().expect("the battle ends"))
    };
    let (loading, first) = (0..RUNS).map(cold).unzip();
    println!(
        "  loading skirmish: {:.2} ms; its first battle, with nothing cached: {:.2} ms",
        median(loading) * 1e3,
        median(first) * 1e3
    );
    let rules = load(&packs("skirmish"));
    let ways = [
        ("no log", LogLevel::Off, false),
        ("full log", LogLevel::Events, false),
        ("explained log", LogLevel::Explained, false),
        ("no log, no trace replay", LogLevel::Off, true),
    ];
    for (name, log, interpret_only) in ways {
        const BATTLES: u32 = 500;
        let run = |_| {
            seconds(|| {
                (0..BATTLES)
                    .map(|seed| play(&rules, &Setup { seed: seed.into(), log, interpret_only, ..Default::default() }))
                    .sum::<usize>()
            })
            .0
        };
        println!("  {name:<28}{:>8.0} battles a second", f64::from(BATTLES) / median((0..RUNS).map(run).collect()));
    }
}
