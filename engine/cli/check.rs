//! `turnwright check`.

use std::{collections::HashSet, io::Write};

use turnwright::{Diagnostics, Resolved, Survey};

use crate::{
    Grade,
    packs::{PackArgs, announce},
    terminal::{self, BAD, GOOD, counted},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    /// Print one JSON diagnostic a line, for editors
    #[arg(long)]
    json: bool,
}

/// The packs that are not libraries, if it is one of them that gives the scheduler.
fn game_of(resolved: &Resolved) -> Option<HashSet<String>> {
    let own: HashSet<_> = resolved.packs.iter().filter(|pack| !pack.library).map(|pack| pack.id.clone()).collect();
    resolved.settings("rules.scheduler").ok()?.0.iter().any(|setting| own.contains(setting.pack())).then_some(own)
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (several, mut games, mut found) = (args.packs.names_several(), Vec::new(), Vec::new());
    let mut survey = Survey::default();
    for subject in args.packs.subjects()? {
        match survey.check(&subject.packs) {
            Ok((resolved, problems)) => {
                announce(&resolved);
                games.extend(several.then(|| game_of(&resolved)).flatten());
                found.extend(problems);
            }
            Err(problems) => found.extend(problems.0),
        }
    }
    // Packs that are not separate games are checked layered as well.
    if several && games.iter().all(|game| !game.is_disjoint(&games[0])) {
        found
            .extend(args.packs.layered()?.load().map_or_else(|problems| problems.0, |rules| rules.warnings().to_vec()));
    }
    let found = Diagnostics(found).tidy();
    if terminal::is_bad_usage(&found) {
        return Err(found.into());
    }
    let (mut out, errors) = (terminal::stdout(), found.0.iter().filter(|problem| problem.is_error()).count());
    for problem in &found.0 {
        if args.json {
            writeln!(out, "{}", terminal::json(problem))
        } else {
            writeln!(out, "{}\n", problem.render(true))
        }?;
    }
    if !args.json {
        let style = if errors == 0 { GOOD } else { BAD };
        writeln!(out, "{style}{}, {}{style:#}", counted(errors, "error"), counted(found.0.len() - errors, "warning"))?;
    }
    out.flush()?;
    Ok((errors == 0).into())
}
