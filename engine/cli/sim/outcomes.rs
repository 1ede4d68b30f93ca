//! The tables of how battles ended: a sequence's runs, named outcomes, what was left, and measures.

use indexmap::IndexSet;
use serde_json::{Value as Json, json};
use turnwright::{DrawFigures, Estimate, Measures, PoolsLeft, SequenceFigures, Statistics};

use super::tables::{Table, parts, table};

/// Each measure of each team, with a label for it.
fn labelled(measures: &Measures) -> impl Iterator<Item = (String, Option<Estimate>)> {
    measures.iter().flat_map(|(id, teams)| teams.iter().map(move |(team, &mean)| (format!("{id} of {team}"), mean)))
}

/// In place of the wins by team.
pub fn results(found: &Statistics, sequence: &SequenceFigures) -> Table {
    let [percent, low, high] = parts(sequence.clear_percent);
    let failed = found.battles - sequence.clears - found.stalemates - found.faults;
    let rows = [
        json!(["cleared", sequence.clears, percent, low, high, null]),
        json!(["not cleared", failed, null, null, null, null]),
        json!(["stalemate", found.stalemates, null, null, null, found.seeds.stalemate]),
        json!(["script fault", found.faults, null, null, null, found.seeds.fault]),
    ];
    table("Results", &["result", "runs", "%", "95% low", "95% high", "seed"], rows)
}

/// A battle's number, with its encounter unless that is drawn.
fn label(sequence: &SequenceFigures, number: u32) -> String {
    let ids: Vec<_> = sequence.battles[&number].encounters.keys().map(String::as_str).collect();
    format!("{number} {}", if let [only] = ids[..] { only } else { "(drawn)" })
}

/// Where runs end, and what they have left after each battle.
pub fn of_sequence(found: &Statistics, sequence: &SequenceFigures) -> Vec<Table> {
    let row = |label: String, draw: &DrawFigures| {
        json!([label, draw.reached, draw.ended, draw.ended_percent, draw.mean_turns, draw.seed])
    };
    let ends = sequence.battles.iter().flat_map(|(&number, stage)| {
        let drawn = stage.encounters.iter().filter(|_| stage.encounters.len() > 1);
        let drawn = drawn.map(move |(id, draw)| row(format!("{number} {id}"), draw));
        [row(label(sequence, number), &stage.all)].into_iter().chain(drawn)
    });
    let left = sequence.battles.iter().map(|(number, stage)| (format!("{number}: "), &stage.pools_left));
    let measures =
        sequence.battles.iter().flat_map(|(number, stage)| measure_rows(format!("{number}: "), &stage.measures));
    vec![
        table("Where runs end", &["battle", "reached", "ended", "ended %", "mean turns", "seed"], ends),
        pools("Pools left after each battle, in the runs that got through it", found, &left.collect::<Vec<_>>()),
        table("Measures after each battle", &MEASURE_HEADINGS, measures).in_full(),
    ]
}

/// Those that every simulation has.
pub fn of_any(found: &Statistics) -> Vec<Table> {
    let rounds = found.rounds.iter().flat_map(|rounds| {
        [
            json!(["shortest", rounds.min]),
            json!(["10th percentile", rounds.p10]),
            json!(["median", rounds.median]),
            json!(["mean", rounds.mean.value]),
            json!(["90th percentile", rounds.p90]),
            json!(["longest", rounds.max]),
        ]
    });
    let endings = found.endings.iter().filter(|(_, count)| **count > 0).map(|entry| json!(entry));
    vec![
        table("Rounds", &[noun(found), "rounds"], rounds),
        table("Named outcomes", &["outcome", "battles"], endings),
        pools("Pools left at the end", found, &[(String::new(), &found.pools_left)]),
        table("Measures", &MEASURE_HEADINGS, measure_rows(String::new(), &found.measures)).in_full(),
    ]
}

/// What one seed plays.
pub fn noun(found: &Statistics) -> &'static str {
    if found.sequence.is_some() { "run" } else { "battle" }
}

const MEASURE_HEADINGS: [&str; 4] = ["measure", "mean", "95% low", "95% high"];

fn measure_rows(prefix: String, measures: &Measures) -> impl Iterator<Item = Json> {
    labelled(measures).filter(|(_, mean)| mean.is_some()).map(move |(label, mean)| {
        let [mean, low, high] = parts(mean);
        json!([format!("{prefix}{label}"), mean, low, high])
    })
}

/// A row for each holder in each group, after the group's prefix.
fn pools(title: &str, found: &Statistics, groups: &[(String, &PoolsLeft)]) -> Table {
    let held = groups.iter().flat_map(|(prefix, left)| left.iter().map(move |(holder, pools)| (prefix, holder, pools)));
    let columns: IndexSet<_> = held.clone().flat_map(|(.., pools)| pools.keys().map(String::as_str)).collect();
    let rows = held.map(|(prefix, holder, pools)| {
        let name =
            found.units.get(holder).map_or_else(|| holder.replacen("team:", "team ", 1), |unit| unit.name.clone());
        [json!(format!("{prefix}{name}"))]
            .into_iter()
            .chain(columns.iter().map(|&pool| json!(pools.get(pool))))
            .collect()
    });
    table(title, &["holder"].into_iter().chain(columns.iter().copied()).collect::<Vec<_>>(), rows).in_full()
}

/// The further figures of a sweep or a comparison, each with its label.
pub fn means(found: &Statistics) -> Vec<(String, Option<f64>)> {
    let rounds = found.rounds.iter().map(|rounds| ("mean rounds".to_owned(), Some(rounds.mean.value)));
    let endings = found.endings.iter().map(|(name, &count)| (format!("ended as {name}"), Some(count as f64)));
    let measures = labelled(&found.measures).map(|(label, mean)| (label, mean.map(|mean| mean.value)));
    rounds.chain(endings).chain(measures).collect()
}

/// What a version is judged by: a sequence's clear rate, or else each team's win rate.
pub fn rates(found: &Statistics) -> Vec<(String, Option<Estimate>)> {
    match &found.sequence {
        Some(sequence) => vec![("clear".to_owned(), sequence.clear_percent)],
        None => found.win_percent.clone().into_iter().collect(),
    }
}

/// One team's win rate; for the team that travels through a sequence, its clear rate.
pub fn rate_of(found: &Statistics, team: &str) -> Option<Estimate> {
    let travelled = found.sequence.as_ref().filter(|sequence| sequence.team == team);
    travelled.map_or_else(|| *found.win_percent.get(team)?, |sequence| sequence.clear_percent)
}

/// Who played, in words.
pub fn players(found: &Statistics) -> String {
    let each: Vec<_> = found.ai.iter().map(|(team, ai)| format!("{team}={ai}")).collect();
    format!("AI: {}", each.join(", "))
}
