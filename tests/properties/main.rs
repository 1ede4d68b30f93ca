//! Properties of random battles of gallery effects and of whole games, under all three schedulers.
//!
//! `TURNWRIGHT_BATTLES` sets how many are played, and `TURNWRIGHT_FIRST_SEED` where they start. Every battle is
//! checked for faults and for the invariants. `TURNWRIGHT_COMPARE_EVERY=N` keeps the comparisons of logs, which cost
//! far more, to one battle in N; those battles take the comparisons in turn.

mod comparisons;
mod explanations;
mod invariants;
mod plot;

use comparisons::COMPARISONS;
use plot::{Gallery, Plot};
use turnwright::LogLevel;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// Names the seed if a check panics.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("to see it again: TURNWRIGHT_FIRST_SEED={} TURNWRIGHT_BATTLES=1", self.0);
        }
    }
}

#[test]
fn random_battles_keep_every_property() {
    let (first, count) = (setting("TURNWRIGHT_FIRST_SEED", 0), setting("TURNWRIGHT_BATTLES", 240));
    let (every, gallery) = (setting("TURNWRIGHT_COMPARE_EVERY", 1), Gallery::load());
    let (mut turns, mut compared) = (0, [0; COMPARISONS.len()]);
    for seed in first..first + count {
        let _seed = Seed(seed);
        let compares = seed % every == 0;
        let plot = Plot::random(&gallery, seed, if compares { LogLevel::Events } else { LogLevel::Off });
        turns += u64::from(plot.turns);
        if compares {
            // A single battle is being looked into, so it gets them all.
            let own = (seed / every) as usize % COMPARISONS.len();
            for index in (0..COMPARISONS.len()).filter(|&index| index == own || count == 1) {
                COMPARISONS[index].1(&plot);
                compared[index] += 1;
            }
        }
        if (seed - first + 1) % 100_000 == 0 {
            eprintln!("{} battles", seed - first + 1);
        }
    }
    println!("{count} battles, {turns} turns");
    COMPARISONS.iter().zip(compared).for_each(|((name, _), count)| println!("{name}: {count}"));
}

#[test]
fn random_play_of_whole_games_keeps_every_property() {
    let (first, count) = (setting("TURNWRIGHT_FIRST_SEED", 0), setting("TURNWRIGHT_BATTLES", 160));
    let games = plot::games();
    for seed in first..first + count {
        let _seed = Seed(seed);
        let (plot, own) = (Plot::of_game(&games, seed), seed as usize % COMPARISONS.len());
        let comparisons = COMPARISONS.iter().enumerate().filter(|&(index, _)| index == own || count == 1);
        comparisons.for_each(|(_, (_, compare))| compare(&plot));
    }
}
