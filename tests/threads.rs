//! A battle as a game engine's shared resource.

use std::{sync::RwLock, thread};

use turnwright::{Battle, Packs, Setup, Status};

#[test]
fn a_battle_stepped_by_many_threads_gives_the_log_of_one() {
    // What Bevy asks of a `Resource`.
    fn resource<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let rules = resource(Packs::new().add_built_in("skirmish").load().unwrap());
    let mut alone = Battle::new(&rules, &Setup { seed: 3, ..Default::default() }).unwrap();
    let shared = RwLock::new(resource(alone.clone()));
    assert_eq!(alone.advance(), Status::Over);

    // New threads keep taking over, so none can lean on what an earlier step left in its thread.
    while shared.read().unwrap().outcome().is_none() {
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..10).for_each(|_| _ = shared.write().unwrap().step()));
            }
            scope.spawn(|| assert_eq!(shared.read().unwrap().view().units.len(), 8));
        });
    }
    assert_eq!(shared.into_inner().unwrap().take_events(), alone.take_events());
}

#[test]
fn the_deepest_script_is_a_fault_on_a_stack_of_any_size() {
    let load = |rest: &str| {
        let script = format!("fn dive(n) {{ dive(n) {} }}\n{rest}", " + 1".repeat(60));
        let files = [
            ("pack.yaml", "id: deep\nrequires: { skirmish: '*' }".to_owned()),
            ("effects/dive.rhai", script),
            ("encounters.yaml", "deep: { like: skirmish, field: [dive] }".to_owned()),
        ];
        Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.into_bytes()))).load()
    };
    assert_eq!(load("const DEPTH = dive(0);").unwrap_err().0[0].code(), "bad-constant");
    let rules = load("fn on_battle_began(unit, start) { dive(0); }").unwrap();
    for kib in [256, 1024, 2048, 4096, 8192, 16384] {
        let mut battle = Battle::new(&rules, &Setup::default()).unwrap();
        let played = thread::Builder::new().stack_size(kib << 10).spawn(move || (battle.advance(), battle)).unwrap();
        let (status, battle) = played.join().unwrap();
        assert_eq!(status, Status::Fault);
        assert!(battle.faults()[0].message().contains("too deeply"));
    }
}
