//! Methods that put rules to the test: scenarios and simulation.

use std::num::NonZeroU8;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Failure,
    handles::Handles,
    hosted::Sentence,
    methods::Method,
    seed::{MAX_EXACT, Seed},
};
use crate::{Ai, Battle, Bin, Diagnostic, Event, Reason, Scenario, ScenarioOptions, Simulation, Statistics};

/// A server answers nothing else while it simulates.
const MAX_BATTLES: u64 = 1_000_000;

/// Lists the scenarios of the packs that were asked for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenarios {
    /// The rules' handle.
    rules: String,
}

/// A scenario, and where it is written.
#[derive(Serialize, JsonSchema)]
pub struct ScenarioInfo {
    name: String,
    file: String,
    line: usize,
}

impl From<&Scenario> for ScenarioInfo {
    fn from(scenario: &Scenario) -> Self {
        let span = scenario.span();
        Self { name: scenario.name().to_owned(), file: span.file.path.clone(), line: span.line() }
    }
}

impl Method for Scenarios {
    type Result = Vec<ScenarioInfo>;

    fn run(self, handles: &mut Handles) -> Result<Self::Result, Failure> {
        Ok(handles.rules(&self.rules)?.scenarios()?.iter().map(ScenarioInfo::from).collect())
    }
}

/// Runs the scenarios of the packs that were asked for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    /// The rules' handle.
    rules: String,
    /// Only the scenario at this place in `scenarios`, from 0.
    only: Option<usize>,
    /// Also gives what happened, narrated and explained.
    #[serde(default)]
    log: bool,
}

/// How one scenario went.
#[derive(Serialize, JsonSchema)]
pub struct ScenarioResult {
    #[serde(flatten)]
    scenario: ScenarioInfo,
    /// Why it failed; empty if it passed.
    failures: Vec<Diagnostic>,
    /// With `log`, everything that happened up to the failure.
    events: Vec<Event>,
    /// With `log`, the events in words.
    lines: Vec<Sentence>,
}

impl Method for Test {
    type Result = Vec<ScenarioResult>;

    fn run(self, handles: &mut Handles) -> Result<Self::Result, Failure> {
        let all = handles.rules(&self.rules)?.scenarios()?;
        let chosen = self.only.map_or(Some(&all[..]), |index| all.get(index).map(std::slice::from_ref));
        let missing = || format!("there are only {} scenarios", all.len());
        let chosen =
            chosen.ok_or_else(|| Failure::invalid(Reason::unknown("scenario", self.only.unwrap_or(0), missing())))?;
        let results = chosen.iter().map(|scenario| {
            let report = scenario.run(ScenarioOptions { explain: self.log, ..Default::default() });
            let events = if self.log { report.events } else { Vec::new() };
            let (rules, mut last_tick) = (report.battle.as_ref().map(Battle::rules), 0.0);
            let lines = events.iter().filter_map(|event| Sentence::of(rules?, event, &mut last_tick)).collect();
            ScenarioResult { scenario: scenario.into(), failures: report.failures, lines, events }
        });
        Ok(results.collect())
    }
}

/// Plays an encounter many times on one thread, with the AI on every side.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Simulate {
    /// The rules' handle.
    rules: String,
    /// Default: the first of the last pack that has any.
    encounter: Option<String>,
    /// The first battle's seed; each later one has the next. Default: 0.
    seed: Option<Seed>,
    /// How many, from 1 to 1,000,000.
    battles: u64,
    /// Also groups the battles by length, into at most this many bins.
    bins: Option<NonZeroU8>,
    /// By team, how the AI plays it. Default: as the pack says.
    #[serde(default)]
    ai: IndexMap<String, Ai>,
}

/// What a simulation found.
#[derive(Serialize, JsonSchema)]
pub struct Simulated {
    #[serde(flatten)]
    statistics: Statistics,
    /// With `bins`, the bars of a histogram from the shortest battle to the longest.
    #[serde(skip_serializing_if = "Option::is_none")]
    bins: Option<Vec<Bin>>,
}

impl Method for Simulate {
    type Result = Simulated;

    fn run(self, handles: &mut Handles) -> Result<Simulated, Failure> {
        let Seed(first) = self.seed.unwrap_or_default();
        if !(1..=MAX_BATTLES).contains(&self.battles) {
            return Err(Failure::limit(format!("`battles` is from 1 to {MAX_BATTLES}")));
        } else if first > MAX_EXACT - self.battles {
            return Err(Failure::limit("a simulation's seeds stay below 2^53, since it reports them as numbers"));
        }
        let simulation = Simulation::new(handles.rules(&self.rules)?, self.encounter.as_deref())?.with_ai(&self.ai)?;
        let statistics = simulation.report(&simulation.run(first..first + self.battles));
        let turns = &statistics.turns;
        let bins = self.bins.map(|most| turns.bins(turns.min..turns.max + 1, most.get().into()));
        Ok(Simulated { statistics, bins })
    }
}
