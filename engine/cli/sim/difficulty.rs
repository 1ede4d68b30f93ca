//! `turnwright difficulty`: how each encounter goes from careless to expert play, and by party level.

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Value as Json, json};
use turnwright::{Ai, Effort, Estimate, Rules, Simulation};

use super::{
    batches::is_interrupted,
    html, outcomes,
    sweep::Sweep,
    tables::{Table, parts, table},
    trials::{Formats, Report, Trials},
};
use crate::{Grade, packs::PackArgs, terminal};

/// The win rates, in percent, whose least level is reported.
const MARKS: [(f64, &str); 2] = [(50.0, "half the time"), (95.0, "nearly always")];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    trials: Trials,
    /// The player's team [default: each encounter's first]
    #[arg(long, value_name = "ID")]
    team: Option<String>,
    /// The AIs to play it, separated by commas [default: random, pack and search]
    #[arg(long, value_name = "AI", value_delimiter = ',')]
    player: Vec<Ai>,
    /// Give each of the team's units a base stat over a range, such as level=1..20
    #[arg(long, value_name = "STAT=RANGE")]
    by: Option<Sweep>,
    #[command(flatten)]
    formats: Formats,
}

#[derive(Serialize)]
struct Trial<'a> {
    encounter: &'a str,
    team: &'a str,
    ai: Ai,
    /// The stat's value, with `--by`.
    value: Option<f64>,
    battles: u64,
    /// For a sequence, the clear rate.
    win_percent: Option<Estimate>,
    mean_turns: f64,
    stalemates: u64,
    faults: u64,
}

impl Args {
    fn encounters<'a>(&'a self, rules: &'a Rules) -> anyhow::Result<Vec<(&'a str, &'a str)>> {
        let named = self.trials.encounter.as_deref();
        Simulation::new(rules, named)?;
        let team_in = |id: &'a str| {
            let fits = |team: &&str| self.team.as_deref().is_none_or(|wanted| wanted == *team);
            Some((id, rules.teams(Some(id)).into_iter().find(fits)?))
        };
        let found: Vec<_> =
            named.map_or_else(|| rules.encounters(), |id| vec![id]).into_iter().filter_map(team_in).collect();
        let team = self.team.as_deref().unwrap_or_default();
        (!found.is_empty()).then_some(found).with_context(|| format!("no such encounter has the team `{team}`"))
    }

    fn play<'a>(&'a self, rules: &'a Rules, players: &[Ai]) -> anyhow::Result<(Vec<Trial<'a>>, Grade)> {
        let values = self.by.as_ref().map(Sweep::numbers).transpose()?;
        let values: Vec<_> = values.map_or(vec![None], |values| values.into_iter().map(Some).collect());
        let (encounters, mut trials, mut fault) = (self.encounters(rules)?, Vec::new(), None);
        // Every player gets as many battles, and as many as the slowest can bear.
        let batches = self.trials.batches(true, encounters.len() * values.len() * players.len())?;
        for (encounter, team) in encounters {
            ensure!(
                !self.trials.ai.by_team().contains_key(team),
                "`{team}` is the player's team; name its AIs with --player"
            );
            for &value in &values {
                let mut simulation = Simulation::new(rules, Some(encounter))?;
                if let Some((by, value)) = self.by.as_ref().zip(value) {
                    simulation = simulation.with_stat(team, &by.path, value)?;
                }
                for &ai in players.iter().take_while(|_| !is_interrupted()) {
                    let found = batches.statistics(&self.trials.played_by(simulation.clone(), team, ai)?);
                    let (win_percent, mean_turns) = (outcomes::rate_of(&found, team), found.mean_turns);
                    let (battles, stalemates, faults) = (found.battles, found.stalemates, found.faults);
                    trials.push(Trial {
                        encounter,
                        team,
                        ai,
                        value,
                        battles,
                        win_percent,
                        mean_turns,
                        stalemates,
                        faults,
                    });
                    fault = fault.or(found.first_fault);
                }
            }
        }
        drop(batches);
        terminal::print_diagnostics(fault.as_slice());
        Ok((trials, fault.is_none().into()))
    }
}

/// A row for each encounter and value, and a column for each player.
fn rates(trials: &[Trial], players: &[Ai], stat: Option<&str>) -> Table {
    let names = players.iter().map(|ai| format!("{ai} win %"));
    let headings: Vec<_> = ["encounter".to_owned()].into_iter().chain(names).chain(["stalemates".to_owned()]).collect();
    let rows = trials.chunks_exact(players.len()).map(|row| {
        let level = stat.zip(row[0].value).map(|(stat, value)| format!(", {stat} {value}")).unwrap_or_default();
        let rates = row.iter().map(|trial| json!(parts(trial.win_percent)[0]));
        let stalemates = json!(row.iter().map(|trial| trial.stalemates).sum::<u64>());
        [json!(format!("{}{level}", row[0].encounter))].into_iter().chain(rates).chain([stalemates]).collect()
    });
    table("Win rate by player", &headings.iter().map(String::as_str).collect::<Vec<_>>(), rows)
}

/// For each encounter, the least value tried at which each player reaches each mark.
fn thresholds(by_encounter: &[&[Trial]], players: &[Ai], stat: &str) -> Table {
    let columns = || players.iter().flat_map(|ai| MARKS.map(|mark| (*ai, mark)));
    let names = columns().map(|(ai, (_, words))| format!("{ai}, {words}"));
    let headings: Vec<_> = ["encounter".to_owned()].into_iter().chain(names).collect();
    let rows = by_encounter.iter().map(|trials| {
        let least = columns().map(|(ai, (mark, _))| {
            let reaches = |trial: &&Trial| trial.ai == ai && trial.win_percent.is_some_and(|rate| rate.value >= mark);
            trials
                .iter()
                .find(reaches)
                .and_then(|trial| trial.value)
                .map_or(json!("none"), |value| json!(value.to_string()))
        });
        [json!(trials[0].encounter)].into_iter().chain(least).collect()
    });
    table(&format!("The least {stat} that wins"), &headings.iter().map(String::as_str).collect::<Vec<_>>(), rows)
        .in_full()
}

fn chart(trials: &[Trial], players: &[Ai], stat: Option<&str>) -> Json {
    let title = trials[0].encounter;
    let Some(stat) = stat else {
        return html::rate_bars(title, trials.iter().map(|trial| (trial.ai.to_string(), trial.win_percent)));
    };
    let along = |ai: Ai| {
        trials.iter().filter(move |trial| trial.ai == ai).filter_map(|trial| trial.value.zip(trial.win_percent))
    };
    html::curves(
        title,
        [stat, "win %"],
        Some(100.0),
        players.iter().map(|&ai| (ai.to_string(), along(ai).collect())).collect(),
    )
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (page, rules) = (args.formats.page()?, args.packs.load()?);
    let usual = [Ai::Random, Ai::Pack, Ai::Search(Effort::Normal)];
    let players = if args.player.is_empty() { &usual[..] } else { &args.player };
    let ((trials, grade), stat) = (args.play(&rules, players)?, args.by.as_ref().map(|by| by.path.as_str()));
    let by_encounter: Vec<_> = trials.chunk_by(|one, other| one.encounter == other.encounter).collect();
    let least = stat.map(|stat| thresholds(&by_encounter, players, stat));
    let others: String =
        args.trials.ai.by_team().iter().map(|(team, ai)| format!(", with {team} played by {ai}")).collect();
    let report = Report {
        subject: "Difficulty".to_owned(),
        summary: format!("{} for each figure{others}", terminal::counted(args.trials.battles(true) as usize, "battle")),
        notes: vec![format!("From seed {}. For a sequence, a win is a clear.", args.trials.seed)],
        json: json!({ "stat": stat, "trials": trials }),
        tables: least.into_iter().chain([rates(&trials, players, stat)]).collect(),
        in_terminal: usize::MAX,
        charts: by_encounter.iter().map(|trials| chart(trials, players, stat)).collect(),
    };
    Ok((args.formats.write(page, &rules, &report)? && grade == Grade::Passed).into())
}
