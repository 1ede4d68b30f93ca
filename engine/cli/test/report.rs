//! Test results as text.

use std::io::{self, Write};

use turnwright::{Event, Happening, printable};

use super::{Case, Suite};
use crate::{
    Grade,
    terminal::{self, BAD, BOLD, DIM, GOOD, WARN, counted},
};

/// The lines of log shown below a failure.
const LEAD_UP: usize = 20;

/// A line for each scenario, under the name of its file.
pub fn results(out: &mut impl Write, suite: &Suite) -> io::Result<()> {
    if !suite.broken.is_empty() {
        writeln!(out, "{BOLD}{}{BOLD:#}\n  {BAD}FAIL{BAD:#}  no scenario could run", printable(&suite.name))?;
    }
    let file = |case: &Case| case.scenario.span().file.path.clone();
    for cases in suite.cases.chunk_by(|one, other| file(one) == file(other)) {
        writeln!(out, "{BOLD}{}{BOLD:#}", printable(&file(&cases[0])))?;
        for case in cases {
            let (style, word) = if case.passed() { (GOOD, "ok  ") } else { (BAD, "FAIL") };
            writeln!(out, "  {style}{word}{style:#}  {}", printable(case.scenario.name()))?;
        }
    }
    Ok(())
}

/// What went wrong, the events that led there, and how the last change to a pool arose.
pub fn failure(out: &mut impl Write, case: &Case) -> io::Result<()> {
    case.report.failures.iter().try_for_each(|failure| writeln!(out, "{}", failure.render(true)))?;
    let Some(rules) = case.report.battle.as_ref().map(|battle| battle.rules()) else { return Ok(()) };
    let told: Vec<_> = case.report.events.iter().filter(|event| rules.narrate(event).is_some()).cloned().collect();
    let is_set_up = |event: &&Event| matches!(event.kind, Happening::Joined { .. } | Happening::BattleBegan { .. });
    let told = &told[told.iter().take_while(is_set_up).count()..];
    let (earlier, recent) = told.split_at(told.len().saturating_sub(LEAD_UP));
    if recent.is_empty() {
        return writeln!(out, "\n{DIM}Nothing had happened yet.{DIM:#}");
    }
    let skipped =
        if earlier.is_empty() { String::new() } else { format!(", after {}", counted(earlier.len(), "line")) };
    writeln!(out, "\n{DIM}What led there{skipped}:{DIM:#}")?;
    terminal::write_log(out, rules, recent, true)?;
    let changes_pool = |event: &&Event| {
        matches!(event.kind, Happening::Damage { .. } | Happening::Healed { .. } | Happening::PoolChanged { .. })
    };
    if let Some(event) = recent.iter().filter(changes_pool).rfind(|event| event.why.len() > 1) {
        writeln!(out, "\n{DIM}How line {} arose:{DIM:#}", event.number)?;
        rules.explain(event).lines().try_for_each(|line| writeln!(out, "     {line}"))?;
    }
    Ok(())
}

/// The idle hooks, then each failure in full, so that the end of the output is what needs attention.
pub fn summary(out: &mut impl Write, suites: &[Suite], filter: Option<&str>) -> io::Result<Grade> {
    let idle: Vec<_> = suites.iter().flat_map(|suite| &suite.idle_hooks).collect();
    if !idle.is_empty() {
        writeln!(out, "\n{WARN}{} that no scenario triggered:{WARN:#}", counted(idle.len(), "hook"))?;
    }
    for hooks in idle.chunk_by(|one, other| one.0 == other.0) {
        let names: Vec<_> = hooks.iter().map(|(_, name)| name.as_str()).collect();
        writeln!(out, "  {}", printable(&format!("{}: {}", hooks[0].0, names.join(", "))))?;
    }
    let (mut passed, mut failed) = (0, 0);
    let heading = |name: &str| format!("\n{BAD}── FAIL{BAD:#} {BOLD}{}{BOLD:#}\n", printable(name));
    for suite in suites {
        if !suite.broken.is_empty() {
            failed += 1;
            writeln!(out, "{}", heading(&suite.name))?;
            suite.broken.iter().try_for_each(|problem| writeln!(out, "{}", problem.render(true)))?;
        }
        for case in &suite.cases {
            if case.passed() {
                passed += 1;
                continue;
            }
            failed += 1;
            writeln!(out, "{}", heading(case.scenario.name()))?;
            failure(out, case)?;
        }
    }
    let left_out: usize = suites.iter().map(|suite| suite.left_out).sum();
    if let Some(filter) = filter.filter(|_| passed + failed == 0) {
        let (among, filter) = (counted(left_out, "scenario"), printable(filter));
        writeln!(out, "{BAD}FAIL{BAD:#}  nothing matches `{filter}` among {among}")?;
        return Ok(Grade::Failed);
    }
    let style = if failed == 0 { GOOD } else { BAD };
    let rest = if left_out == 0 { String::new() } else { format!(", {left_out} left out") };
    writeln!(out, "\n{style}{passed} passed, {failed} failed{rest}{style:#}")?;
    Ok((failed == 0).into())
}
