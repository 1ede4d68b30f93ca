//! Where the time of a simulation goes.

use std::{cmp::Reverse, ops::Range, time::Duration};

use serde::Serialize;

use super::Simulation;
use crate::{
    battle::Profiler,
    diagnostic::Diagnostic,
    rules::{Code, Program},
};

/// A script is said to stay in the interpreter if one run in this many needs it. Such a run costs about that many.
const STAYING: u64 = 50;
/// Fewer runs in the interpreter than this are taken for paths that were only new.
const FEWEST: u64 = 20;

/// The cost of an encounter's hooks and formulas.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// How many battles were timed.
    pub battles: u64,
    /// Their time, in seconds.
    pub seconds: f64,
    /// The share of it in which no script ran.
    pub engine_percent: f64,
    /// Those that ran, dearest first.
    pub scripts: Vec<ScriptCost>,
    /// The first script failure, which cuts its battle short.
    pub first_fault: Option<Diagnostic>,
}

/// The cost of one hook or formula.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScriptCost {
    /// `poison on_pulse` for a hook; a formula's text.
    pub name: String,
    /// Its file and line.
    pub at: String,
    /// Its share of the time, with what its verbs do but without the scripts that they run.
    pub percent: f64,
    /// How often it ran. A result that was kept from an earlier run is not counted.
    pub runs: u64,
    /// How many of those runs needed the interpreter.
    pub interpreted: u64,
    /// If it stays in the interpreter, the place that most often sends it there.
    pub cause: Option<Diagnostic>,
}

fn cause(program: &Program, name: &str, at: (u16, u16), percent: u64) -> Diagnostic {
    let (why, help) = match at {
        (0, 0) => ("its traces have no room left", "mend the dearest scripts first, or split this one"),
        _ => (
            "new values keep coming from here",
            "follow the value: it needs a path for each that goes into a list, a map, text or a `switch`, and for every \
             one if a function is passed by name; with few battles, the script may only be warming up",
        ),
    };
    let message = format!("{percent}% of the runs of `{name}` need the interpreter: {why}");
    Diagnostic::warning("slow-script", message).at(program.span(at)).help(help)
}

impl Simulation {
    /// Plays the first half of `seeds` to record traces, and times the second. `clock` gives the time since any fixed
    /// moment.
    #[must_use]
    pub fn profile(&self, seeds: Range<u64>, clock: fn() -> Duration) -> Profile {
        let (rules, middle) = (&self.rules.0, seeds.start.midpoint(seeds.end));
        let mut totals = self.run(seeds.start..middle);
        let mut profiler = Some(Box::new(Profiler::start(clock, rules.programs.len())));
        totals.merge(self.run_watching(middle..seeds.end, &mut profiler, |_| {}));
        let (programs, rest) = profiler.map(|profiler| (profiler.programs, profiler.rest)).unwrap_or_default();
        let total = programs.iter().map(|runs| runs.time).sum::<Duration>() + rest;
        let percent = |time: Duration| 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
        let mut ran: Vec<_> = rules.programs.iter().zip(programs).filter(|(_, runs)| runs.count > 0).collect();
        ran.sort_by_key(|(_, runs)| Reverse(runs.time));
        let scripts = ran.into_iter().map(|(program, runs)| {
            let name = match &program.code {
                Code::Function { effect, name, .. } => format!("{} {name}", rules.text(rules.effects[*effect].id)),
                Code::Inline(node) => node.one_line(),
            };
            let interpreted = runs.interpreted.values().sum::<u64>();
            let stays = interpreted >= FEWEST && interpreted * STAYING >= runs.count;
            let worst = runs.interpreted.iter().max_by_key(|(_, count)| **count).filter(|_| stays);
            ScriptCost {
                at: program.span((0, 0)).file_and_line(),
                percent: percent(runs.time),
                runs: runs.count,
                interpreted,
                cause: worst.map(|(&at, _)| cause(program, &name, at, 100 * interpreted / runs.count)),
                name,
            }
        });
        Profile {
            battles: seeds.end.saturating_sub(middle),
            seconds: total.as_secs_f64(),
            engine_percent: percent(rest),
            scripts: scripts.collect(),
            first_fault: totals
                .fault
                .zip(totals.faults.seed)
                .map(|(fault, seed)| fault.help(format!("its seed is {seed}"))),
        }
    }
}
