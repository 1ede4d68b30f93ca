//! Spreads seeds over threads, with a progress bar.

use std::{num::NonZeroUsize, ops::Range};

use anstream::eprintln;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::terminal::{DIM, counted};

/// The most battles in a batch: enough to hide the cost of merging, and few enough to keep every thread busy.
const BATCH: u64 = 500;

pub struct Batches {
    seeds: Range<u64>,
    pool: ThreadPool,
    bar: ProgressBar,
}

impl Batches {
    /// For `runs` passes over the same seeds.
    pub fn new(seeds: Range<u64>, runs: usize, threads: Option<NonZeroUsize>) -> anyhow::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or(cores, NonZeroUsize::get).min(8 * cores);
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left")?;
        let bar = ProgressBar::new((seeds.end - seeds.start) * runs as u64).with_style(style);
        Ok(Self { seeds, pool: ThreadPoolBuilder::new().num_threads(threads).build()?, bar })
    }

    pub fn sum<T: Default + Send>(&self, run: impl Fn(Range<u64>) -> T + Sync, merge: fn(&mut T, T)) -> T {
        let Range { start, end } = self.seeds;
        let size = ((end - start) / (16 * self.pool.current_num_threads() as u64)).clamp(1, BATCH);
        let batch = |index: u64| {
            let seeds = start + index * size..end.min(start + (index + 1) * size);
            let totals = run(seeds.clone());
            self.bar.inc(seeds.end - seeds.start);
            totals
        };
        let add = |mut sum: T, more: T| {
            merge(&mut sum, more);
            sum
        };
        let batches = (0..(end - start).div_ceil(size) as usize).into_par_iter().with_max_len(1);
        self.pool.install(|| batches.map(|index| batch(index as u64)).reduce(T::default, add))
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
    }
}
