//! Findings as one page. The template escapes every name and draws the charts as inline SVG.

use minijinja::{Environment, value::Serde};
use serde_json::{Value as Json, json};
use turnwright::{Bin, Estimate, Rules, StageFigures, Statistics};

use super::{Findings, Point, outcomes, sweep, trials::Report};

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

fn plot(title: &str, [x, y]: [&str; 2], chart: Json) -> Json {
    json!({ "title": title, "x": x, "y": y, "plot": chart })
}

/// Lines, each with its interval as a band. The vertical axis runs from 0 to `top`, if that is given.
pub fn curves(title: &str, axes: [&str; 2], top: Option<f64>, series: Vec<(String, Vec<(f64, Estimate)>)>) -> Json {
    let points = || series.iter().flat_map(|(_, along)| along);
    let y = top.map_or_else(|| span(points().flat_map(|(_, found)| [found.low, found.high])), |top| ticks(0.0, top));
    let lines: Vec<_> = series.iter().map(|(name, along)| json!({ "name": name, "points": along })).collect();
    plot(title, axes, json!({ "x": span(points().map(|(x, _)| *x)), "y": y, "series": lines }))
}

/// Percentages with their intervals.
pub fn rate_bars(title: &str, rows: impl IntoIterator<Item = (String, Option<Estimate>)>) -> Json {
    json!({ "title": title, "unit": "%", "bars": { "x": ticks(0.0, 100.0), "mark": 50, "rows": Vec::from_iter(rows) } })
}

/// Changes in points, with their intervals.
pub fn change_bars(title: &str, rows: impl IntoIterator<Item = (String, Option<Estimate>)>) -> Json {
    let rows = Vec::from_iter(rows);
    let reach =
        rows.iter().filter_map(|row| row.1).fold(1.0, |most: f64, points| most.max(points.high).max(-points.low));
    json!({ "title": title, "unit": " points", "bars": { "x": ticks(-reach, reach), "mark": 0, "rows": rows } })
}

/// A line for each of `estimates` over a sweep of numbers.
fn lines(
    points: &[Point],
    estimates: impl Fn(&Statistics) -> Vec<(String, Option<Estimate>)>,
) -> Vec<(String, Vec<(f64, Estimate)>)> {
    let along = |index: usize| {
        points.iter().filter_map(|point| point.value.as_f64().zip(estimates(&point.statistics).get(index)?.1)).collect()
    };
    estimates(&points[0].statistics).into_iter().enumerate().map(|(index, (name, _))| (name, along(index))).collect()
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

/// What a rate and a length are called.
fn titles(found: &Statistics) -> [&'static str; 2] {
    if found.sequence.is_some() { ["Clear rate", "Run length"] } else { ["Win rate", "Battle length"] }
}

/// How runs go through a sequence, and how long they are.
fn courses(versions: &[(&str, &Statistics)], attrition: Option<Json>) -> impl Iterator<Item = Json> {
    let first = versions[0].1;
    let survival =
        survival(versions).map(|chart| plot("Runs that get through each battle", ["battle", "% of runs"], chart));
    let attrition = attrition.map(|chart| plot("HP left after each battle", ["battle", "mean HP"], chart));
    let lengths = plot(titles(first)[1], ["turns", &format!("% of {}s", outcomes::noun(first))], histogram(versions));
    survival.into_iter().chain(attrition).chain([lengths])
}

pub fn of_one(found: &Statistics) -> Vec<Json> {
    [rate_bars(titles(found)[0], outcomes::rates(found))]
        .into_iter()
        .chain(courses(&[("battles", found)], attrition(found)))
        .collect()
}

pub fn charts(findings: &Findings) -> Vec<Json> {
    let [rate, length] = titles(findings.all()[0]);
    match findings {
        Findings::Single(found) => of_one(found),
        Findings::Comparison(difference) => {
            let versions = [("before", &difference.before), ("after", &difference.after)];
            let changes = match versions.iter().all(|(_, found)| found.sequence.is_some()) {
                true => change_bars("Change in clear rate", [("clear".to_owned(), difference.clear_points)]),
                false => change_bars("Change in win rate", difference.win_points.clone()),
            };
            [changes].into_iter().chain(courses(&versions, None)).collect()
        }
        Findings::Sweep { path, points } if points[0].value.is_number() => {
            let turns = lines(points, |found| vec![("mean turns".to_owned(), Some(found.turns.mean))]);
            vec![
                curves(rate, [path, "%"], Some(100.0), lines(points, outcomes::rates)),
                curves(length, [path, "mean turns"], None, turns),
            ]
        }
        Findings::Sweep { points, .. } => {
            let first = |point: &Point| outcomes::rates(&point.statistics).swap_remove(0);
            let rows = points.iter().map(|point| (sweep::shown(&point.value), first(point).1));
            vec![rate_bars(&format!("{rate}: {}", first(&points[0]).0), rows)]
        }
        // Its table is drawn as the map.
        Findings::Grid { .. } => Vec::new(),
    }
}

pub fn page(rules: &Rules, report: &Report) -> anyhow::Result<String> {
    let packs: Vec<_> = rules.packs().iter().map(|pack| format!("{} {}", pack.id, pack.version)).collect();
    let tables: Vec<_> =
        report.tables.iter().map(|table| json!({ "title": table.title, "rows": table.readable() })).collect();
    let changes: Vec<_> = rules.source().changes.iter().map(ToString::to_string).collect();
    let context = json!({
        "subject": report.subject, "summary": report.summary, "notes": report.notes,
        "packs": packs, "changes": changes, "charts": report.charts, "tables": tables,
    });
    Ok(Environment::new().render_named_str("report.html", include_str!("report.html"), Serde(context))?)
}
