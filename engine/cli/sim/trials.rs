//! The arguments that every balancing command shares, and writing what it finds.

use std::{io::Write, num::NonZeroUsize, path::PathBuf};

use serde_json::Value as Json;
use turnwright::{Ai, Rules, Simulation, printable};

use super::{
    batches::{self, Batches},
    html,
    tables::{self, Table},
    text,
};
use crate::{output::Output, run::AiArgs, terminal};

const MOST_BATTLES: u64 = 1_000_000_000;

/// Which battles are played, and by whom.
#[derive(clap::Args)]
pub struct Trials {
    /// The encounter or sequence [default: the pack's first; for `difficulty`, each of them]
    #[arg(long, value_name = "ID")]
    pub encounter: Option<String>,
    /// How many battles, or runs through a sequence, of each version [default: 10000; 20000 for `tune`; 200 where an AI
    /// searches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_BATTLES))]
    pub battles: Option<u64>,
    /// The first battle's seed; the next has the next
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=u64::MAX - MOST_BATTLES))]
    pub seed: u64,
    #[command(flatten)]
    pub ai: AiArgs,
    /// How many threads; the results are the same for any [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Trials {
    pub fn simulation(&self, rules: &Rules) -> anyhow::Result<Simulation> {
        Ok(Simulation::new(rules, self.encounter.as_deref())?.with_ai(&self.ai.by_team())?)
    }

    /// The same, with one team's AI in any case.
    pub fn played_by(&self, simulation: Simulation, team: &str, ai: Ai) -> anyhow::Result<Simulation> {
        let mut ais = self.ai.by_team();
        ais.insert(team.to_owned(), ai);
        Ok(simulation.with_ai(&ais)?)
    }

    pub fn battles(&self, searches: bool) -> u64 {
        self.battles.unwrap_or(if searches { 200 } else { 10_000 })
    }

    pub fn batches(&self, searches: bool, passes: usize) -> anyhow::Result<Batches> {
        Batches::new(self.seed..self.seed + self.battles(searches), passes, self.threads, searches)
    }
}

/// Where a report goes.
#[derive(clap::Args)]
pub struct Formats {
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Also write a self-contained page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// What a command found, in each form.
pub struct Report {
    pub subject: String,
    /// What was played, and by whom.
    pub summary: String,
    /// What only the page has room for.
    pub notes: Vec<String>,
    pub json: Json,
    pub tables: Vec<Table>,
    /// How many of the tables a terminal gets.
    pub in_terminal: usize,
    pub charts: Vec<Json>,
}

impl Formats {
    /// Claimed before any battle is played, so that a bad path wastes no time.
    pub fn page(&self) -> anyhow::Result<Option<Output>> {
        self.html.as_deref().map(Output::page).transpose()
    }

    /// Returns whether the report is whole.
    pub fn write(&self, page: Option<Output>, rules: &Rules, report: &Report) -> anyhow::Result<bool> {
        let mut out = terminal::stdout();
        if let Some(page) = page {
            page.write(&html::page(rules, report)?)?;
        }
        if self.json {
            writeln!(out, "{}", terminal::json(&report.json))?;
        } else if self.csv {
            write!(out, "{}", tables::csv(&report.tables))?;
        } else {
            writeln!(out, "{}", printable(&format!("{}: {}", report.subject, report.summary)))?;
            report.tables.iter().take(report.in_terminal).try_for_each(|table| text::write_table(&mut out, table))?;
        }
        out.flush()?;
        Ok(!batches::is_interrupted())
    }
}
