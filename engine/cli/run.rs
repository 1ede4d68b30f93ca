//! `turnwright run`.

use std::io::Write;

use turnwright::{Battle, LogLevel, Setup, Status};

use crate::{Verdict, packs::PackArgs, terminal};

/// Which battle to play.
#[derive(clap::Args, Clone)]
pub struct BattleArgs {
    /// The encounter [default: the pack's first]
    #[arg(long, value_name = "ID")]
    pub encounter: Option<String>,
    /// The same seed gives the same battle
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl BattleArgs {
    pub fn setup(&self, log: LogLevel) -> Setup {
        Setup { encounter: self.encounter.clone(), seed: self.seed, log, ..Default::default() }
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    battle: BattleArgs,
    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
    /// Number the lines, for `explain`
    #[arg(long, short, conflicts_with = "json")]
    numbers: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Verdict> {
    let rules = args.packs.load()?;
    let (mut battle, mut out) = (Battle::new(&rules, &args.battle.setup(LogLevel::Events))?, terminal::stdout());
    loop {
        let status = if battle.faults().is_empty() { battle.advance() } else { Status::Fault };
        let events = battle.take_events();
        if args.json {
            events.iter().try_for_each(|event| writeln!(out, "{}", serde_json::json!(event)))?;
        } else {
            terminal::write_log(&mut out, &rules, &events, args.numbers)?;
        }
        if status != Status::Running {
            break;
        }
    }
    out.flush()?;
    terminal::print_diagnostics(battle.faults());
    Ok(battle.faults().is_empty().into())
}
