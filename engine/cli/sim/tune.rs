//! `turnwright tune`: solving for the numbers.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, bail, ensure};
use indexmap::IndexMap;
use serde_json::{Value as Json, json};
use turnwright::{Estimate, Goal, Rules, Simulation, Statistics, Variable, printable};

use super::{
    batches::{Batches, is_interrupted},
    html, outcomes,
    sweep::number,
    tables::table,
    trials::{Report, Trials},
};
use crate::{Grade, output::Output, packs::PackArgs, terminal};

/// The answer is confirmed on this many times the battles of one try.
const CONFIRMING: u64 = 2;
/// A try's battles by default. Its luck is then a third of a point.
const BATTLES: u64 = 20_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    /// A number that may change. It stays whole if it is now, and neither end has a point
    #[arg(long, value_name = "PATH=LOW..HIGH", required = true, value_parser = range)]
    vary: Vec<(String, Variable)>,
    /// A figure of `sim --json` and its wanted value, such as win_percent.heroes=70. End it with ~N to allow N either way
    /// [default: a point for a percentage, and else 2%]
    #[arg(long, value_name = "FIGURE=VALUE", required = true, value_parser = goal)]
    goal: Vec<(String, Goal)>,
    #[command(flatten)]
    trials: Trials,
    /// Print JSON instead of a patch.yaml
    #[arg(long)]
    json: bool,
    /// Also write a self-contained page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn range(text: &str) -> Result<(String, Variable), String> {
    let (path, (low, high)) = text
        .rsplit_once('=')
        .and_then(|(path, range)| Some((path, range.split_once("..")?)))
        .ok_or("write PATH=LOW..HIGH")?;
    let (is_whole, low, high) = (!low.contains('.') && !high.contains('.'), number(low)?, number(high)?);
    let variable = Variable { now: (low + high) / 2.0, low, high, is_whole: is_whole && high - low > 1.0 };
    (low < high).then(|| (path.to_owned(), variable)).ok_or_else(|| "the range must rise".to_owned())
}

fn goal(text: &str) -> Result<(String, Goal), String> {
    let (figure, wanted) = text.rsplit_once('=').ok_or("write FIGURE=VALUE, such as win_percent.heroes=70")?;
    let (target, allowed) = wanted.split_once('~').map_or((wanted, None), |(target, allowed)| (target, Some(allowed)));
    let (target, is_percent) =
        (number(target.trim_end_matches('%'))?, figure.split('.').any(|part| part.ends_with("_percent")));
    let tolerance = allowed.map_or(Ok(if is_percent { 1.0 } else { (0.02 * target.abs()).max(0.01) }), number)?;
    if tolerance <= 0.0 || (is_percent && !(0.0..=100.0).contains(&target)) {
        return Err("a percentage is from 0 to 100, and what is allowed is above 0".to_owned());
    }
    Ok((figure.to_owned(), Goal { target, tolerance, is_percent }))
}

impl Args {
    /// With the packs' present values. One that they leave unset starts in the middle.
    fn variables(&self, rules: &Rules) -> anyhow::Result<Vec<Variable>> {
        let variable = |(place, (path, variable)): (usize, &(String, Variable))| {
            ensure!(self.vary[..place].iter().all(|(earlier, _)| earlier != path), "`{path}` is varied twice");
            let Ok(settings) = rules.source().settings(path) else {
                return Ok(Variable {
                    now: if variable.is_whole { variable.now.round() } else { variable.now },
                    ..*variable
                });
            };
            let now = if let [only] = &settings.0[..] { only.value().as_f64() } else { None };
            let now = now
                .with_context(|| format!("`{path}` is not a number; vary a stat or a param that its formula reads"))?;
            Ok(Variable { now, is_whole: variable.is_whole && now.fract() == 0.0, ..*variable })
        };
        self.vary.iter().enumerate().map(variable).collect()
    }

    fn at(&self, values: &[f64]) -> anyhow::Result<Simulation> {
        let assignments = self.vary.iter().zip(values).map(|((path, _), value)| format!("{path}={value}"));
        self.trials.simulation(&assignments.fold(self.packs.layered()?, turnwright::Packs::set).load()?)
    }

    fn figures(&self, simulation: &Simulation, found: &Statistics) -> anyhow::Result<Vec<Estimate>> {
        ensure!(!is_interrupted(), "interrupted, with no answer");
        if let Some(fault) = &found.first_fault {
            bail!(turnwright::Diagnostics::from(fault.clone()));
        }
        let figure = |(path, _): &(String, Goal)| {
            let figure = simulation.figure(found, path).map_err(turnwright::Diagnostics::from)?;
            figure.with_context(|| format!("`{path}` has no value at some of these numbers, as when no battle ends"))
        };
        self.goal.iter().map(figure).collect()
    }
}

fn plain(number: f64) -> Json {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

/// A goal is met if the fresh seeds' interval comes within its tolerance.
fn is_met(goal: &Goal, found: &Estimate) -> bool {
    found.low - goal.tolerance <= goal.target && goal.target <= found.high + goal.tolerance
}

/// Why a goal was not met, going by the figures that were tried.
fn shortfall(goal: &Goal, tried: impl Iterator<Item = f64>) -> &'static str {
    let (least, most) =
        tried.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), one| (least.min(one), most.max(one)));
    if least - goal.tolerance <= goal.target && goal.target <= most + goal.tolerance {
        "within these ranges, but was not confirmed: play more --battles, or allow more with ~"
    } else if least == most {
        "out of reach: none of the numbers that were tried changed it"
    } else {
        "out of reach within these ranges"
    }
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (page, rules) = (args.html.as_deref().map(Output::page).transpose()?, args.packs.load()?);
    let (variables, first) = (args.variables(&rules)?, args.trials.simulation(&rules)?);
    let (goals, searches): (Vec<_>, _) = (args.goal.iter().map(|(_, goal)| *goal).collect(), first.searches());
    let battles = args.trials.battles.unwrap_or(if searches { args.trials.battles(true) } else { BATTLES });
    let fresh = args.trials.seed + battles;
    let tries = Batches::new(args.trials.seed..fresh, 0, args.trials.threads, searches)?;
    let mut tried = Vec::new();
    let values = turnwright::tune(&variables, &goals, |values| {
        let simulation = args.at(values)?;
        let figures = args.figures(&simulation, &tries.statistics(&simulation))?;
        tried.push(figures.iter().map(|figure| figure.value).collect::<Vec<_>>());
        anyhow::Ok(tried[tried.len() - 1].clone())
    })?;
    drop(tries);

    let confirming = Batches::new(fresh..fresh.saturating_add(CONFIRMING * battles), 1, args.trials.threads, searches)?;
    let tuned = args.at(&values)?;
    let found = confirming.statistics(&tuned);
    drop(confirming);
    let results: Vec<_> = args.goal.iter().zip(args.figures(&tuned, &found)?).collect();
    let is_reached = results.iter().all(|((_, goal), figure)| is_met(goal, figure));
    let changes = args.vary.iter().zip(variables.iter().zip(&values));
    let set: IndexMap<_, _> = changes.clone().map(|((path, _), (_, &value))| (path, plain(value))).collect();

    let summary = format!("confirmed on {} fresh seeds; {}", found.battles, outcomes::players(&found));
    let said = results.iter().enumerate().map(|(place, ((path, goal), figure))| {
        let Estimate { value, low, high, .. } = figure;
        let interval = if low < high { format!(" ({low:.2} to {high:.2})") } else { String::new() };
        let verdict =
            if is_met(goal, figure) { "met" } else { shortfall(goal, tried.iter().map(|figures| figures[place])) };
        format!("{path} is {value:.2}{interval}; the goal of {} is {verdict}", goal.target)
    });
    let goals = results.iter().map(|((path, goal), figure)| {
        (
            path,
            json!({ "target": goal.target, "tolerance": goal.tolerance, "found": figure, "met": is_met(goal, figure) }),
        )
    });
    let goals: IndexMap<_, _> = goals.collect();
    let rows = changes.clone().map(|((path, _), (variable, value))| json!([path, variable.now, value]));
    let report = Report {
        subject: found.encounter.clone(),
        summary,
        notes: said.collect(),
        json: json!({ "set": set, "reached": is_reached, "goals": goals, "statistics": found }),
        tables: vec![table("Changes", &["path", "before", "after"], rows).in_full()],
        in_terminal: 0,
        charts: html::of_one(&found),
    };
    if let Some(page) = page {
        page.write(&html::page(&rules, &report)?)?;
    }
    let mut out = terminal::stdout();
    if args.json {
        writeln!(out, "{}", terminal::json(&report.json))?;
    } else {
        let heading = format!("{}: {}", report.subject, report.summary);
        [&heading].into_iter().chain(&report.notes).try_for_each(|line| writeln!(out, "# {}", printable(line)))?;
        writeln!(out, "set:")?;
        for ((path, _), (variable, value)) in changes {
            let is_bare = path.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
            let key = if is_bare { path.clone() } else { json!(path).to_string() };
            writeln!(out, "  {key}: {value} # was {}", variable.now)?;
        }
    }
    out.flush()?;
    Ok(is_reached.into())
}
