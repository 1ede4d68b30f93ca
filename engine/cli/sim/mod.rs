//! `turnwright sim`.

mod batches;
mod html;
mod outcomes;
mod profile;
mod sweep;
mod tables;
mod text;

use std::{io::Write, num::NonZeroUsize, path::PathBuf};

use serde::Serialize;
use serde_json::json;
use turnwright::{Comparison, Diagnostic, Difference, PairedTotals, Rules, Simulation, Statistics, Totals};

use self::{batches::Batches, sweep::Sweep};
use crate::{Grade, output::Output, packs::PackArgs, terminal};

const MOST_BATTLES: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    /// The encounter or sequence [default: the pack's first]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// How many battles, or runs through a sequence; in a sweep or comparison, of each version
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=MOST_BATTLES))]
    battles: u64,
    /// The first battle's seed; the next has the next
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=u64::MAX - MOST_BATTLES))]
    seed: u64,
    /// How many threads; the results are the same for any [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Try a number over a range: PATH=FROM..TO, PATH=FROM..TO:STEP or PATH=A,B,C
    #[arg(long, value_name = "PATH=RANGE", conflicts_with_all = ["versus", "versus_set"])]
    sweep: Option<Sweep>,
    /// Compare with another version of the pack, or a mod of it, on the same seeds
    #[arg(long, value_name = "PACK")]
    versus: Vec<PathBuf>,
    /// Compare with one value changed, on the same seeds
    #[arg(long, value_name = "PATH=VALUE")]
    versus_set: Vec<String>,
    /// Show where the time goes, and what keeps a script slow, instead of the results
    #[arg(long, conflicts_with_all = ["sweep", "versus", "versus_set", "threads", "csv", "html"])]
    profile: bool,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Also write a self-contained page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Findings {
    Single(Box<Statistics>),
    Sweep { path: String, points: Vec<Point> },
    Comparison(Box<Difference>),
}

#[derive(Serialize)]
struct Point {
    value: f64,
    #[serde(flatten)]
    statistics: Statistics,
}

impl Findings {
    fn all(&self) -> Vec<&Statistics> {
        match self {
            Self::Single(statistics) => vec![statistics],
            Self::Sweep { points, .. } => points.iter().map(|point| &point.statistics).collect(),
            Self::Comparison(difference) => vec![&difference.before, &difference.after],
        }
    }

    /// A warning, if there are several versions and all gave the very same figures.
    fn sameness(&self) -> Option<Diagnostic> {
        let all = self.all();
        let message = match self {
            _ if all.len() < 2 || all.windows(2).any(|pair| json!(pair[0]) != json!(pair[1])) => return None,
            Self::Sweep { path, .. } => format!("every value of `{path}` gave the same battles"),
            _ => "both versions gave the same battles".to_owned(),
        };
        let help = "a skill, item or unit may override the value wherever it is used, or this encounter may not use it";
        Some(Diagnostic::warning("no-difference", message).help(help))
    }
}

fn find(args: &Args, rules: &Rules) -> anyhow::Result<Findings> {
    let first = Simulation::new(rules, args.encounter.as_deref())?;
    // Every version plays the same encounter, even if it has added one that would be its own default.
    let encounter = first.report(&Totals::default()).encounter;
    let simulation = |rules: &Rules| Simulation::new(rules, Some(&encounter));
    let batches = |runs| Batches::new(args.seed..args.seed + args.battles, runs, args.threads);
    let statistics = |batches: &Batches, of: &Simulation| of.report(&batches.sum(|seeds| of.run(seeds), Totals::merge));
    if let Some(Sweep { path, values }) = &args.sweep {
        let version = |value: &f64| Ok(simulation(&args.packs.layered()?.set(format!("{path}={value}")).load()?)?);
        let (versions, batches) =
            (values.iter().map(version).collect::<anyhow::Result<Vec<_>>>()?, batches(values.len())?);
        let points = values
            .iter()
            .zip(versions)
            .map(|(&value, version)| Point { value, statistics: statistics(&batches, &version) });
        return Ok(Findings::Sweep { path: path.clone(), points: points.collect() });
    }
    if args.versus.is_empty() && args.versus_set.is_empty() {
        return Ok(Findings::Single(Box::new(statistics(&batches(1)?, &first))));
    }
    let mut changed = args.packs.clone();
    changed.set.extend_from_slice(&args.versus_set);
    if !args.versus.is_empty() {
        changed.packs.clone_from(&args.versus);
    }
    let comparison = Comparison { before: first, after: simulation(&changed.load()?)? };
    let totals = batches(1)?.sum(|seeds| comparison.run(seeds), PairedTotals::merge);
    Ok(Findings::Comparison(Box::new(comparison.report(&totals))))
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let page = args.html.as_deref().map(Output::page).transpose()?;
    let rules = args.packs.load()?;
    if args.profile {
        return profile::run(args, &rules);
    }
    let findings = find(args, &rules)?;
    let (tables, mut out) = (tables::of(&findings), terminal::stdout());
    if let Some(page) = page {
        page.write(&html::page(args, &rules, &findings, &tables)?)?;
    }
    if args.json {
        writeln!(out, "{}", terminal::json(&findings))?;
    } else if args.csv {
        write!(out, "{}", tables::csv(&tables))?;
    } else {
        text::write(&mut out, &findings, &tables)?;
    }
    out.flush()?;
    terminal::print_diagnostics(findings.sameness().as_slice());
    let fault = findings.all().into_iter().find_map(|statistics| statistics.first_fault.clone());
    terminal::print_diagnostics(fault.as_slice());
    Ok(fault.is_none().into())
}
