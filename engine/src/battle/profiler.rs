//! Times each hook and formula, by a clock that the host lends.

use std::{collections::BTreeMap, time::Duration};

use super::Runner;

/// The runs of one program.
#[derive(Clone, Debug, Default)]
pub struct Runs {
    pub count: u64,
    /// Without the programs that ran inside it.
    pub time: Duration,
    /// The runs that needed Rhai, by the line and column of the call whose answer was new.
    pub interpreted: BTreeMap<(u16, u16), u64>,
}

#[derive(Clone, Debug)]
pub struct Profiler {
    clock: fn() -> Duration,
    /// When time was last put down to something.
    since: Duration,
    /// By program.
    pub programs: Vec<Runs>,
    /// The time in which no program ran.
    pub rest: Duration,
}

impl Profiler {
    pub fn start(clock: fn() -> Duration, programs: usize) -> Self {
        Self { clock, programs: vec![Runs::default(); programs], rest: Duration::ZERO, since: clock() }
    }
}

impl Runner<'_> {
    /// Puts the time since the last call down to the running program, or with none to the rest.
    #[cold]
    pub fn profile_time(&mut self) {
        let Some(profiler) = &mut self.scratch.session.profiler else { return };
        let now = (profiler.clock)();
        let spent = now.saturating_sub(std::mem::replace(&mut profiler.since, now));
        match self.scratch.depth {
            0 => profiler.rest += spent,
            _ => profiler.programs[self.scratch.running.program].time += spent,
        }
    }

    #[cold]
    pub(super) fn profile_run(&mut self) {
        self.profile_time();
        self.scratch
            .session
            .profiler
            .iter_mut()
            .for_each(|profiler| profiler.programs[self.scratch.running.program].count += 1);
    }

    /// The running program has left its trace at its latest call.
    pub fn profile_interpreter(&mut self) {
        if let Some(profiler) = &mut self.scratch.session.profiler {
            *profiler.programs[self.scratch.running.program].interpreted.entry(self.scratch.running.at).or_default() +=
                1;
        }
    }
}
