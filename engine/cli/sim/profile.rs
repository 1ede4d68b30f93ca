//! `turnwright sim --profile`.

use std::{io::Write, sync::LazyLock, time::Instant};

use serde_json::json;
use turnwright::Rules;

use super::{Args, tables::table, text};
use crate::{
    Grade,
    terminal::{self, counted},
};

/// Rows of the table; `--json` has them all.
const SHOWN: usize = 20;
/// Characters of a formula.
const WIDEST: usize = 40;
/// A script with less of the time than this, in percent, is not worth a warning.
const NOTABLE: f64 = 2.0;

pub fn run(args: &Args, rules: &Rules) -> anyhow::Result<Grade> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let simulation = args.trials.simulation(rules)?;
    let (first, all) = (args.trials.seed, args.trials.battles(simulation.searches()));
    let profile = simulation.profile(first..first + all, || START.elapsed());
    let mut out = terminal::stdout();
    if args.formats.json {
        writeln!(out, "{}", terminal::json(&profile))?;
    } else {
        let (battles, (shown, others)) =
            (profile.battles as f64, profile.scripts.split_at(SHOWN.min(profile.scripts.len())));
        let (timed, warming) = (counted(profile.battles as usize, "battle"), all - profile.battles);
        writeln!(out, "{timed} after {warming} to warm up: {:.3} ms a battle", 1e3 * profile.seconds / battles)?;
        let rows = shown.iter().map(|script| {
            let cut = script.name.char_indices().nth(WIDEST).map(|(end, _)| format!("{}...", &script.name[..end]));
            let file = script.at.rsplit('/').next().unwrap_or_default();
            let label = format!("{}  {file}", cut.as_ref().unwrap_or(&script.name));
            let (runs, seconds) = (script.runs as f64, profile.seconds * script.percent / 100.0);
            json!([
                label,
                script.percent,
                runs / battles,
                1e6 * seconds / runs,
                100.0 * script.interpreted as f64 / runs
            ])
        });
        let rest = (!others.is_empty()).then(|| {
            let percent: f64 = others.iter().map(|script| script.percent).sum();
            json!([counted(others.len(), "other script"), percent, null, null, null])
        });
        let rows = rows.chain(rest).chain([json!(["the engine itself", profile.engine_percent, null, null, null])]);
        let headings = ["script", "time %", "runs a battle", "µs a run", "interpreted %"];
        text::write_table(&mut out, &table("Where the time goes", &headings, rows))?;
    }
    out.flush()?;
    let notable = profile.scripts.iter().filter(|script| script.percent >= NOTABLE && !args.formats.json);
    let problems: Vec<_> =
        notable.filter_map(|script| script.cause.clone()).chain(profile.first_fault.clone()).collect();
    terminal::print_diagnostics(&problems);
    Ok(profile.first_fault.is_none().into())
}
