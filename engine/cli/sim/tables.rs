//! Findings as tables, which the text, the CSV and the page all show.

use serde_json::{Value as Json, json};
use turnwright::{Difference, Estimate, Statistics, UnitFigures, printable, spreadsheet};

use super::{Findings, Point, outcomes, sweep};

/// A row starts with its label. The other cells are numbers, or null where there is none.
pub struct Table {
    pub title: String,
    headings: Vec<String>,
    rows: Vec<Vec<Json>>,
    /// A column of zeros is worth showing, and a column may mix large figures with small.
    in_full: bool,
}

pub fn table(title: &str, headings: &[&str], rows: impl IntoIterator<Item = Json>) -> Table {
    let rows = rows.into_iter().filter_map(|row| row.as_array().cloned()).collect();
    Table {
        title: title.to_owned(),
        headings: headings.iter().map(|&heading| heading.to_owned()).collect(),
        rows,
        in_full: false,
    }
}

pub fn parts(estimate: Option<Estimate>) -> [Option<f64>; 3] {
    estimate.map_or([None; 3], |estimate| [estimate.value, estimate.low, estimate.high].map(Some))
}

pub fn of(findings: &Findings) -> Vec<Table> {
    match findings {
        Findings::Single(statistics) => single(statistics),
        Findings::Sweep { path, points } => vec![sweep(path, points)],
        Findings::Grid { paths, points } => vec![grid(paths, points)],
        Findings::Comparison(difference) => comparison(difference),
    }
}

fn single(found: &Statistics) -> Vec<Table> {
    let wins = found.wins.iter().map(|(team, wins)| {
        let [percent, low, high] = parts(found.win_percent[team]);
        json!([format!("{team} win"), wins, percent, low, high, null])
    });
    let (turns, seeds) = (&found.turns, found.seeds);
    let others = [
        ("draw", found.draws, None),
        ("stalemate", found.stalemates, seeds.stalemate),
        ("script fault", found.faults, seeds.fault),
    ];
    let others = others.map(|(label, count, seed)| json!([label, count, null, null, null, seed]));
    let lengths = [
        json!(["shortest", turns.min, seeds.shortest]),
        json!(["10th percentile", turns.p10, null]),
        json!(["median", turns.median, seeds.median]),
        json!(["mean", found.mean_turns, null]),
        json!(["90th percentile", turns.p90, null]),
        json!(["longest", turns.max, seeds.longest]),
    ];
    let units = found.units.values().map(|unit| {
        json!([
            unit.name,
            unit.damage,
            unit.healing,
            unit.own_side_damage,
            unit.foe_healing,
            unit.damage_taken,
            unit.healing_taken,
            unit.turns,
            unit.knock_outs
        ])
    });
    let skills = found.skills.values().map(|skill| {
        json!([skill.name, skill.uses, skill.damage, skill.healing, skill.own_side_damage, skill.foe_healing])
    });
    let effects = found.effects.values().map(|effect| {
        json!([
            effect.name,
            effect.applications,
            effect.uptime_percent,
            effect.damage,
            effect.healing,
            effect.own_side_damage,
            effect.foe_healing,
            effect.damage_prevented,
            effect.turns_denied
        ])
    });
    let dealt = &["damage", "healing", "own side hurt", "foes healed"][..];
    let mut tables = match &found.sequence {
        Some(sequence) => {
            [outcomes::results(found, sequence)].into_iter().chain(outcomes::of_sequence(found, sequence)).collect()
        }
        None => vec![table("Results", &["result", "battles", "%", "95% low", "95% high", "seed"], wins.chain(others))],
    };
    tables.push(table("Length", &[outcomes::noun(found), "turns", "seed"], lengths));
    tables.extend(outcomes::of_any(found));
    tables.extend([
        table("Units", &[&["unit"], dealt, &["damage taken", "healing taken", "turns", "knock-outs"]].concat(), units),
        table("Skills", &[&["skill", "uses"], dealt].concat(), skills),
        table(
            "Effects",
            &[&["effect", "applied", "uptime %"], dealt, &["prevented", "turns denied"]].concat(),
            effects,
        ),
    ]);
    tables.into_iter().chain(uptimes(found)).filter(|table| !table.rows.is_empty()).collect()
}

/// Effects by units, in as many tables as it takes to fit a screen.
fn uptimes(found: &Statistics) -> Vec<Table> {
    const COLUMNS: usize = 8;
    let is_affected = |id: &String| found.effects.values().any(|effect| effect.uptime_by_unit.contains_key(id));
    let units: Vec<_> = found.units.iter().filter(|(id, _)| is_affected(id)).collect();
    let part = |units: &[(&String, &UnitFigures)]| {
        let headings: Vec<_> = ["effect"].into_iter().chain(units.iter().map(|(_, unit)| unit.name.as_str())).collect();
        let rows = found.effects.values().filter_map(|effect| {
            let cells: Vec<_> = units.iter().map(|(id, _)| json!(effect.uptime_by_unit.get(*id))).collect();
            cells.iter().any(Json::is_number).then(|| [json!(effect.name)].into_iter().chain(cells).collect())
        });
        table("Uptime % by unit", &headings, rows)
    };
    units.chunks(COLUMNS).map(part).collect()
}

fn sweep(path: &str, points: &[Point]) -> Table {
    let (first, mut headings) = (&points[0].statistics, vec![path.to_owned()]);
    let rate = if first.sequence.is_some() { "%" } else { "win %" };
    for (name, _) in outcomes::rates(first) {
        headings.extend([format!("{name} {rate}"), format!("{name} low"), format!("{name} high")]);
    }
    headings.extend(["mean turns", "draws", "stalemates", "faults", "stalemate seed", "fault seed"].map(str::to_owned));
    headings.extend(outcomes::means(first).into_iter().map(|(label, _)| label));
    let row = |Point { value, statistics: found }: &Point| {
        let wins = outcomes::rates(found).into_iter().flat_map(|(_, estimate)| parts(estimate)).map(Json::from);
        let counts = [found.draws, found.stalemates, found.faults].map(Json::from);
        let seeds = [found.seeds.stalemate, found.seeds.fault].map(Json::from);
        let means = outcomes::means(found).into_iter().map(|(_, mean)| mean.into());
        [value.clone()]
            .into_iter()
            .chain(wins)
            .chain([json!(found.mean_turns)])
            .chain(counts)
            .chain(seeds)
            .chain(means)
            .collect()
    };
    Table { title: "Sweep".to_owned(), headings, rows: points.iter().map(row).collect(), in_full: false }
}

/// The first team's rate, with the first path down the side.
fn grid([down, across]: &[String; 2], points: &[Point]) -> Table {
    let rows: Vec<_> = points.chunk_by(|one, other| one.value[0] == other.value[0]).collect();
    let columns = rows[0].iter().map(|point| sweep::shown(&point.value[1]));
    let rate = |point: &Point| outcomes::rates(&point.statistics).swap_remove(0);
    let whole = rows.iter().filter(|row| row.len() == rows[0].len());
    let cells = whole.map(|row| {
        [row[0].value[0].clone()].into_iter().chain(row.iter().map(|point| json!(parts(rate(point).1)[0]))).collect()
    });
    let noun = if points[0].statistics.sequence.is_some() { "%" } else { "win %" };
    Table {
        title: format!("Heat map: {} {noun}, with {across} across", rate(&points[0]).0),
        headings: [down.clone()].into_iter().chain(columns).collect(),
        rows: cells.collect(),
        in_full: true,
    }
}

fn comparison(Difference { before, after, win_points, clear_points, turns, .. }: &Difference) -> Vec<Table> {
    let clears = before.sequence.as_ref().zip(after.sequence.as_ref()).map(|(before, after)| {
        let [change, low, high] = parts(*clear_points);
        json!(["clear %", parts(before.clear_percent)[0], parts(after.clear_percent)[0], change, low, high])
    });
    let changed = outcomes::means(after);
    let means = outcomes::means(before).into_iter().filter_map(|(label, was)| {
        let &(_, is) = changed.iter().find(|(same, _)| *same == label)?;
        let change = was.zip(is).map(|(was, is)| ((is - was) * 1e4).round() / 1e4 + 0.0);
        Some(json!([label, was, is, change, null, null]))
    });
    let wins = win_points.iter().filter(|_| clears.is_none()).map(|(team, &points)| {
        let percent =
            |found: &Statistics| found.win_percent.get(team).copied().flatten().map(|estimate| estimate.value);
        let [change, low, high] = parts(points);
        json!([format!("{team} win %"), percent(before), percent(after), change, low, high])
    });
    let length = json!(["mean turns", before.mean_turns, after.mean_turns, turns.value, turns.low, turns.high]);
    let mut tables = vec![
        table(
            "Difference",
            &["figure", "before", "after", "change", "95% low", "95% high"],
            wins.chain(clears.clone()).chain([length]).chain(means),
        )
        .in_full(),
    ];
    let versions = [("before", before), ("after", after)].into_iter();
    let mut own: Vec<_> = versions
        .flat_map(|(version, found)| single(found).into_iter().enumerate().map(move |row| (version, row)))
        .collect();
    own.sort_by_key(|(_, (place, _))| *place);
    tables.extend(
        own.into_iter().map(|(version, (_, table))| Table { title: format!("{}, {version}", table.title), ..table }),
    );
    tables
}

/// One table as it is; several as one row for each cell, ready for a pivot table.
pub fn csv(tables: &[Table]) -> String {
    if let [only] = tables {
        return spreadsheet(
            [only.headings.iter().map(|heading| json!(heading)).collect()].into_iter().chain(only.rows.clone()),
        );
    }
    let cells = tables.iter().flat_map(|table| {
        table.rows.iter().flat_map(move |row| {
            let filled = row.iter().zip(&table.headings).skip(1).filter(|(cell, _)| !cell.is_null());
            filled.map(move |(cell, heading)| vec![json!(table.title), row[0].clone(), json!(heading), cell.clone()])
        })
    });
    spreadsheet([["table", "row", "figure", "value"].map(Json::from).to_vec()].into_iter().chain(cells))
}

impl Table {
    pub fn in_full(self) -> Self {
        Self { in_full: true, ..self }
    }

    /// The headings and rows for people: figures to as many decimals as are worth reading, and no empty column.
    pub fn readable(&self) -> Vec<Vec<String>> {
        let largest = |column: usize| {
            self.rows.iter().filter_map(|row| row[column].as_f64()).fold(0.0, |most, figure| figure.abs().max(most))
        };
        let is_rate = |column: usize| ["%", "change", "seed"].iter().any(|word| self.headings[column].ends_with(word));
        let has_any = |column: usize| self.rows.iter().any(|row| !row[column].is_null());
        let columns = (0..self.headings.len()).filter(|&column| {
            column == 0 || largest(column) > 0.0 || (self.in_full || is_rate(column)) && has_any(column)
        });
        let columns: Vec<_> = columns.map(|column| (column, if largest(column) < 10.0 { 2 } else { 1 })).collect();
        let shown = |row: &[Json], &(column, decimals): &(usize, usize)| match &row[column] {
            Json::String(text) => printable(text),
            Json::Null => String::new(),
            Json::Number(label) if column == 0 => label.as_f64().unwrap_or_default().to_string(),
            Json::Number(figure) if let Some(figure) = figure.as_f64().filter(|_| figure.is_f64()) => {
                format!("{figure:.*}", if self.in_full && figure.abs() < 1.0 { 2 } else { decimals })
            }
            whole => whole.to_string(),
        };
        let headings = columns.iter().map(|&(column, _)| printable(&self.headings[column])).collect();
        [headings]
            .into_iter()
            .chain(self.rows.iter().map(|row| columns.iter().map(|column| shown(row, column)).collect()))
            .collect()
    }
}
