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
