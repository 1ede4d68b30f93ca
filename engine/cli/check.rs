//! `turnwright check`.

use std::io::Write;

use turnwright::{Diagnostic, Diagnostics, Packs};

use crate::{
    Verdict,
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

fn problems(packs: &Packs) -> Vec<Diagnostic> {
    let rules = match packs.load() {
        Ok(rules) => rules,
        Err(Diagnostics(problems)) => return problems,
    };
    announce(rules.source());
    rules.problems()
}

pub fn run(args: &Args) -> anyhow::Result<Verdict> {
    let mut found: Vec<_> = args.packs.subjects()?.iter().flat_map(|subject| problems(&subject.packs)).collect();
    if let Some(together) = args.packs.together()? {
        found.extend(together.load().map_or_else(|problems| problems.0, |rules| rules.warnings().to_vec()));
    }
    let found = Diagnostics(found).tidy();
    if terminal::is_bad_usage(&found) {
        return Err(found.into());
    }
    let (mut out, errors) = (terminal::stdout(), found.0.iter().filter(|problem| problem.is_error()).count());
    for problem in &found.0 {
        if args.json {
            writeln!(out, "{}", serde_json::json!(problem))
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
