//! `turnwright sim`, and the other commands that simulate.

mod batches;
pub mod difficulty;
mod html;
mod outcomes;
mod profile;
mod sweep;
mod tables;
mod text;
mod trials;
pub mod tune;
pub mod worth;

use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;
use serde_json::{Value as Json, json};
use turnwright::{
    Comparison, Diagnostic, Difference, Packs, PairedTotals, Rules, Simulation, Statistics, Totals, slashed,
};

use self::{
    batches::is_interrupted,
    sweep::{MOST_VALUES, Sweep},
    trials::{Formats, Report, Trials},
};
use crate::{Grade, packs::PackArgs, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    trials: Trials,
    /// Try a value over PATH=FROM..TO, PATH=FROM..TO:STEP or PATH=A,B,C, which may be ids. Give two for a heat map
    #[arg(long, value_name = "PATH=RANGE", conflicts_with_all = ["versus", "versus_set"])]
    sweep: Vec<Sweep>,
    /// Compare with another version of the pack, or a mod of it, on the same seeds
    #[arg(long, value_name = "PACK")]
    versus: Vec<PathBuf>,
    /// Compare with one value changed, on the same seeds
    #[arg(long, value_name = "PATH=VALUE")]
    versus_set: Vec<String>,
    /// Show where the time goes, and what keeps a script slow, instead of the results
    #[arg(long, conflicts_with_all = ["sweep", "versus", "versus_set", "threads", "csv", "html"])]
    profile: bool,
    #[command(flatten)]
    formats: Formats,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Findings {
    Single(Box<Statistics>),
    Sweep {
        path: String,
        points: Vec<Point>,
    },
    /// Each point's value is a pair, and the second changes faster.
    Grid {
        paths: [String; 2],
        points: Vec<Point>,
    },
    Comparison(Box<Difference>),
}

#[derive(Serialize)]
struct Point {
    value: Json,
    #[serde(flatten)]
    statistics: Statistics,
}

impl Findings {
    fn all(&self) -> Vec<&Statistics> {
        match self {
            Self::Single(statistics) => vec![statistics],
            Self::Sweep { points, .. } | Self::Grid { points, .. } => {
                points.iter().map(|point| &point.statistics).collect()
            }
            Self::Comparison(difference) => vec![&difference.before, &difference.after],
        }
    }

    /// A warning, if there are several versions and all gave the very same figures.
    fn sameness(&self) -> Option<Diagnostic> {
        let all = self.all();
        let message = match self {
            _ if all.len() < 2 || all.windows(2).any(|pair| json!(pair[0]) != json!(pair[1])) => return None,
            Self::Sweep { path, .. } => format!("every value of `{path}` gave the same battles"),
            Self::Grid { .. } => "every pair of values gave the same battles".to_owned(),
            _ => "both versions gave the same battles".to_owned(),
        };
        let help = "a skill, item or unit may override the value wherever it is used, or this encounter may not use it";
        Some(Diagnostic::warning("no-difference", message).help(help))
    }
}

fn play_sweep(
    args: &Args,
    searches: bool,
    simulation: impl Fn(&Rules) -> anyhow::Result<Simulation>,
) -> anyhow::Result<Findings> {
    let counts = args.sweep.iter().map(|sweep| sweep.values.len());
    ensure!(
        args.sweep.len() <= 2 && counts.product::<usize>() <= MOST_VALUES,
        "sweep at most two paths, over {MOST_VALUES} values in all"
    );
    let first = args.sweep[0].values.iter();
    let rows: Vec<Vec<&Json>> = match args.sweep.get(1) {
        None => first.map(|value| vec![value]).collect(),
        Some(second) => first.flat_map(|one| second.values.iter().map(move |other| vec![one, other])).collect(),
    };
    let version = |values: &Vec<&Json>| {
        let assignments =
            args.sweep.iter().zip(values).map(|(sweep, value)| format!("{}={}", sweep.path, sweep::shown(value)));
        simulation(&assignments.fold(args.packs.layered()?, Packs::set).load()?)
    };
    let versions = rows.iter().map(version).collect::<anyhow::Result<Vec<_>>>()?;
    let (batches, mut points) = (args.trials.batches(searches, rows.len())?, Vec::new());
    for (values, version) in rows.iter().zip(versions) {
        if points.is_empty() || !is_interrupted() {
            let value = if let [only] = values[..] { only.clone() } else { json!(values) };
            points.push(Point { value, statistics: batches.statistics(&version) });
        }
    }
    Ok(match &args.sweep[..] {
        [one, other] => Findings::Grid { paths: [one.path.clone(), other.path.clone()], points },
        _ => Findings::Sweep { path: args.sweep[0].path.clone(), points },
    })
}

fn find(args: &Args, rules: &Rules) -> anyhow::Result<Findings> {
    let first = args.trials.simulation(rules)?;
    // Every version plays the same encounter, even if it has added one that would be its own default.
    let (encounter, searches) = (first.report(&Totals::default()).encounter, first.searches());
    let simulation = |rules: &Rules| Ok(Simulation::new(rules, Some(&encounter))?.with_ai(&args.trials.ai.by_team())?);
    if !args.sweep.is_empty() {
        return play_sweep(args, searches, simulation);
    }
    if args.versus.is_empty() && args.versus_set.is_empty() {
        return Ok(Findings::Single(Box::new(args.trials.batches(searches, 1)?.statistics(&first))));
    }
    let mut changed = args.packs.clone();
    changed.set.extend_from_slice(&args.versus_set);
    if !args.versus.is_empty() {
        changed.packs.clone_from(&args.versus);
    }
    let comparison = Comparison { before: first, after: simulation(&changed.load()?)? };
    let batches = args.trials.batches(searches || comparison.after.searches(), 1)?;
    Ok(Findings::Comparison(Box::new(
        comparison.report(&batches.sum(|seeds| comparison.run(seeds), PairedTotals::merge)),
    )))
}

fn report(args: &Args, findings: &Findings) -> Report {
    let first = findings.all()[0];
    let (noun, versus) =
        (outcomes::noun(first), args.versus.iter().map(|pack| slashed(pack)).chain(args.versus_set.clone()));
    let (each, in_terminal, note) = match findings {
        Findings::Single(_) => (format!("; amounts are means for one {noun}"), usize::MAX, None),
        Findings::Sweep { .. } | Findings::Grid { .. } => (" for each value".to_owned(), usize::MAX, None),
        // The difference and each version's results; the other formats have the rest.
        Findings::Comparison(_) => {
            let after = format!("“After” is {}.", versus.collect::<Vec<_>>().join(", "));
            (" of each version, on the same seeds".to_owned(), 3, Some(after))
        }
    };
    Report {
        subject: first.encounter.clone(),
        summary: format!("{}{each}; {}", terminal::counted(first.battles as usize, noun), outcomes::players(first)),
        notes: [format!("From seed {}.", args.trials.seed)].into_iter().chain(note).collect(),
        json: json!(findings),
        tables: tables::of(findings),
        in_terminal,
        charts: html::charts(findings),
    }
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (page, rules) = (args.formats.page()?, args.packs.load()?);
    if args.profile {
        return profile::run(args, &rules);
    }
    let findings = find(args, &rules)?;
    let is_whole = args.formats.write(page, &rules, &report(args, &findings))?;
    terminal::print_diagnostics(findings.sameness().as_slice());
    let fault = findings.all().into_iter().find_map(|statistics| statistics.first_fault.clone());
    terminal::print_diagnostics(fault.as_slice());
    Ok((is_whole && fault.is_none()).into())
}
