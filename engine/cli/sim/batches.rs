//! Spreads seeds over threads, with a progress bar. Ctrl+C ends the battles early, and a second one the program.

use std::{
    num::NonZeroUsize,
    ops::Range,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use anstream::eprintln;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use signal_hook::{consts::SIGINT, flag};
use turnwright::{Simulation, Statistics, Totals};

use crate::terminal::{DIM, counted};

/// The most battles in a batch: enough to hide the cost of merging, and few enough to keep every thread busy.
const BATCH: u64 = 500;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let interrupted = Arc::new(AtomicBool::new(false));
    // If they cannot be registered, Ctrl+C ends the program as usual.
    _ = flag::register_conditional_default(SIGINT, interrupted.clone())
        .and(flag::register(SIGINT, interrupted.clone()));
    interrupted
});

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub struct Batches {
    seeds: Range<u64>,
    most: u64,
    pool: ThreadPool,
    bar: ProgressBar,
}

impl Batches {
    /// For `passes` over the same seeds, or 0 if that is not known. Battles in which an AI `searches` go one by one.
    pub fn new(
        seeds: Range<u64>,
        passes: usize,
        threads: Option<NonZeroUsize>,
        searches: bool,
    ) -> anyhow::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or(cores, NonZeroUsize::get).min(8 * cores);
        let template = if passes > 0 { "{wide_bar} {human_pos}/{human_len}, {eta} left" } else { "{human_pos} played" };
        let bar = ProgressBar::new((seeds.end - seeds.start) * passes as u64)
            .with_style(ProgressStyle::with_template(template)?);
        let (most, pool) = (if searches { 1 } else { BATCH }, ThreadPoolBuilder::new().num_threads(threads).build()?);
        Ok(Self { seeds, most, pool, bar })
    }

    pub fn sum<T: Default + Send>(&self, run: impl Fn(Range<u64>) -> T + Sync, merge: fn(&mut T, T)) -> T {
        let Range { start, end } = self.seeds;
        let size = ((end - start) / (16 * self.pool.current_num_threads() as u64)).clamp(1, self.most);
        let batch = |index: u64| {
            let seeds = start + index * size..end.min(start + (index + 1) * size);
            let totals = (index == 0 || !is_interrupted()).then(|| run(seeds.clone()))?;
            self.bar.inc(seeds.end - seeds.start);
            Some(totals)
        };
        let add = |mut sum: T, more: T| {
            merge(&mut sum, more);
            sum
        };
        let batches = (0..(end - start).div_ceil(size) as usize).into_par_iter().with_max_len(1);
        self.pool.install(|| batches.map(|index| batch(index as u64)).while_some().reduce(T::default, add))
    }

    pub fn statistics(&self, simulation: &Simulation) -> Statistics {
        simulation.report(&self.sum(|seeds| simulation.run(seeds), Totals::merge))
    }
}

impl Drop for Batches {
    fn drop(&mut self) {
        let (seeds, seconds) = (self.bar.position(), self.bar.elapsed().as_secs_f64());
        self.bar.finish_and_clear();
        let threads = counted(self.pool.current_num_threads(), "thread");
        eprintln!(
            "{DIM}{} in {seconds:.2} s on {threads}, {:.0} a second{DIM:#}",
            counted(seeds as usize, "seed"),
            seeds as f64 / seconds
        );
        if is_interrupted() {
            eprintln!("Interrupted: the figures are of the battles played so far.");
        }
    }
}
