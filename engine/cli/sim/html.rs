//! Findings as one page. The template escapes every name and draws the charts as inline SVG.

use indexmap::IndexMap;
use minijinja::{Environment, value::Serde};
use serde_json::{Value as Json, json};
use turnwright::{Bin, Estimate, Rules, StageFigures, Statistics, slashed};

use super::{Args, Findings, Point, outcomes, tables::Table};
use crate::terminal::counted;

const HISTOGRAM_BARS: usize = 60;
/// So that battles of one length are a bar and not a wall, and the axis counts whole turns.
const FEWEST_BARS: u32 = 12;

/// Round values that span `low..=high`, for an axis.
fn ticks(low: f64, high: f64) -> Vec<f64> {
    let (low, high) = if low == high { (low - 1.0, high + 1.0) } else { (low, high) };
    let rough = ((high - low) / 6.0).max(1e-6);
    let magnitude = 10_f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0, 10.0].map(|factor| factor * magnitude).into_iter().find(|&step| step >= rough).unwrap_or(rough);
    let (first, last) = ((low / step + 1e-9).floor() as i64, (high / step - 1e-9).ceil() as i64);
    (first..=last.max(first + 1)).map(|index| (index as f64 * step * 1e6).round() / 1e6).collect()
}

fn span(figures: impl Iterator<Item = f64>) -> Vec<f64> {
    let ends = figures.map(|figure| (figure, figure)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    ends.map_or_else(|| ticks(0.0, 1.0), |(low, high)| ticks(low, high))
}

fn histogram(versions: &[(&str, &Statistics)]) -> Json {
    let shortest = versions.iter().map(|(_, found)| found.turns.min).min().unwrap_or(0);
    let longest = versions.iter().map(|(_, found)| found.turns.max).max().unwrap_or(0);
    let margin = FEWEST_BARS.saturating_sub(longest - shortest) / 2;
    let low = f64::from(shortest.saturating_sub(margin));
    let x = ticks(low, (f64::from(longest) + f64::from(margin.max(1))).max(low + f64::from(FEWEST_BARS)));
    let bars = |found: &Statistics| -> Vec<(Bin, f64)> {
        let bins = found.turns.bins(x[0] as u32..x[x.len() - 1] as u32, HISTOGRAM_BARS).into_iter();
        bins.filter(|bin| bin.battles > 0).map(|bin| (bin, 100.0 * bin.battles as f64 / found.battles as f64)).collect()
    };
    let tallest = versions.iter().flat_map(|(_, found)| bars(found)).fold(0.0, |most, (_, percent)| percent.max(most));
    let series: Vec<_> = versions.iter().map(|(name, found)| json!({ "name": name, "bars": bars(found) })).collect();
    json!({ "x": x, "y": ticks(0.0, tallest), "series": series })
}

/// Lines over a sweep, each with its interval as a band.
fn lines(
    points: &[Point],
    y: Option<Vec<f64>>,
    estimates: impl Fn(&Statistics) -> Vec<(String, Option<Estimate>)>,
) -> Json {
    let all = points.iter().flat_map(|point| estimates(&point.statistics)).filter_map(|(_, estimate)| estimate);
    let y = y.unwrap_or_else(|| span(all.flat_map(|estimate| [estimate.low, estimate.high])));
    let series = estimates(&points[0].statistics).into_iter().enumerate().map(|(index, (name, _))| {
        let along: Vec<_> = points
            .iter()
            .filter_map(|point| Some((point.value, estimates(&point.statistics).get(index)?.1?)))
            .collect();
        json!({ "name": name, "points": along })
    });
    json!({ "x": span(points.iter().map(|point| point.value)), "y": y, "series": series.collect::<Vec<_>>() })
}

/// A line for each series over the battles of a sequence, with no intervals.
fn over_battles(battles: usize, top: f64, series: Vec<(String, Vec<(u32, f64)>)>) -> Json {
    let point = |&(battle, value): &(u32, f64)| json!([battle, { "value": value, "low": value, "high": value }]);
    let series = series
        .iter()
        .map(|(name, along)| json!({ "name": name, "points": along.iter().map(point).collect::<Vec<_>>() }));
    let x = if battles <= 12 {
        (1..=battles.max(2)).map(|battle| battle as f64).collect()
    } else {
        ticks(0.0, battles as f64)
    };
    json!({ "x": x, "y": ticks(0.0, top.max(1.0)), "series": series.collect::<Vec<_>>() })
}

/// The share of runs that get through each battle, for each version that is a sequence.
fn survival(versions: &[(&str, &Statistics)]) -> Option<Json> {
    let series = versions.iter().filter_map(|&(name, found)| {
        let percent =
            |stage: &StageFigures| 100.0 * (stage.all.reached - stage.all.ended) as f64 / found.battles as f64;
        Some((
            name.to_owned(),
            found.sequence.as_ref()?.battles.iter().map(|(&at, stage)| (at, percent(stage))).collect(),
        ))
    });
    let series: Vec<(_, Vec<_>)> = series.collect();
    Some(over_battles(series.iter().map(|(_, along)| along.len()).max()?, 100.0, series))
}

/// Each traveller's HP after each battle.
fn attrition(found: &Statistics) -> Option<Json> {
    let battles = &found.sequence.as_ref()?.battles;
    let hp = |id: &String| {
        battles.iter().filter_map(|(&at, stage)| Some((at, *stage.pools_left.get(id)?.get("hp")?))).collect()
    };
    let series = found.units.iter().map(|(id, unit)| (unit.name.clone(), hp(id)));
    let series: Vec<(_, Vec<_>)> = series.filter(|(_, along): &(_, Vec<_>)| !along.is_empty()).collect();
    let top = series.iter().flat_map(|(_, along)| along).map(|&(_, hp)| hp).reduce(f64::max)?;
    Some(over_battles(battles.len(), top, series))
}

fn charts(findings: &Findings) -> Json {
    match findings {
        Findings::Single(found) => json!({
            "wins": { "x": ticks(0.0, 100.0), "mark": 50, "rows": IndexMap::<_, _>::from_iter(outcomes::rates(found)) },
            "lengths": histogram(&[("battles", found)]),
            "survival": survival(&[("runs", found)]),
            "attrition": attrition(found),
        }),
        Findings::Comparison(difference) => {
            let versions = [("before", &difference.before), ("after", &difference.after)];
            let rows = match versions.iter().all(|(_, found)| found.sequence.is_some()) {
                true => IndexMap::from([("clear".to_owned(), difference.clear_points)]),
                false => difference.win_points.clone(),
            };
            let reach = rows.values().flatten().fold(1.0, |most: f64, points| most.max(points.high).max(-points.low));
            json!({
                "changes": { "x": ticks(-reach, reach), "mark": 0, "rows": rows },
                "lengths": histogram(&versions),
                "survival": survival(&versions),
            })
        }
        Findings::Sweep { path, points } => json!({
            "path": path,
            "win_lines": lines(points, Some(ticks(0.0, 100.0)), outcomes::rates),
            "turn_lines": lines(points, None, |found| vec![("mean turns".to_owned(), Some(found.turns.mean))]),
        }),
    }
}

pub fn page(args: &Args, rules: &Rules, findings: &Findings, tables: &[Table]) -> anyhow::Result<String> {
    let packs: Vec<_> = rules.packs().iter().map(|pack| format!("{} {}", pack.id, pack.version)).collect();
    let versus: Vec<_> = args.versus.iter().map(|pack| slashed(pack)).chain(args.versus_set.clone()).collect();
    let tables: Vec<_> = tables.iter().map(|table| json!({ "title": table.title, "rows": table.readable() })).collect();
    let changes: Vec<_> = rules.source().changes.iter().map(ToString::to_string).collect();
    let noun = outcomes::noun(findings.all()[0]);
    let context = json!({
        "encounter": findings.all()[0].encounter, "battles": counted(args.battles as usize, noun), "seed": args.seed,
        "noun": noun, "rate": if findings.all().iter().all(|found| found.sequence.is_some()) { "clear" } else { "win" },
        "packs": packs, "changes": changes, "versus": versus, "charts": charts(findings), "tables": tables,
    });
    Ok(Environment::new().render_named_str("report.html", include_str!("report.html"), Serde(context))?)
}
