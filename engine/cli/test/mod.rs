//! `turnwright test`.

mod junit;
mod report;

use std::{
    collections::HashSet,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use anstream::eprintln;
use anyhow::ensure;
use rayon::prelude::*;
use turnwright::{Diagnostic, Diagnostics, Scenario, ScenarioOptions, ScenarioReport, slashed};

use crate::{
    Grade,
    output::Output,
    packs::{PackArgs, Subject, announce},
    terminal::{self, DIM},
    watch::Watch,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    /// Run only the scenarios with this text in their name or their file's name, in any letter case
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// Run again whenever a file of these packs, or of those that they require, is saved
    #[arg(long, short)]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// The results of one pack.
#[derive(Default)]
struct Suite {
    name: String,
    /// Why its scenarios could not be run.
    broken: Vec<Diagnostic>,
    cases: Vec<Case>,
    /// How many scenarios the filter left out.
    left_out: usize,
    /// The hooks that no scenario triggered, by script and function.
    idle_hooks: Vec<(String, String)>,
}

struct Case {
    scenario: Scenario,
    report: ScenarioReport,
    time: Duration,
}

impl Case {
    fn passed(&self) -> bool {
        self.report.failures.is_empty()
    }
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let junit = args.junit.as_deref().map(Output::junit).transpose()?;
    if !args.watch {
        return run_once(args, junit.as_ref());
    }
    let mut watch = Watch::new()?;
    loop {
        // Before the run, so that a save during it is not missed.
        if let Ok(subjects) = args.packs.subjects() {
            let mut sources = args.packs.sources(subjects.iter().map(|subject| &subject.packs));
            sources.folders.extend(subjects.into_iter().map(|subject| subject.name));
            watch.add(&sources)?;
        }
        let outcome = run_once(args, junit.as_ref());
        if watch.is_empty() || outcome.as_ref().is_err_and(terminal::is_closed) {
            outcome?;
            anyhow::bail!("built-in packs never change; give a pack's folder to --watch");
        } else if let Err(error) = outcome {
            terminal::report(&error);
        }
        eprintln!("{DIM}Waiting for a save. Ctrl-C stops.{DIM:#}");
        watch.wait();
        eprintln!("\n{DIM}{}{DIM:#}", "─".repeat(60));
    }
}

fn run_once(args: &Args, junit: Option<&Output>) -> anyhow::Result<Grade> {
    let (mut out, mut suites) = (terminal::stdout(), Vec::new());
    for subject in args.packs.subjects()? {
        let suite = run_suite(&subject, args.filter.as_deref())?;
        report::results(&mut out, &suite)?;
        out.flush()?;
        suites.push(suite);
    }
    let grade = report::summary(&mut out, &suites, args.filter.as_deref())?;
    out.flush()?;
    if let Some(junit) = junit {
        junit.write(&junit::xml(&suites)?)?;
    }
    Ok(grade)
}

fn run_suite(subject: &Subject, filter: Option<&str>) -> anyhow::Result<Suite> {
    let mut suite = Suite { name: slashed(&subject.name), ..Default::default() };
    let loaded = subject.packs.load().and_then(|rules| {
        announce(rules.source());
        terminal::print_diagnostics(rules.warnings());
        let scenarios = rules.scenarios()?;
        if scenarios.is_empty() {
            let problem = Diagnostic::error("no-scenarios", format!("`{}` has no scenarios", suite.name));
            return Err(Diagnostics::from(problem.help("add a file such as tests/basics.yaml")));
        }
        Ok((rules, scenarios))
    });
    let (rules, scenarios) = match loaded {
        Ok(loaded) => loaded,
        Err(problems) => {
            ensure!(!terminal::is_bad_usage(&problems), problems);
            return Ok(Suite { broken: problems.0, ..suite });
        }
    };
    let (total, wanted) = (scenarios.len(), filter.map(str::to_lowercase));
    let is_wanted = |scenario: &Scenario| {
        wanted.as_ref().is_none_or(|wanted| {
            let file = PathBuf::from(&scenario.span().file.path);
            let file = file.file_name().unwrap_or_default().to_string_lossy();
            [scenario.name(), &file].iter().any(|text| text.to_lowercase().contains(wanted))
        })
    };
    let play = |scenario: Scenario| {
        let started = Instant::now();
        let mut report = scenario.run(ScenarioOptions { explain: true, ..Default::default() });
        if report.failures.is_empty() {
            // Each holds its own copy of the rules.
            (report.battle, report.events) = (None, Vec::new());
        }
        Case { scenario, report, time: started.elapsed() }
    };
    suite.cases = scenarios.into_par_iter().filter(is_wanted).map(play).collect();
    suite.left_out = total - suite.cases.len();
    // A failed scenario stops short of hooks that it would trigger.
    if suite.left_out == 0 && suite.cases.iter().all(Case::passed) {
        let run: HashSet<_> = suite.cases.iter().flat_map(|case| &case.report.hooks_run).collect();
        suite.idle_hooks = rules.hooks().into_iter().filter(|hook| !run.contains(hook)).collect();
    }
    Ok(suite)
}
