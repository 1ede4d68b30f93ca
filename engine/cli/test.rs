//! `turnwright test`.

use std::io::Write;

use turnwright::{ScenarioOptions, printable};

use crate::{
    Verdict,
    packs::{PackArgs, announce},
    terminal::{self, BAD, GOOD},
};

/// The events shown above a failure.
const LEAD_UP: usize = 25;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Verdict> {
    let (mut out, mut passed, mut failed) = (terminal::stdout(), 0, 0);
    for packs in args.packs.subjects()? {
        let rules = packs.load()?;
        announce(rules.source());
        let scenarios = rules.scenarios()?;
        if scenarios.is_empty() {
            failed += 1;
            writeln!(out, "{BAD}FAIL{BAD:#}  this pack has no scenarios; add some to its tests folder")?;
        }
        for scenario in scenarios {
            let (report, name) = (scenario.run(ScenarioOptions::default()), printable(scenario.name()));
            if report.failures.is_empty() {
                passed += 1;
                writeln!(out, "{GOOD}ok{GOOD:#}    {name}")?;
                continue;
            }
            failed += 1;
            writeln!(out, "{BAD}FAIL{BAD:#}  {name}")?;
            if let Some(battle) = &report.battle {
                terminal::write_log(
                    &mut out,
                    battle.rules(),
                    &report.events[report.events.len().saturating_sub(LEAD_UP)..],
                    true,
                )?;
            }
            report.failures.iter().try_for_each(|failure| writeln!(out, "\n{}\n", failure.render(true)))?;
        }
        out.flush()?;
    }
    writeln!(out, "\n{passed} passed, {failed} failed")?;
    out.flush()?;
    Ok((failed == 0).into())
}
