//! `turnwright run`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use indexmap::IndexMap;
use turnwright::{Ai, Battle, Event, Input, LogLevel, Recording, Rules, Setup, Status, Tone};

use crate::{Grade, output::Output, packs::PackArgs, terminal};

/// Which battle to play.
#[derive(clap::Args, Clone)]
pub struct BattleArgs {
    /// The encounter or sequence [default: the pack's first]
    #[arg(long, value_name = "ID")]
    pub encounter: Option<String>,
    /// The same seed gives the same battle
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub ai: AiArgs,
}

/// Who plays each team.
#[derive(clap::Args, Clone)]
pub struct AiArgs {
    /// Who plays a team: pack, rules, random, search, search:quick or search:deep [default: pack]
    #[arg(long, value_name = "TEAM=AI", value_parser = team_and_ai)]
    ai: Vec<(String, Ai)>,
}

fn team_and_ai(text: &str) -> Result<(String, Ai), String> {
    let (team, ai) = text.split_once('=').ok_or("write TEAM=AI, such as heroes=search")?;
    Ok((team.to_owned(), ai.parse()?))
}

impl AiArgs {
    pub fn by_team(&self) -> IndexMap<String, Ai> {
        self.ai.iter().cloned().collect()
    }
}

impl BattleArgs {
    pub fn setup(&self, log: LogLevel) -> Setup {
        Setup { encounter: self.encounter.clone(), seed: self.seed, ai: self.ai.by_team(), log, ..Default::default() }
    }
}

/// How to print a battle's log.
#[derive(clap::Args)]
pub struct LogArgs {
    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
    /// Number the lines, for `explain`
    #[arg(long, short, conflicts_with = "json")]
    numbers: bool,
}

impl LogArgs {
    pub fn write(&self, out: &mut impl Write, rules: &Rules, events: &[Event]) -> io::Result<()> {
        if self.json {
            events.iter().try_for_each(|event| writeln!(out, "{}", terminal::json(event)))
        } else {
            terminal::write_log(out, rules, events, self.numbers)
        }
    }

    /// Says how a sequence came out, once it has.
    pub fn write_result(&self, out: &mut impl Write, battle: &Battle) -> io::Result<()> {
        let style = terminal::style(Tone::Banner);
        battle.sequence_result().filter(|_| !self.json).map_or(Ok(()), |text| writeln!(out, "{style}{text}{style:#}"))
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    battle: BattleArgs,
    #[command(flatten)]
    log: LogArgs,
    /// Write a replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let record = args.record.as_deref().map(Output::replay).transpose()?;
    let rules = args.packs.load()?;
    let (mut recording, mut out) = (Recording::new(&rules, &args.battle.setup(LogLevel::Events))?, terminal::stdout());
    let mut printed = Ok(());
    loop {
        let goes_on = |battle: &Battle| battle.sequence().is_some_and(|sequence| sequence.goes_on);
        let input = if goes_on(recording.battle()) { Input::NextBattle } else { Input::Advance };
        let going = recording.battle().faults().is_empty()
            && (recording.perform(input)?.status() == Some(Status::Running) || goes_on(recording.battle()));
        let events = recording.take_events();
        printed = printed.and_then(|()| args.log.write(&mut out, &rules, &events));
        // The replay is wanted whole even if the log is not, as with `| head`.
        if !going || (printed.is_err() && record.is_none()) {
            break;
        }
    }
    if let Some(record) = record {
        record.save(&recording.replay())?;
    }
    printed.and_then(|()| args.log.write_result(&mut out, recording.battle())).and_then(|()| out.flush())?;
    terminal::print_diagnostics(recording.battle().faults());
    Ok(recording.battle().faults().is_empty().into())
}
